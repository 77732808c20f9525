"""How each word is written, by a vote among the sources that kept its capitals and letters."""

from collections import defaultdict
from itertools import compress

from build_lists.merging.evidence import Evidence
from build_lists.merging.source import Source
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
    (False, True): 0.95,
}
# On social media, lower case is weak evidence that a word is no name.
_CASUAL_LOWER_CASE = 0.15
# A source's vote has its full weight from this many occurrences on.
_FULL_VOTE = 10
_KEEPS_CASE_FROM = 0.02
_COMMONEST = 3e-4
# A longer word all in capitals is mostly from a headline, and has this part of its votes.
_LONGEST_ACRONYM, _HEADLINE = 5, 0.05
# Capitals and Swiss texts write ss for ß. With a larger share than this, it is another word.
_ANOTHER_WORD_FROM = 1 / 3


class Spellings:
    def __init__(self, evidence: Evidence, tokenizer: Tokenizer, has_capital_nouns: bool) -> None:
        # The German keyboard has many a noun only in lower case.
        self._most_needed = _CAPITALS_NEEDED[True, True] if has_capital_nouns else 1
        self._evidence, self._tokenizer = evidence, tokenizer
        self._cases: dict[str, Votes] = defaultdict(lambda: defaultdict(float))
        self._letters: dict[str, Votes] = defaultdict(lambda: defaultdict(float))
        self._commonest = set(compress(evidence.keys, evidence.rates.max(0) > _COMMONEST))
        self._casual: Votes = defaultdict(float)
        self._dictionary: dict[str, set[str]] = defaultdict(set)
        voters = [(row, source) for row, source in enumerate(evidence.sources) if not source.folded]
        # An old Bible's capitals count only where there are no others.
        if any(_keeps_case(source) and not source.is_bible for _, source in voters):
            voters = [(row, source) for row, source in voters if not source.is_bible]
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
        keeps_case = _keeps_case(source) or source.log_scale
        # A table that is cut at some count may hide the form in lower case. A user's own is all
        # there is to go by.
        hidden = (tally.lowest_count - 1) / 2 * (tally.lowest_count > 4 and not evidence.is_trusted)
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
                as_key = max(as_key, hidden)
                unit, votes = source.weight / max(count, _FULL_VOTE), self._cases[key]
                for form, times in (*own.items(), (key, as_key)):
                    votes[form] += unit * times
                if source.domain == "social":
                    self._casual[key] += unit * as_key

    def _lower(self, form: str) -> str:
        return lower_case(form, self._tokenizer.rules)

    def divide_sharp_s(self, frequencies: dict[str, float]) -> None:
        """Part the words that the merge holds as one, such as `busse` and `buße`."""
        for plain in sorted(key for key in self._letters if "ss" in key and key in frequencies):
            shares: Votes = defaultdict(float)
            for letters, vote in self._letters[plain].items():
                shares[self._tokenizer.key(letters)] += vote
            if shares[plain] < _ANOTHER_WORD_FROM * sum(shares.values()):
                del shares[plain]
            frequency = frequencies.pop(plain) / sum(shares.values())
            frequencies.update((key, frequency * vote) for key, vote in shares.items() if vote > 0)

    def may_differ(self, key: str) -> bool:
        return key in self._cases or key in self._dictionary or key in self._letters or "'" in key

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
            columns = self._evidence.columns([start, key])
            rates = self._evidence.rates[:, columns].max(0)
            # The `Don` of `don't` is another word, and a rarer one.
            follows = len(rates) == 2 and rates[0] > rates[1]
            return self.usual(start) + mark + ending if follows else key
        letters = self._usual_letters(key)
        listed = self._dictionary.get(key, set())
        capitals = {form: 1e-6 for form in listed if form != form.lower()}
        share = self.capital_share(key)
        entries = bool(capitals), len(capitals) < len(listed)
        needed = min(_CAPITALS_NEEDED[entries], self._most_needed)
        # Some dictionaries leave out the commonest words, so their absence says nothing.
        is_left_out = not listed and (not self._dictionary or key in self._commonest)
        # Latvian `es` ("I") opens many a sentence, and must not be taken for `ES` ("EU").
        is_acronym = len(key) > 1 and listed == {key.upper()}
        may_open = is_acronym or (all(entries) and self._most_needed == 1)
        if is_left_out or (may_open and key in self._commonest):
            needed = CAPITALS_NEEDED
        if len(capitals) < len(listed) if share is None else share < needed:
            return letters
        votes = capitals | self._cases.get(key, {})
        fitting = {
            form: vote * (_HEADLINE if form.isupper() and len(form) > _LONGEST_ACRONYM else 1)
            for form, vote in votes.items()
            if form != form.lower() and self._lower(form) == letters
        }
        return _winner(fitting) if fitting else letters

    def is_capitalized(self, key: str) -> bool:
        return (spelling := self.usual(key)) != spelling.lower()

    def _usual_letters(self, key: str) -> str:
        """Keys drop some marks that people write, such as Yoruba's tones."""
        if key not in self._letters or not key[0].isalnum():
            return key
        votes = {f: v for f, v in self._letters[key].items() if self._tokenizer.key(f) == key}
        letters = _winner(votes) if votes else key
        if letters.casefold() == key.casefold():
            return key
        # A Chinese list is in Simplified characters.
        is_simplified = letters.encode("gb2312", "ignore").decode("gb2312") == letters
        return letters if is_simplified or self._tokenizer.rules.segmenter != "jieba" else key

    def forms(self, key: str) -> Votes:
        """Give the shares of a word's spellings in capitals and in lower case."""
        votes = self._cases.get(key, {})
        total = sum(votes.values())
        return {form: round(vote / total, 6) for form, vote in votes.items() if vote > 0}


def _keeps_case(source: Source) -> bool:
    capitals = sum(form != form.lower() for _, form in source.tally.forms)
    return capitals >= _KEEPS_CASE_FROM * len(source.tally.counts)


def _winner(votes: Votes) -> str:
    return max(votes, key=lambda form: (round(votes[form], 9), form))
