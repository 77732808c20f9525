"""Twitter and Reddit, the language filter, and repeats."""

import io
import json
import sys

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from build_lists import Corpus, CorpusError, count_corpus, write_counts
from build_lists.counting import repeats
from build_lists.readers.reddit import clean_markdown

ENGLISH = "The giraffes were standing by the river when we arrived"
GERMAN = "Die Giraffen standen am Fluss, als wir endlich angekommen sind"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def comments(*bodies):
    return lines(*({"body": body} for body in bodies))


@pytest.mark.parametrize(
    ("body", "own"),
    [
        ("&gt; theirs\n\nmine &gt; yours", "mine > yours"),
        ("&gt;!a spoiler!&lt;", ">!a spoiler!<"),
        ("a&amp;nbsp;b &amp;#x200B;R&amp;D&amp;notes", "a b \u200bR&D&notes"),
        ("[label](https://example.com/A_(b)_c) after", "[label] after"),
        ("see https://example.com/a, www.example.com or example.com/b ok", "see or ok"),
        ("看https://example.com/a这个 and/or me@example.com", "看 这个 and/or"),
        ("a `code` b\n```\nfenced\n```\nc\n\n    indented\n    more\nd", "a b c d"),
        ("thanks~~~ so much ```inline``` and ``so`` on", "thanks~~~ so much and on"),
        ("a\n~~~python\nfenced\n~~~\nb\n~~~~~\nc\n```\nopen", "a b ~~~~~ c"),
        ("* list\n\n    * nested item", "* list * nested item"),
        ("ask u/some_one in r/words or your/my way", "ask in or your/my way"),
        ("_stress_ on snake_case ![gif](giphy|abc)", "stress on snake_case"),
    ],
)
def test_markdown(body, own):
    assert " ".join(clean_markdown(body).split()) == own


def test_which_reddit_posts_count(read):
    text = lines(
        {"body": "one", "author": "[deleted]", "score": None, "created_utc": "1"},
        {"title": "two", "selftext": "three", "score": "5"},
        {"title": "four", "selftext": "[removed]"},
        {"body": "five \ud83d\u2028six"},
        {"body": "[deleted]"},
        {"body": "no", "author": "AutoModerator"},
        {"body": "no", "author": "Remind_Bot2"},
        {"body": "no", "distinguished": "moderator"},
        {"body": "low", "score": 0},
    )
    skipped = {"deleted": 1, "bot or moderator": 3, "low score": 1}
    assert read("reddit", text) == ("one two three four five six", skipped)
    assert read("reddit", text, min_score=0)[0].endswith("low")


@pytest.mark.parametrize(
    "notice",
    [
        "[ Removed by reddit in response to a copyright notice. ]",
        "[ Removed by Reddit on account of violating the [content policy](/help/policy). ]",
        "[ Removed by moderator ]",
        "sofa tiger\n\n*This post was mass deleted and anonymized with [Redact](https://a.example)*",
        "sofa tiger ` this message was mass deleted/edited with redact.dev `",
    ],
)
def test_a_notice_is_a_deleted_post(read, notice):
    text = lines({"body": notice}, {"title": "one", "selftext": notice}, {"body": "[removed] two"})
    assert read("reddit", text) == ("one [removed] two", {"deleted": 1})


def test_twitter_v1(read):
    text = lines(
        {"text": "cut…", "truncated": True, "extended_tweet": {"full_text": "one &amp; two"}},
        {
            "full_text": "@you three https://t.co/a",
            "retweeted": True,
            "quoted_status": {"text": "x"},
        },
        {"text": "four frag… https://t.co/b", "truncated": True},
        {"text": "five htt…"},
        {"text": "RT @you: no", "retweeted_status": {"text": "no"}},
        {"delete": {"status": {"id": 1}}},
    )
    assert read("twitter", text) == ("one & two three four five", {"retweet": 1, "notice": 1})


@pytest.mark.parametrize("post", ["tweet", "post"])
def test_twitter_v2(read, post):
    retweet = {"text": "no", f"referenced_{post}s": [{"type": "retweeted"}]}
    text = lines(
        {"data": [{"text": "one"}, retweet], "includes": {"tweets": [{"text": "no"}]}},
        {"data": {"text": "cut…", f"note_{post}": {"text": "two"}}},
        {"text": "three"},
        {"meta": {"result_count": 0}},
    )
    skipped = {"retweet": 1, "notice": 1, "broken": 1}
    assert read("twitter", text + '{"data": {"te') == ("one two three", skipped)


def test_twarcs_table(read):
    rows = {"referenced_tweets.retweeted.id": [None, "9"], "text": ["one\\ntwo", "no"]}
    parquet.write_table(pa.table(rows), file := io.BytesIO())
    for data in ("id,referenced_tweets.retweeted.id,text\n1,,one\\ntwo\n2,9,no\n", file.getvalue()):
        assert read("twitter", data) == ("one two", {"retweet": 1})


def test_tweet_lines(read):
    text = "123\tone @you\nRT @you: no\n456\tRT @you: no\ntwo http://t.co/a"
    assert read("twitter", text) == ("one two", {"retweet": 2})


@pytest.mark.parametrize("prefix", ["", "window.YTD.tweets.part0 = "])
def test_arrays_are_streamed(read, small_shards, prefix):
    text = prefix + json.dumps([{"tweet": {"full_text": "é]"}}, {"text": "b"}] * 300, indent=2)
    assert read("twitter", text)[0] == " ".join(["é] b"] * 300)
    for cut in (1, 30):
        with pytest.raises(CorpusError, match="cut off"):
            read("twitter", text[:-cut])


