"""Reddit comments and submissions, as in the Pushshift and Arctic Shift dumps."""

import re
from collections.abc import Iterator

import msgspec

from build_lists.corpus import Corpus
from build_lists.readers.addresses import without_addresses
from build_lists.readers.records import Piece, json_records
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.markup import decode_entities

_DELETED = re.compile(
    r"\s*\\?\[ ?(?:(?:deleted|removed)(?: by (?:user|moderator))? ?\\?\]\s*\Z|removed by reddit\b)",
    re.IGNORECASE,
)
# Redact overwrites a post with random words, and signs it.
_REDACTED = re.compile(r"(?:mass (?:deleted|edited)|anonymized)[a-z /]{0,40} with \[?redact", re.I)

# A fence starts a line. Tildes that nothing closes are more often a flourish than code.
_FENCED_CODE = re.compile(
    r"^ {0,3}(?:```++[^`\n]*+$.*?(?:```++ *+$|\Z)|~~~++[^~\n]*+$.*?^ {0,3}~~~++)",
    re.DOTALL | re.MULTILINE,
)
# Four spaces start code after a blank line, unless they indent an item of a list.
_INDENTED_CODE = re.compile(r"(?:\A|\n *\n)(?:(?: {4}|\t)(?! *+(?:[*+-]|\d+\.) ).*\n?)+")
_INLINE_CODE = re.compile(r"(?<![\w`])(?:```[^`]++```|``?+[^`\n]++``?)")
# `>!text!<` is a spoiler.
_QUOTATION = re.compile(r"^ {0,3}>(?!!).*", re.MULTILINE)
_LINK_TARGET = re.compile(r"\] ?\((?:[a-z]+:|[/#]|www\.)(?:\\.|[^()\n]|\([^()\n]*+\))*+\)")
_MEDIA = re.compile(r"!\[(?:gif|img)\]\([^()]*+\)")
_NAME = re.compile(r"[ur]/(?<!\w..)[A-Za-z0-9_+\\-]+(?:/[!-~]*)?")
_PASTED_HTML = re.compile(r"</?(?:p|a|b|i|br|div|span|img|strong|h\d)(?: [^<>]*+|/)?>")
_EMPHASIS = re.compile(r"_(?:(?<!\w_)_*+|(?<!__)_*+(?!\w))")


class _Post(msgspec.Struct, gc=False):
    body: str | None = None
    title: str | None = None
    selftext: str | None = None
    author: str | None = None
    distinguished: str | None = None
    score: float | str | None = None


def reddit_posts(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    min_score = 1 if corpus.min_score is None else corpus.min_score
    texts = []
    for post in json_records(piece, log, _Post):
        text = post.title if post.body is None else post.body
        if text is None:
            log.broken("a record has neither `body` nor `title`")
        elif _is_deleted(text):
            log.skip("deleted")
        elif _is_automatic(post, text):
            log.skip("bot or moderator")
        elif _scores_below(post.score, min_score):
            log.skip("low score")
        else:
            if post.selftext and not _is_deleted(post.selftext):
                text = f"{text}\n\n{post.selftext}"
            texts.append(clean_markdown(text))
    yield texts


def _is_deleted(text: str) -> bool:
    return bool(_DELETED.match(text) or ("edact" in text and _REDACTED.search(text)))


def _is_automatic(post: _Post, text: str) -> bool:
    name = (post.author or "").lower().rstrip("0123456789_-")
    return (
        name.endswith(("bot", "automoderator"))
        or post.distinguished == "moderator"
        or "I am a bot" in text
    )


def _scores_below(score: float | str | None, least: int) -> bool:
    try:
        return score is not None and float(score) < least
    except ValueError:
        return False


def clean_markdown(text: str) -> str:
    """The writer's own words. Each test spares most comments a regular expression."""
    if "&" in text:
        text = text.replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&")
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    if "`" in text or "~" in text:
        text = _FENCED_CODE.sub("\n", text)
    if "    " in text or "\t" in text:
        text = _INDENTED_CODE.sub("\n", text)
    if "`" in text:
        text = _INLINE_CODE.sub(" ", text)
    if ">" in text:
        text = _PASTED_HTML.sub(" ", _QUOTATION.sub("", text))
    if "]" in text:
        text = _LINK_TARGET.sub("]", _MEDIA.sub(" ", text))
    text = without_addresses(text)
    if "/" in text:
        text = _NAME.sub(" ", text)
    if "_" in text:
        text = _EMPHASIS.sub("", text.replace("\\_", "_"))
    return decode_entities(text)
