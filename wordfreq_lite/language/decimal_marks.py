"""Which languages write 0,5 for a half."""

from wordfreq_lite.language.tags import language_code

_COMMA = """
    af az ba be bg br ca cs da de el eo es et eu fi fo fr fy gl hu hy id is it jv ka kk ku ky lb lt
    lv mk nb nl nn oc pl pt ro ru sh sk sl sq su sv tg tk tr tt uk uz vi
"""
# Countries that write a point in one of those languages.
_POINT_REGIONS = {"ch", "li", "do", "gt", "hn", "mx", "ni", "pa", "pe", "pr", "sv", "us"}


def writes_decimal_comma(lang: str) -> bool:
    code, regions = language_code(lang), str(lang).lower().replace("_", "-").split("-")[1:]
    return code in _COMMA.split() and (code == "fr" or _POINT_REGIONS.isdisjoint(regions))
