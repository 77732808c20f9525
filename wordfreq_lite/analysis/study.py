"""The words to teach before a text, and flashcards of them."""

from __future__ import annotations

import csv
from bisect import bisect_right
from heapq import nsmallest
from html import escape
from io import StringIO
from typing import TYPE_CHECKING, NamedTuple

from wordfreq_lite.analysis.lemmas import LEMMA_LANGUAGES
from wordfreq_lite.analysis.sentences import sentence_ends
from wordfreq_lite.analysis.vocabulary import Reading
from wordfreq_lite.arguments import check_count
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from wordfreq_lite.analysis.names import Span
    from wordfreq_lite.lists.catalog import Choice

# In characters: a sentence that shows a word's use, and still fits on a card.
_BEST_EXAMPLE = 70
_LONGEST_SIDE = 90
_EXAMPLES_TRIED = 30


class StudyWord(NamedTuple):
    """`uses` and `zipf` are those of all the word's forms. `example` is from the text."""

    word: str
    uses: int
    zipf: float
    example: str


def study_words(
    text: str,
    lang: str,
    n: int = 20,
    *,
    level: int = 3000,
    known: Iterable[str] = (),
    names: Iterable[str] = (),
    wordlist: Choice = "best",
) -> list[StudyWord]:
    """Give the `n` new words that unlock most of `text`, in their dictionary forms.

    The learner has the language's `level` commonest lemmas, and the words in `known`. Numbers and
    names are left out, among them `names`. Of words used equally often, the commoner comes first.
    `lang` and `wordlist` choose the list. In a language without lemmas, each form stands alone.
    Raises LookupError if there is no such list, and ImportError if the lemmas need an extra.
    """
    opened = open_list(lang, wordlist)
    check_count("n", n)
    check_count("level", level)
    lemmas = opened.language in LEMMA_LANGUAGES
    # A rare Chinese word is to be learnt whole, and our own list would cut it into characters.
    reading = Reading(text, opened, names, external_wordlist=True)
    known_keys = reading.keys_of(known, lemmas)
    new = (
        term
        for term in reading.words(lemmas)
        if term.key not in known_keys
        and not (term.rank and term.rank <= level)
        and not _is_initials(term.key)
    )
    chosen = nsmallest(n, new, lambda term: (-term.uses, -term.zipf))
    ends = sentence_ends(text)
    return [
        StudyWord(term.word, term.uses, term.zipf, _example(text, ends, places))
        for term, places in zip(chosen, reading.places(chosen, _EXAMPLES_TRIED), strict=True)
    ]


def _is_initials(key: str) -> bool:
    """An item's label, `e.g` and `p.m` are no words to put on a card."""
    return key != key.upper() and all(len(part) == 1 for part in key.split("."))


def _example(text: str, ends: Sequence[int], places: list[Span]) -> str:
    def sentence(place: Span) -> Span:
        first, last = bisect_right(ends, place[0]), bisect_right(ends, place[1] - 1)
        return ends[first - 1] if first else 0, ends[last]

    def misfit(place: Span) -> float:
        start, end = sentence(place)
        return max((end - start) / _BEST_EXAMPLE, _BEST_EXAMPLE / (end - start))

    start, end = place = min(places, key=misfit)
    first, last = sentence(place)
    before, after = text[first:start], text[end:last]
    if len(before) + len(after) > 2 * _LONGEST_SIDE:
        if len(before) > _LONGEST_SIDE:
            before = "… " + before[-_LONGEST_SIDE:].split(" ", 1)[-1]
        if len(after) > _LONGEST_SIDE:
            after = after[:_LONGEST_SIDE].rsplit(" ", 1)[0] + " …"
    return " ".join(f"{before}{text[start:end]}{after}".split())


def anki_notes(words: Iterable[StudyWord]) -> str:
    """Give a text file for Anki 2.1.54 or later, with the word in front and its example behind."""
    notes = StringIO()
    notes.write("#separator:Tab\n#html:true\n#columns:Front\tBack\n")
    # Without quotes, a line that starts with # would be a comment.
    writer = csv.writer(notes, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows((_as_text(word.word), _as_text(word.example)) for word in words)
    return notes.getvalue()


def _as_text(text: str) -> str:
    """Anki reads HTML, and also [sound:...], [latex] and the \\( of MathJax."""
    # The browser would decode an entity before MathJax looks, so that needs a word joiner.
    return escape(text, quote=False).replace("[", "&#91;").replace("\\", "\\&#8288;")
