"""From a whole document, in any format, to its passages."""

from collections.abc import Callable

from wordfreq_lite.files.documents import subtitles
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.markup import html_paragraphs
from wordfreq_lite.files.documents.packages import package_paragraphs
from wordfreq_lite.files.documents.plain import without_colours

#: Each gives passages: lists of subtitles that follow on from each other.
SUBTITLES: dict[str, Callable[[str, Log], list[list[str]]]] = {
    "cues": subtitles.timed_cues,
    "ass": subtitles.ass_dialogue,
    "ttml": subtitles.ttml_cues,
    "opus": subtitles.opus_sentences,
    "timed lines": subtitles.subtitle_lines,
}
BINARY = ("package", "pdf")
DOCUMENTS = (*SUBTITLES, "html", *BINARY)


def passages(form: str, content: str | bytes, log: Log) -> list[list[str]]:
    """The subtitles or paragraphs of a document, given as bytes if `form` is in `BINARY`.

    Raises ValueError if it cannot be read.
    """
    if isinstance(content, str):
        content = without_colours(content)
        return [html_paragraphs(content)] if form == "html" else SUBTITLES[form](content, log)
    if form == "package":
        return [package_paragraphs(content)]
    from wordfreq_lite.files.documents.pdf import pdf_text

    return [[pdf_text(content)]]
