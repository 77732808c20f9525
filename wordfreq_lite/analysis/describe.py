"""All that is known about one word."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wordfreq_lite.analysis.fields import FIELDS, field_names, field_values
from wordfreq_lite.arguments import check_text
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from collections.abc import Iterable

    from wordfreq_lite.lists.catalog import Choice

_DEFAULT_FIELDS = tuple(name for name, field in FIELDS.items() if field.by_default)


def describe(
    word: str, lang: str, fields: str | Iterable[str] | None = None, wordlist: Choice = "best"
) -> dict[str, Any]:
    """Give a new dict of facts about `word`. A value is None where the list cannot tell.

    `fields` names the facts that are wanted. By default they are `spelling`, `zipf`, `rank`,
    `status`, `in_dictionary`, `name`, `offensive`, `forms`, `spoken_zipf`, `written_zipf`,
    `length`, `neighbours` and `old20`. `frequency`, `lemma` and `lemma_zipf` must be asked for.
    docs/describe.md explains each. `lang` and `wordlist` choose the list, as in `zipf_frequency`.

    Raises ValueError for an unknown field, LookupError for a language without a list, and
    ImportError if the lemmas' extra is missing.
    """
    opened = open_list(lang, wordlist)
    check_text("word", word)
    names = _DEFAULT_FIELDS if fields is None else field_names(fields)
    return dict(zip(names, field_values(opened, names, [word])[0], strict=True))
