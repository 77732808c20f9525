"""Saying where a list's numbers come from: for a methods section, and for passing the data on."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import wordfreq_lite

if TYPE_CHECKING:
    from wordfreq_lite.lists.wordlist import WordList

_SCALES = ((1e9, "billion"), (1e6, "million"))


def methods_sentence(wordlist: WordList) -> str:
    """Name the version, the list, its sources and their sizes in one sentence."""
    header = wordlist.header
    details = header.get("source_details") or [{"name": name} for name in header["sources"]]
    *others, last = [_source(source) for source in details] or ["sources that it does not name"]
    name = os.path.basename(wordlist.path).partition(".")[0]
    edition = f"edition {header['edition']}, " if header["edition"] else ""
    return (
        "Word frequencies on the Zipf scale (log10 of occurrences per billion words) were taken "
        f"from wordfreq-lite {wordfreq_lite.__version__}, using the list {name} "
        f"({edition}{len(wordlist):,} words) built from "
        f"{'; '.join(others)}{'; and ' if others else ''}{last}."
    )


def notice_of(wordlist: WordList) -> dict[str, str]:
    """Give the licence and the credit, each on one line."""
    return {name: " ".join(wordlist.header[name].split()) for name in ("licence", "credit")}


def notice_text(wordlist: WordList) -> str:
    """Give what must go with the data when it is passed on, or '' if the list states nothing."""
    return "".join(
        f"{name.title()}: {text}\n" for name, text in notice_of(wordlist).items() if text
    )


def _source(source: dict[str, Any]) -> str:
    year, tokens = source.get("year"), source.get("tokens")
    facts = [f"up to {year}"] if year else []
    if "tokens" in source:
        facts.append(f"{_rounded(tokens)} words" if tokens else "size not published")
    return f"{source['name']} ({', '.join(facts)})" if facts else str(source["name"])


def _rounded(number: float) -> str:
    for scale, name in _SCALES:
        if (value := float(f"{number / scale:.3g}")) >= 1:
            return f"{value:g} {name}"
    return f"{round(number):,}"
