"""The words of a document: subtitles, HTML, EPUB, docx, PDF or plain text."""

from wordfreq_lite.files.documents.reading import read_text

__all__ = ["read_text"]
