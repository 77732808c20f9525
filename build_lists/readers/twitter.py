"""Tweets: API v1.1 and v2, a user's archive, and plain lines."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from build_lists.corpus import Corpus
from build_lists.readers.addresses import without_addresses
from build_lists.readers.records import Piece, Versioned, filled_lines, json_records, piece_text
from build_lists.readers.text import field_values
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.markup import decode_entities

_NOTICES = frozenset(
    (
        *("delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "disconnect"),
        *("warning", "errors", "meta"),
    )
)
_ID = re.compile(r"^\d+\t")
_HANDLE = re.compile(r"[@＠][A-Za-z0-9_]+")
_CUT_LINK = re.compile(r"\bh(?:t(?:t(?:ps?(?::/?)?)?)?)?…")
_CUT_WORD = re.compile(r"\w{0,30}(?:…|\.\.\.)\s*$")
# An archive also holds deleted posts, direct messages, likes, recordings, and a site to show them.
_ARCHIVE_TWEETS = re.compile(
    r"(?:^|/)(?:(?!deleted)[^/]*tweets?(?:-part\d+)?|tweets/\d{4}_\d\d)\.js$"
)
_ARCHIVE_EXTRAS = re.compile(
    r"(?:^|/)assets/(?:js|images|fonts)/|_media/\d+-[^/]*$|\.(?:html|css|ts|m3u8)$"
)


def holds_tweets(name: str) -> bool:
    if name.endswith(".js"):
        return bool(_ARCHIVE_TWEETS.search(name))
    return not _ARCHIVE_EXTRAS.search(name)


def tweet_lines(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    yield _own_words((_ID.sub("", line) for line in filled_lines(piece_text(piece, log))), log)


def tweet_fields(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    for texts in field_values(piece, corpus, log):
        # twarc's CSV writes a line break as a backslash and `n`.
        yield _own_words((text.replace("\\n", "\n") for text in texts), log)


def tweet_objects(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    if corpus.field:
        yield from tweet_fields(piece, corpus, log)
        return
    texts: list[str] = []
    for record in json_records(piece, log):
        # `includes` and `quoted_status` hold other people's tweets.
        found = record.get("data", record.get("statuses", record.get("tweet", record)))
        for tweet in found if isinstance(found, list) else [found]:
            try:
                texts += _read_tweet(tweet, log)
            except AttributeError, TypeError, LookupError:
                log.broken("a record is not a tweet: it has no `text` or `full_text`")
    yield texts


def _read_tweet(tweet: Any, log: Log) -> list[str]:
    # API v2 says `post` or `tweet`, whichever the request did.
    references = tweet.get("referenced_tweets") or tweet.get("referenced_posts") or ()
    if tweet.get("retweeted_status") or any(r.get("type") == "retweeted" for r in references):
        log.skip("retweet")
        return []
    text = (
        (tweet.get("note_tweet") or tweet.get("note_post") or {}).get("text")
        or (tweet.get("noteTweet") or {}).get("core", {}).get("text")
        or (tweet.get("extended_tweet") or {}).get("full_text")
        or tweet.get("full_text")
        or tweet.get("original_text")
    )
    is_cut = not text and tweet.get("truncated") is True
    if not text and "text" not in tweet and not _NOTICES.isdisjoint(tweet):
        log.skip("notice")
        return []
    texts = _own_words([text or tweet["text"]], log)
    if texts and is_cut:
        texts = [_CUT_WORD.sub("", texts[0].rstrip())]
    history = tweet.get("edit_history_tweet_ids") or tweet.get("edit_history_post_ids")
    if texts and history:
        versioned = Versioned(texts[0])
        versioned.identity = str(history[0])
        return [versioned]
    return texts


def _own_words(tweets: Iterable[str], log: Log) -> list[str]:
    texts = []
    for text in tweets:
        if text.startswith("RT @"):
            log.skip("retweet")
            continue
        # A comment may stand before a retweet made by hand.
        text = _HANDLE.sub(" ", without_addresses(text.partition(" RT @")[0]))
        texts.append(decode_entities(_CUT_LINK.sub(" ", text) if "…" in text else text))
    return texts
