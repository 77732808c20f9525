"""What is said in a subtitle, without the labels, sounds and credits around it."""

import re

_ADVERTISEMENT = re.compile(r"https?://|www\.|opensubtitles|addic7ed|subscene|amara\.org")
_CREDIT = re.compile(
    r"\W*(?:(?:sub(?:title)?s|subtitled|subtitling|caption(?:s|ed|ing)|(?:re-?)?sync(?:ed|hed)?"
    r"|correct(?:ed|ions?)|ripped|encoded|translat(?:ed|ion)|transcri(?:pt|bed))"
    r"(?:,| and| &)? ){1,3}by\b"
    r"|\W*downloaded from\b"
    r"|\W*(?:untertitel(?:ung)?|übersetzung|sous-titr(?:es|age)|traduction|subtítulos"
    r"|traducción|sottotitoli|legendas?|tradução|ondertiteling|vertaling|napisy|çeviri|перевод"
    r"|субтитры|字幕)\s*[:：]",
    re.IGNORECASE,
)
_SOUND = re.compile(r"\[[^\[\]]*+\]|\([^()]*+\)|（[^（）]*+）")
_SPEAKER = re.compile(r"^[-–> ]*+([^\W\d_][\w .'#-]{0,30}):(?!\d)", re.MULTILINE)
# Subtitles ripped from discs are read by OCR, which mixes up I and l.
_L_FOR_I = re.compile(r"l(?:(?<=[A-Z]{2}l)(?=[A-ZÀ-Þ])|(?<!\wl)(?=['’](?:m|ll|ve|d)\b))")


def is_credit(cue: str) -> bool:
    start = cue[:300]
    return bool(_CREDIT.match(start) or _ADVERTISEMENT.search(start.lower()))


def spoken_words(cue: str) -> str:
    cue = _SOUND.sub(" ", cue)
    if ":" in cue:
        cue = _SPEAKER.sub(lambda label: " " if label[1].isupper() else label[0], cue)
    return _L_FOR_I.sub("I", cue)
