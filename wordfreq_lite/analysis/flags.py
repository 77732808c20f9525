"""Whether a word is in a dictionary, a name or offensive, as far as its list can tell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordfreq_lite.lists import FLAGS

if TYPE_CHECKING:
    from wordfreq_lite.lists.block import FlaggedEntry
    from wordfreq_lite.lists.wordlist import WordList

# A list that ends above this frequency, as the small ones do, lacks much of any dictionary.
_DEEP_FLOOR = 5e-7


def flagged_entry(wordlist: WordList, word: str) -> FlaggedEntry | None:
    entry = wordlist.find(word)
    return (*entry, wordlist.flags(entry[0]) or 0) if entry else None


def flag_of(wordlist: WordList, flag: str, text: str) -> bool | None:
    """Give a flag of any text. One that is not listed is judged by its words."""
    if not wordlist.knows(flag):
        return None
    if whole := flagged_entry(wordlist, text.strip()):
        return bool(whole[3] & FLAGS[flag])
    found = [flagged_entry(wordlist, word) for word in wordlist.tokenizer.words(text)]
    answers = {bool(entry and entry[3] & FLAGS[flag]) for entry in found}
    if flag == "offensive":
        return True in answers
    if flag == "name":
        return answers.pop() if len(answers) == 1 and None not in found else None
    return None if None in found and wordlist.floor > _DEEP_FLOOR else answers == {True}
