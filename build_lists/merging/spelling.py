"""How each word is written, by a vote among the sources that kept its capitals and letters."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from build_lists.merging.evidence import Evidence
from wordfreq_lite.preprocess import lower_case
from wordfreq_lite.tokens import Tokenizer

Votes = dict[str, float]

# Any word has a capital at the start of a sentence, so a capital needs more than a majority.
CAPITALS_NEEDED = 0.9
# It needs less or more where a keyboard's dictionary has the word with a capital, or without.
_CAPITALS_NEEDED = {
    (False, False): 0.7,
    (True, False): 0.25,
    (True, True): 0.65,
    (False, True): 0.98,
}
# On social media, lower case is weak evidence that a word is no name.
_CASUAL_LOWER_CASE = 0.15
# A source's vote has its full weight from this many occurrences on.
_FULL_VOTE = 10
_KEEPS_CASE_FROM = 0.02
# A longer word all in capitals is mostly from a headline, and has this part of its votes.
_LONGEST_ACRONYM, _HEADLINE = 5, 0.05
# Capitals and Swiss texts write ss for ß. With a larger share than this, it is another word.
_ANOTHER_WORD_FROM = 1 / 3


class Spellings:
    def __init__(self, evidence: Evidence, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._cases: dict[str, Votes] = defaultdict(lambda: defaultdict(float))
        self._letters: dict[str, Votes] = defaultdict(lambda: defaultdict(float))
        self._casual: Votes = defaultdict(float)
        self._dictionary: dict[str, set[str]] = defaultdict(set)
        voters = [
            (row, source)
            for row, source in enumerate(evidence.sources)
            if not source.folded and source.domain != "bible"
        ]
        written = [pair for _, source in voters for pair in source.tally.forms]
        capitalized = {key for key, form in written if form != form.lower()}
        respelled = {k for k, form in written if not form.isascii() and self._lower(form) != k}
        for _, source in voters:
            sharp = [key for key in source.tally.counts if "ß" in key]
            respelled.update(sharp, (key.replace("ß", "ss") for key in sharp))
        for row, _ in voters:
            self._vote(evidence, row, capitalized, respelled)

    def _vote(
        self, evidence: Evidence, row: int, capitalized: set[str], respelled: set[str]
    ) -> None:
        source, has_say = evidence.sources[row], (evidence.rates[row] > 0).tolist()
        tally = source.tally
        forms: dict[str, Votes] = defaultdict(dict)
        for (key, form), count in tally.forms.items():
            forms[key][form] = count
        capitals = sum(form != form.lower() for _, form in tally.forms)
        keeps_case = capitals >= _KEEPS_CASE_FROM * len(tally.counts)
        keeps_case |= source.log_scale
        for key in tally.counts.keys() & (respelled | capitalized if keeps_case else respelled):
            merged_key, count, own = key.replace("ß", "ss"), tally.counts[key], forms.get(key, {})
            if merged_key not in evidence.column or not has_say[evidence.column[merged_key]]:
                continue
            as_key = count - sum(own.values())
            if source.log_scale:
                self._dictionary[key].update(own, [key] * (as_key > count / 1000))
            if key in respelled:
                text = max(tally.total * evidence.rates[row, evidence.column[merged_key]], count)
                for form, times in (*own.items(), (key, as_key)):
                    vote = source.weight * times / max(text, _FULL_VOTE)
                    self._letters[merged_key][self._lower(form)] += vote
            if keeps_case and not source.log_scale:
                # A table that is cut at some count may hide the form in lower case.
                as_key = max(as_key, (tally.lowest_count - 1) / 2 * (tally.lowest_count > 4))
                unit, votes = source.weight / max(count, _FULL_VOTE), self._cases[key]
                for form, times in (*own.items(), (key, as_key)):
                    votes[form] += unit * times
                if source.domain == "social":
                    self._casual[key] += unit * as_key

    def _lower(self, form: str) -> str:
        return lower_case(form, self._tokenizer.rules)

    def words(self, merged_key: str) -> Iterator[tuple[str, float]]:
        """Give the words that the merge holds as one (`busse`, `buße`), with their shares."""
        shares = _sums(self._letters.get(merged_key, {}).items(), self._tokenizer.key)
        if not any("ß" in key for key in shares):
            yield merged_key, 1.0
            return
        if shares.get(merged_key, 0) < _ANOTHER_WORD_FROM * sum(shares.values()):
            shares.pop(merged_key, None)
        total = sum(shares.values())
        yield from ((key, share / total) for key, share in shares.items() if share > 0)

    def capital_share(self, key: str) -> float | None:
        """Give the share of a word's uses that have a capital, if any source tells."""
        if not (votes := self._cases.get(key)):
            return None
        total = sum(votes.values()) - (1 - _CASUAL_LOWER_CASE) * self._casual.get(key, 0)
        return round(sum(v for form, v in votes.items() if form != form.lower()) / total, 6)

    def usual(self, key: str) -> str:
        """Give a word's usual spelling."""
        start, mark, ending = key.partition("'")
        if mark and key not in self._cases and key not in self._dictionary:
            # Most sources that keep case cut `I'm` and `London's`.
            return self.usual(start) + mark + ending if start else key
        letters = self._usual_letters(key)
        listed = self._dictionary.get(key, set())
        capitals = {form: 1e-6 for form in listed if form != form.lower()}
        share = self.capital_share(key)
        entries = bool(capitals), len(capitals) < len(listed)
        needed = _CAPITALS_NEEDED[entries] if self._dictionary else CAPITALS_NEEDED
        if len(capitals) < len(listed) if share is None else share < needed:
            return letters
        votes = capitals | self._cases.get(key, {})
        fitting = {
            form: vote * (_HEADLINE if form.isupper() and len(form) > _LONGEST_ACRONYM else 1)
            for form, vote in votes.items()
            if form != form.lower() and self._lower(form) == letters
        }
        return _winner(fitting) if fitting else letters

    def _usual_letters(self, key: str) -> str:
        """Keys drop some marks that people write, such as Yoruba's tones."""
        if key not in self._letters or not key[0].isalnum():
            return key
        votes = {f: v for f, v in self._letters[key].items() if self._tokenizer.key(f) == key}
        letters = _winner(votes) if votes else key
        # A Chinese list is in Simplified characters.
        is_simplified = letters.encode("gb2312", "ignore").decode("gb2312") == letters
        return letters if is_simplified or self._tokenizer.rules.segmenter != "jieba" else key

    def forms(self, key: str) -> Votes:
        """Give the shares of a word's spellings in capitals and in lower case."""
        votes = self._cases.get(key, {})
        total = sum(votes.values())
        return {form: round(vote / total, 6) for form, vote in votes.items() if vote > 0}


def _sums(votes: Iterable[tuple[str, float]], group_of: Callable[[str], str]) -> Votes:
    sums: Votes = defaultdict(float)
    for form, vote in votes:
        sums[group_of(form)] += vote
    return sums


def _winner(votes: Votes) -> str:
    return max(votes, key=lambda form: (round(votes[form], 9), form))
