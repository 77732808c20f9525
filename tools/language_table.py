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

| Column | Meaning |
|---|---|
| Words | In the largest list. Every language has a small list, and "Large" says if it also has a large one. |
| Floor, Reach | The [floor](method.md#which-words-are-listed) is the Zipf value of the rarest listed word. Reach is that of a word that the sources have twice. |
| Unknown | The share of a news text's running words that get 0 from the largest list, and from the small one. Numbers are left out. A blank means that there is no text. |
| Registers | Whether `wordlist='spoken'` and `'written'` work. |
| Phrases | Whether common phrases were counted. |
| Flags | Which of `in_dictionary`, `name` and `offensive` the list has data for. |
| Lemmas | Whether `lemma` and `lemma_zipf` work. |
| Capitals | Whether words have their usual capitals. |

The news is NTREX-128 (Federmann, Kocmi and Xin, 2022): the same English articles, translated into
each language, and so rich in foreign names. A language that builds long words from many parts has
more unknown words than others with as much data.
`python -m tools.coverage FOLDER --skip my` measures the shares. A list that has been
rebuilt since shows none.

| Code | Support | Large | Words | Floor | Reach | Unknown | In small | Registers | Phrases | Flags | Lemmas | Capitals | Sources |
|---|---|---|--:|--:|--:|--:|--:|---|---|---|---|---|---|
"""  # noqa: E501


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
        _yes("large" in info["sizes"]),
        f"{info['words']:,}",
        f"{freq_to_zipf(info['floor']):.1f}",
        f"{freq_to_zipf(wordlist.header['evidence_floor']):.1f}",
        *(_percent(info["unknown"][size]) for size in (info["sizes"][-1], "small")),
        ", ".join(info["registers"]),
        _yes(info["phrases"]),
        ", ".join(flag.removeprefix("in_") for flag in info["flags"]),
        _yes(info["lemmas"]),
        _yes(sum(map(str.istitle, spellings)) >= 10),
        ", ".join(info["sources"]),
    )
    return f"| {' | '.join(cells)} |\n"


def _yes(holds: bool) -> str:
    return "yes" if holds else ""


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


if __name__ == "__main__":
    print(language_table(), end="")
