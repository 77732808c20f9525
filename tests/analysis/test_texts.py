from html.parser import HTMLParser
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfreq_lite import keywords, lookup, profile_page, text_profile, tokenize
from wordfreq_lite.analysis.places import find_tokens
from wordfreq_lite.tokens import tokenizer_for

AWKWARD = st.text("aAßİIıﬁ½é\u0301\u00ad\u200d\u200b'’`-. \n\r7Љ学習，…שָ👍🏽<&", max_size=25)


def token_places(text, tokenizer):
    forms, order, starts = find_tokens(text, tokenizer)
    for form, start in zip(order, starts, strict=True):
        token, written = forms[form]
        assert text.startswith(written, start)
        yield token, start, start + len(written)


@pytest.mark.parametrize(
    ("lang", "text", "written"),
    [
        ("de", "„Große“ STRAẞE/Maß-Krug.", ["Große", "STRAẞE", "Maß", "Krug"]),
        ("en", "ﬁne,cafe\u0301-co\u00adop don`t!", ["ﬁne", "cafe\u0301", "co\u00adop", "don`t"]),
        ("tr", "İŞ,IŞIK", ["İŞ", "IŞIK"]),
        ("lo", "\u0e84\u0ecd\u0eb2,a", ["\u0e84\u0ecd\u0eb2", "a"]),
        ("fr", "L’été", ["L", "été"]),
        ("sr", "Љубав,џем", ["Љубав", "џем"]),
        ("he", "שָׁלוֹם,עוֹלָם", ["שָׁלוֹם", "עוֹלָם"]),
        ("zh", "我…喜歡，學習 ＡＢ\r\n中文", ["我", "喜歡", "學習", "ＡＢ", "中文"]),
    ],
)
def test_places_are_in_the_original(lang, text, written):
    assert [text[a:b] for _, a, b in token_places(text, tokenizer_for(lang))] == written


@settings(derandomize=True, deadline=None, max_examples=400)
@given(AWKWARD, st.sampled_from(["en", "tr", "sh", "he", "zh", "fr"]))
def test_places_follow_the_tokenizer(text, lang):
    places = list(token_places(text, tokenizer_for(lang)))
    assert [token for token, _, _ in places] == tokenize(text, lang)
    assert all(0 <= start < end <= len(text) for _, start, end in places)
    assert [start for _, start, _ in places] == sorted(start for _, start, _ in places)


def test_profile():
    text = "The cat " * 47 + "saw a zzqx. I saw David in 1984 😀. Axolotl!"
    profile = text_profile(text, "en", hardest=2)
    assert (profile.words, profile.distinct_words, profile.names, profile.numbers) == (101, 8, 1, 1)
    assert [band.count for band in profile.bands] == [99, 0, 0, 0, 1, 0, 0, 1]
    assert profile.bands[-1].coverage == 1
    assert profile.vocabulary_95 == profile.vocabulary_98 == lookup("cat", "en").rank
    assert [(h.word, h.zipf, [text[a:b] for a, b in h.places]) for h in profile.hardest] == [
        ("zzqx", 0, ["zzqx"]),
        ("axolotl", 2, ["Axolotl"]),
    ]


def test_vocabulary_size_at_the_edge():
    profile = text_profile("the " * 95 + "quark " * 2 + "zzqx " * 3, "en")
    assert (profile.vocabulary_95, profile.vocabulary_98) == (1, None)
    empty = text_profile("... 12", "en")
    assert (empty.words, empty.numbers, empty.vocabulary_95, empty.hardest) == (0, 1, 0, [])


@pytest.mark.parametrize(
    ("lang", "text", "given_names", "names"),
    [
        ("en", "London is in London's water", [], 2),
        ("en", "we saw Zorblax. Zorblax saw", [], 2),
        ("en", "Zorblax is a zorblax", [], 0),
        ("en", "Rose is a rose. We saw Rose", [], 1),
        ("en", "Rose saw a cat. We saw Apple Rose", [], 3),
        ("en", "The Axolotl House\nI saw a CAT, I saw", [], 0),
        ("en", "Chemist Rose Stone said L'Zorb is a cat", [], 3),
        ("de", "die Hand ist in Berlin", [], 0),
        ("de", "die Hand ist in Berlin", ["Berlin"], 1),
        ("de", "Bad Homburg, ein Bad, Anna's Annahme", ["bad homburg", "Anna", ""], 3),
        ("tr", "İSTANBUL ve Işık", [], 2),
        ("zh", "我喜欢Boots的蝌蚪", ["蝌蚪"], 2),
    ],
)
def test_names(lang, text, given_names, names):
    assert text_profile(text, lang, names=given_names).names == names


def test_a_possessive_is_as_easy_as_its_noun():
    hardest = text_profile("it's the chemist’s", "en").hardest
    assert [(h.word, h.zipf) for h in hardest] == [("chemist", 3.5), ("it's", 6.5), ("the", 7.7)]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.lines, self.main = set(), [], None
        self.feed(html[: html.rindex("\n</main>")].replace("</p>\n", "</p>"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "main":
            self.main = dict(attributes)
        elif tag == "p" and self.main:
            self.lines.append("")

    def handle_data(self, data):
        if self.lines:
            self.lines[-1] += data


@settings(derandomize=True, deadline=None)
@given(AWKWARD, st.sampled_from(["en", "zh"]))
def test_the_page_holds_the_text_unchanged(text, lang):
    assert Page(profile_page(text, lang)).lines == text.splitlines()


def test_text_stays_text_in_the_page():
    text = '<script>alert("cat")</script> &amp; <img src=x>'
    page = Page(profile_page(text, "en", title="</title><script>"))
    assert page.lines == [text]
    assert page.tags.isdisjoint({"script", "img"})
    assert Page(profile_page("שלום", "he")).main == {"lang": "he", "dir": "rtl"}


def test_keyness_is_log_likelihood():
    (found,) = keywords("cat " * 10 + "12 " * 990, "en")
    expected = 2 * (10 * log(10 / 0.1) + 990 * log(990 / 999.9))
    assert found == ("cat", 10, round(expected, 2), 6.64, 5.0)


def test_keywords():
    text = "Axolotl axolotl axolotl saw the zzqx. London, London. " + "12 " * 20
    assert [k.word for k in keywords(text, "en")] == ["axolotl", "zzqx", "London", "saw"]
    assert [k.word for k in keywords(text, "en", names=False, min_uses=2)] == ["axolotl"]
    assert len(keywords(text, "en", 1)) == 1
    assert keywords("", "en") == []
    assert keywords("zzqx", "en")[0].score == round(2 * log(1e8), 2)


def test_chinese_keywords_are_whole_and_as_written():
    assert keywords("我喜歡葉綠體。葉綠體的蝌蚪。", "zh")[0].word == "葉綠體"


def test_names_are_left_out_of_keywords_or_refused():
    assert {k.word for k in keywords("vlk v Praze pes", "cs", names=False)} == {"vlk", "v", "pes"}
    with pytest.raises(ValueError, match="names cannot be left out"):
        keywords("die Hand ist in Berlin", "de", names=False)
