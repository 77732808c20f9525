import pytest

from build_lists import Corpus, count_corpus
from build_lists.counting import shards
from build_lists.readers import cutting
from build_lists.readers.sources import PARSERS, CorpusReader
from wordfreq_lite.files.documents.log import Log


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def write(data, name="corpus"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.fixture
def read(save):
    """Give the text that a reader finds in `data`, with single spaces, and what it skipped."""

    def read_text(kind, data, name="corpus", **options):
        corpus, log = Corpus(kind, save(data, name), **options), Log()
        texts = [
            text
            for piece in CorpusReader(corpus).pieces()
            for passage in PARSERS[kind][piece.format](piece, corpus, log)
            for text in passage
        ]
        return " ".join(" ".join(texts).split()), dict(log.skipped)

    return read_text


@pytest.fixture
def count(save):
    """Give the counts by key of the words in `data`."""

    def count_keys(kind, data, lang="en", name="corpus", **options):
        return count_corpus(Corpus(kind, save(data, name), **options), lang).counts

    return count_keys


@pytest.fixture
def small_shards(monkeypatch):
    """Cut a few kilobytes as finely as gigabytes are cut."""
    monkeypatch.setattr(cutting, "BLOCK_BYTES", 2000)
    monkeypatch.setattr(shards, "FIRST_SHARD_BYTES", 4000)
    monkeypatch.setattr(shards, "LARGEST_SHARD_BYTES", 8000)
