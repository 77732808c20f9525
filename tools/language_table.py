"""Print docs/languages.md from the shipped lists.

python -m tools.language_table > docs/languages.md
"""

from itertools import islice

from wordfreq_lite import available_languages, freq_to_zipf, get_language_info
from wordfreq_lite.listing import iter_entries
from wordfreq_lite.lists.catalog import open_list

_INTRODUCTION = """\
# Languages

There are {count} languages, {large} of them with a large list.
`wordfreq-lite languages` shows the same from the installed lists, and
`python -m tools.language_table` writes this page.

The [floor](method.md#floors) is the Zipf value of the rarest listed word, and the sources reach
down to the next column's. Without capitals, a list cannot tell names from other words.

| Code | Support | Sizes | Words | Floor | Reach | Capitals | Sources |
|---|---|---|--:|--:|--:|---|---|
"""


def language_table() -> str:
    codes = available_languages()
    head = _INTRODUCTION.format(count=len(codes), large=len(available_languages("large")))
    return head + "".join(map(_row, codes))


def _row(code: str) -> str:
    info, wordlist = get_language_info(code), open_list(code)
    spellings = [spelling for _, _, spelling in islice(iter_entries(wordlist), 2000)]
    cells = (
        f"`{code}`",
        info["support"],
        ", ".join(info["sizes"]),
        f"{info['words']:,}",
        f"{freq_to_zipf(info['floor']):.1f}",
        f"{freq_to_zipf(wordlist.header['evidence_floor']):.1f}",
        "yes" if sum(map(str.istitle, spellings)) >= 10 else "",
        ", ".join(info["sources"]),
    )
    return f"| {' | '.join(cells)} |\n"


if __name__ == "__main__":
    print(language_table(), end="")
