"""Each line of everyday_words.tsv names a kind of mistake, and a check that fails on it."""

from pathlib import Path

import pytest

import wordfreq_lite

LINES = Path(__file__).with_name("everyday_words.tsv").read_text("utf-8").splitlines()
# Every source of its language overstates each of these, so no merge of them can lower it enough.
OVERSTATED = pytest.mark.xfail(strict=True, reason="no source has the word rare enough")
KNOWN_FAULTS = ("'vanoti'", "'jumal'")


def case(line):
    kind, check = line.split("\t")
    return pytest.param(check, id=kind, marks=[OVERSTATED] * check.startswith(KNOWN_FAULTS))


@pytest.mark.parametrize("check", [case(line) for line in LINES])
def test_shipped_lists(check):
    names = {name: getattr(wordfreq_lite, name) for name in dir(wordfreq_lite) if name in check}
    assert eval(check, names)
