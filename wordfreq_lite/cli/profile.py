import os
import re
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import asdict

from wordfreq_lite.analysis.page import DEFAULT_TITLE, render_page
from wordfreq_lite.analysis.profile import TextProfile, counts_lines, summarize, vocabulary_lines
from wordfreq_lite.analysis.vocabulary import read_terms
from wordfreq_lite.cli.hints import hint_at_language
from wordfreq_lite.cli.parser import add_json, add_list_options, add_text_input, count
from wordfreq_lite.cli.streams import print_json, read_text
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
    add("--names", default="", metavar="NAMES", help="further names, such as 'Anna,Bad Homburg'")
    add_list_options(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    opened = open_list(options.lang, options.wordlist)
    text = read_text(options)
    hint_at_language(text, options)
    terms = list(read_terms(text, opened, options.names.split(",")))
    profile = summarize(terms, options.hardest)
    is_file = options.file != "-"
    if options.html:
        title = os.path.basename(options.file) if is_file else DEFAULT_TITLE
        page = render_page(text, opened.language, title, terms, profile)
        if options.html == "-":
            print(page, end="")
            return
        if (
            is_file
            and os.path.exists(options.html)
            and os.path.samefile(options.file, options.html)
        ):
            raise ValueError(f"{options.html} is the text itself; write the page to another file")
        with atomic_write(options.html) as file:
            file.write(page.encode(errors="replace"))
    if options.json:
        print_json(asdict(profile))
    else:
        print("\n".join(_report(profile, text)))


def _report(profile: TextProfile, text: str) -> Iterator[str]:
    yield from counts_lines(profile)
    if not profile.words:
        return
    yield f"\n{'rank':<14}{'words':>8}{'share':>8}{'so far':>8}"
    for band in profile.bands:
        numbers = f"{band.count:>8,}{band.share:>8.1%}{band.coverage:>8.1%}"
        yield f"{band.label:<14}{numbers}  {_bar(band.share)}".rstrip()
    yield ""
    yield from vocabulary_lines(profile)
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
