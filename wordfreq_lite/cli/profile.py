import os
import re
import sys
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import asdict

from wordfreq_lite.analysis.page import DEFAULT_TITLE, page_parts
from wordfreq_lite.analysis.profile import (
    TextProfile,
    counts_lines,
    summarize,
    vocabulary_lines,
    words_by_band,
)
from wordfreq_lite.analysis.vocabulary import Reading
from wordfreq_lite.cli.learner import add_learner_options, check_output, read_text_and_known
from wordfreq_lite.cli.parser import add_json, add_list_options, add_text_input, count
from wordfreq_lite.cli.streams import print_json
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.lists.catalog import open_list

EPILOG = """Bands are ranges of rank: 1-1,000 holds the thousand commonest words.
Names and numbers are counted apart. Places are line:column, and in JSON are
offsets in characters.

example:
  wordfreq-lite profile story.txt --lang tr --html story.html"""
_BAR_WIDTH = 36
_PARTIAL_BLOCKS = ("", *"▏▎▍▌▋▊▉")
_MOST_PLACES = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add_text_input(parser)
    add("--html", metavar="FILE", help="also write a page with the text coloured by frequency")
    add("--hardest", type=count, default=10, metavar="N", help="how many to show (default: 10)")
    add("--lemmas", action="store_true", help="count a word's forms as one: walk, walks, walked")
    add_learner_options(parser)
    add_list_options(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    opened = open_list(options.lang, options.wordlist)
    check_output(options.html, options)
    text, known = read_text_and_known(options)
    reading = Reading(text, opened, options.names)
    bands = words_by_band(reading, options.lemmas, known)
    profile = summarize(reading, bands, options.hardest)
    if options.html:
        title = DEFAULT_TITLE if options.file == "-" else os.path.basename(options.file)
        parts = page_parts(reading, bands, profile, title, options.lemmas)
        if options.html == "-":
            sys.stdout.writelines(parts)
            return
        with atomic_write(options.html) as file:
            file.writelines(part.encode(errors="replace") for part in parts)
    if options.json:
        print_json(asdict(profile))
    else:
        print("\n".join(_report(profile, text, options.lemmas)))


def _report(profile: TextProfile, text: str, lemmas: bool) -> Iterator[str]:
    yield from counts_lines(profile, lemmas)
    if not profile.words:
        return
    yield f"\n{'rank':<14}{'words':>8}{'share':>8}{'so far':>8}"
    for band in profile.bands:
        numbers = f"{band.count:>8,}{band.share:>8.1%}{band.coverage:>8.1%}"
        yield f"{band.label:<14}{numbers}  {_bar(band.share)}".rstrip()
    yield ""
    yield from vocabulary_lines(profile, lemmas)
    if profile.hardest:
        # The word comes last, because its width on a terminal is hard to know.
        yield f"\n{'zipf':>7}{'uses':>6}  hardest words (line:column)"
    line_starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
    for hard in profile.hardest:
        starts = [start for start, _ in hard.places[:_MOST_PLACES]]
        lines = [bisect_right(line_starts, start) for start in starts]
        places = [f"{n}:{at - line_starts[n - 1] + 1}" for n, at in zip(lines, starts, strict=True)]
        more = ", ..." if len(hard.places) > _MOST_PLACES else ""
        zipf = f"{hard.zipf:.2f}" if hard.rank else "unknown"
        yield f"{zipf:>7}{len(hard.places):>6}  {hard.word} ({', '.join(places)}{more})"


def _bar(share: float) -> str:
    full, eighths = divmod(max(round(share * _BAR_WIDTH * 8), bool(share)), 8)
    return "█" * full + _PARTIAL_BLOCKS[eighths]
