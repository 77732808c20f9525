"""Subtitles: SRT, WebVTT, ASS, TTML, and OPUS text and XML."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from wordfreq_lite.files.documents.formats import CUE_TIMING, LINE_TIMING
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.markup import attribute, decode_entities, xml_paragraphs
from wordfreq_lite.files.documents.speech import is_credit, spoken_words

_RUBY = re.compile(r"<r[tp]\b[^<>]*+>[^<]*+")
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>|<\d+:[\d:.]++>|\{(?:\\|[A-Za-z]:)[^{}]*+\}|\\an\d")
_BREAK = re.compile(r"\\[Nn]|<br ?/?>", re.IGNORECASE)
_OVERRIDE = re.compile(r"\{([^{}]*+)\}")
_DRAWING = re.compile(r"\\p(\d+)")
_ASS_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
# OPUS cuts `don 't`, `l' eau`, `do n't` and `Happy- End`, but not `Leib- und Seele`.
_OPUS_CUT = re.compile(
    r"(?<=\w) (?=['’](?:s|t|m|d|n|ll|re|ve|am|clock|all)\b|n['’]t\b)|(?<=\w['’]) (?=\w)"
    r"|(?<=\w-) (?!(?:und|oder|and|or|en|of|och|og)\b)(?=\w)",
    re.IGNORECASE,
)
# The values of `tts:ruby` for a reading and the brackets around it.
_TTML_READINGS = ("text", "textContainer", "delimiter")


def split_lines(text: str) -> list[str]:
    """Lines end in LF, CRLF or CR, or in CRCRLF after a careless conversion."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.split("\n")


def subtitle_lines(text: str, log: Log) -> list[list[str]]:
    """OPUS text, and MicroDVD, MPL2 and SBV, which are plain lines but for their times."""
    lines = (LINE_TIMING.sub("", line) for line in split_lines(text) if line.strip())
    return [_speech(map(_without_tags, lines), log)]


def timed_cues(text: str, log: Log) -> list[list[str]]:
    """SRT and WebVTT."""
    lines = split_lines(text)
    is_vtt = text.lstrip().startswith("WEBVTT")
    starts = [i for i, line in enumerate(lines) if "->" in line and CUE_TIMING.match(line)]
    is_numbered = bool(starts) and " ".join(["", *lines[: starts[0]]]).rstrip()[-1:].isdigit()
    cues = []
    for start, end in pairwise([*starts, len(lines)]):
        body = lines[start + 1 : end]
        if is_vtt:
            body = list(takewhile(bool, body))
        else:
            body = list(filter(str.strip, body))
            if is_numbered and body and end < len(lines) and body[-1].strip(" \t\ufeff").isdigit():
                body.pop()
        shown = _without_tags("\n".join(line for line in body if "-->" not in line))
        cues.append([" ".join(line.split()) for line in shown.split("\n") if line.strip()])
    if is_vtt or _is_rolling(cues):
        cues = list(_new_lines(cues, log))
    return [_speech(map("\n".join, cues), log)]


def _is_rolling(cues: list[list[str]]) -> bool:
    """Do lines scroll up from cue to cue, as in automatic captions turned into SRT?"""
    scrolls = sum(bool(a and b) and a != b and a[-1] == b[0] for a, b in pairwise(cues))
    return scrolls * 4 > len(cues)


def _new_lines(cues: list[list[str]], log: Log) -> Iterator[list[str]]:
    for before, cue in pairwise([[], *cues]):
        shown = set(before)
        new = [line for line in cue if line not in shown]
        if cue and not new:
            log.skip("already shown")
        else:
            yield new


def ass_dialogue(script: str, log: Log) -> list[list[str]]:
    """One passage for each style, since a file can carry a language in each."""
    fields = _ASS_FIELDS.split(",")
    in_events = False
    styles: defaultdict[str, list[str]] = defaultdict(list)
    shown = set()
    for line in map(str.strip, split_lines(script)):
        label, _, rest = line.partition(":")
        if line.startswith("[") and line.endswith("]"):
            in_events = line.lower() == "[events]"
        elif in_events and label.lower() == "format":
            fields = [field.strip().lower() for field in rest.split(",")]
        elif in_events and label.lower() == "dialogue":
            values = rest.split(",", len(fields) - 1)
            if len(values) < len(fields):
                log.broken("a Dialogue line has too few fields")
                continue
            event = dict(zip(fields, values, strict=True))
            text = _ass_text(values[-1])
            # Outlines and shadows are made by drawing one line in several layers.
            if (drawn := (event.get("start"), event.get("end"), text)) in shown:
                log.skip("already shown")
            else:
                shown.add(drawn)
                styles[event.get("style", "")].append(text)
    return [_speech(cues, log) for cues in styles.values()]


def _ass_text(text: str) -> str:
    kept = []
    drawing = False
    # Tags and text alternate. Karaoke tags cut words, so no space is added.
    for i, part in enumerate(_OVERRIDE.split(text)):
        if i % 2 and (scales := _DRAWING.findall(part)):
            drawing = bool(scales[-1].strip("0"))
            kept.append(" ")
        elif not i % 2 and not drawing:
            kept.append(part)
    return _without_tags("".join(kept))


def ttml_cues(text: str, log: Log) -> list[list[str]]:
    readings: set[str] = set()

    def opening(name: str, attributes: dict[str, str]) -> str | None:
        # A span is a reading by its own attribute, or by a style from the file's head.
        styles = attribute(attributes, "style").split()
        if attribute(attributes, "ruby") in _TTML_READINGS or readings.intersection(styles):
            if name == "style":
                readings.add(attribute(attributes, "id"))
            return None
        return None if name == "metadata" else "\n" if name == "br" else ""

    cues = xml_paragraphs(text, "p", opening)
    lines = ((" ".join(line.split()) for line in cue.split("\n")) for cue in cues)
    return [_speech(map("\n".join, lines), log)]


def opus_sentences(text: str, log: Log) -> list[list[str]]:
    is_tokenized = False

    def opening(name: str, attributes: dict[str, str]) -> str | None:
        nonlocal is_tokenized
        is_tokenized |= name == "w"
        return None if name == "meta" else " " if name == "w" else ""

    sentences = [" ".join(sentence.split()) for sentence in xml_paragraphs(text, "s", opening)]
    if is_tokenized:
        sentences = [_OPUS_CUT.sub("", sentence) for sentence in sentences]
    return [_speech(map(_without_tags, sentences), log)]


def _without_tags(text: str) -> str:
    if "<" in text or "\\" in text or "{" in text:
        text = _TAG.sub("", _BREAK.sub("\n", _RUBY.sub("", text))).replace("\\h", " ")
    return decode_entities(text)


def _speech(cues: Iterable[str], log: Log) -> list[str]:
    texts = []
    for cue in cues:
        if is_credit(cue):
            log.skip("credit or advertisement")
        else:
            texts.append(spoken_words(cue))
    return texts