def test_an_archive_gives_only_tweets_and_long_ones_once(save, tmp_path):
    long = f"{ENGLISH}, and so were the zebras. " * 3 + "Finally we left."

    def part(name, item):
        save(f"window.YTD.x.part0 = {json.dumps([item])}", f"data/{name}.js")

    part("tweets", {"tweet": {"full_text": long[:270] + "… https://t.co/a"}})
    part("note-tweet", {"noteTweet": {"core": {"text": long}}})
    for name in ("direct-messages", "like", "deleted-tweets", "deleted-note-tweet"):
        part(name, {"text": "This is a secret that nobody else should ever read"})
    save("<html>", "Your archive.html")
    save(b"G@\0\x10" * 99, "data/spaces_media/1-a.ts")
    save(b"\0\1\2", "data/direct_messages_media/2-b")
    for given in (tmp_path, tmp_path / "data", tmp_path / "data" / "*"):
        counts = count_corpus(Corpus("twitter", given), "en").counts
        assert (counts["zebras"], counts["finally"], "secret" in counts) == (3, 1, False)


@pytest.mark.parametrize("history", ["edit_history_tweet_ids", "edit_history_post_ids"])
def test_an_edited_tweet_counts_once(count, history):
    first = {"text": ENGLISH, history: ["1"]}
    edit = {"text": f"Look! {ENGLISH}", history: ["1", "2"]}
    assert count("twitter", lines(first, edit))["giraffes"] == 1


def test_social_media_is_filtered_by_default(count):
    text = comments(ENGLISH + "\x07", GERMAN)
    assert count("reddit", text).keys() == set(ENGLISH.lower().split())
    assert "fluss" in count("reddit", text, filter_language=False)
    assert "fluss" not in count("text", f"{ENGLISH} at last\n{GERMAN}", filter_language=True)


@pytest.mark.parametrize("lang", ["sah", "ku", "nso"])
def test_a_language_that_the_detector_lacks_is_refused_before_reading(tmp_path, lang):
    with pytest.raises(ValueError, match=rf"does not know '{lang}'.*--no-filter-language"):
        count_corpus(Corpus("reddit", tmp_path / "never opened"), lang)


def test_only_the_filter_needs_the_detector(count, monkeypatch):
    monkeypatch.setitem(sys.modules, "pycld2", None)
    assert "river" in count("reddit", comments(ENGLISH), filter_language=False)
    assert "river" in count("text", ENGLISH)
    with pytest.raises(ImportError, match=r"pip install pycld2.*--no-filter-language"):
        count("reddit", comments(ENGLISH))


def test_the_detector_has_other_codes_for_some_languages(count):
    assert "שלום" in count("reddit", comments("שלום לכולם, מה שלומכם היום בבוקר"), "he")
    sorani = "هەموو مرۆڤ ئازاد دێنە دنیا و لە ڕووی ماف و کەرامەتەوە یەکسانن"
    assert "ئازاد" in count("reddit", comments(sorani), "ckb")


def test_several_languages_in_one_pass(save, tmp_path):
    corpus = Corpus("reddit", save(comments(ENGLISH, GERMAN)))
    write_counts(corpus, "en,de", tmp_path / "{lang}.tsv")
    for language in ("en", "de"):
        write_counts(corpus, language, tmp_path / "alone.tsv")
        assert (tmp_path / f"{language}.tsv").read_bytes() == (tmp_path / "alone.tsv").read_bytes()


def test_only_old_lines_are_forgotten(monkeypatch):
    monkeypatch.setattr(repeats, "REMEMBERED", 200)
    seen = repeats.Seen()
    for start in range(0, 5000, 10):
        new = np.arange(start, start + 10)
        recent = [-1, max(start - 100, 0)]
        assert (
            seen.add(np.concatenate([new, new, recent])).tolist()
            == [*range(10), 20][: 10 + (not start)]
        )
    assert seen.add(np.array([5, 4990])).tolist() == [0]


def test_repeats_do_not_inflate_a_word(count, small_shards):
    names = ["".join(chr(97 + int(digit)) for digit in str(n)) for n in range(500)]
    bodies = [f"{ENGLISH} in x{name}\n\nSent from my {len(name)}th gadget!" for name in names]
    text = comments(*bodies, *[ENGLISH + " zoo"] * 200, f"{ENGLISH}\n" + "buy spam " * 99)
    counts = count("reddit", text, filter_language=False)
    assert [counts[word] for word in ("gadget", "zoo", "spam", "river")] == [1, 1, 1, 502]
    assert count("reddit", text, filter_language=False, drop_repeats=False)["gadget"] == 500


@pytest.mark.parametrize(("kind", "field"), [("wikipedia", "text"), ("reddit", "body")])
def test_long_texts_that_open_alike_are_no_repeats(count, kind, field):
    opening = " ".join(f"{ENGLISH} at gate {gate}." for gate in "abcdefghijkl")
    texts = [f"{opening} It has a {thing}." for thing in ("mill", "chapel", "mill")]
    counts = count(kind, lines(*({"namespace": 0, field: text} for text in texts)))
    assert (counts["mill"], counts["chapel"]) == (1, 1)
