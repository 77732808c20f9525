"""One table, saved in all the usual ways, through everything that reads tables."""

import csv
import gzip
import io
import json
import zipfile

import pytest

from build_lists import Corpus, count_corpus
from build_lists.recipes.published import tally_of
from build_lists.recipes.recipe import read_recipe
from wordfreq_lite import annotate_table
from wordfreq_lite.tables.word_files import read_word_file
from wordfreq_lite.vectors import Vectors
from wordfreq_lite.vectors.edges import read_edges
from wordfreq_lite.vectors.testsets import read_pairs

COUNTS = {"the": 900, "café": 40, "heron": 12}
COUNT_ROWS = [["word", "count"], *COUNTS.items()]
PAIR_ROWS = [["word1", "word2", "score"], *([word, "cat", n] for word, n in COUNTS.items())]


def written(rows, end="\n", **style):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **style).writerows(rows)
    return text.getvalue().replace("\n", end)


def zipped(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("table.csv", text)
        archive.writestr("__MACOSX/._table.csv", "junk")
    return data.getvalue()


SAVINGS = {
    "clean": written,
    "semicolons": lambda rows: written(rows, delimiter=";"),
    "tabs": lambda rows: written(rows, delimiter="\t"),
    "bars": lambda rows: written(rows, delimiter="|"),
    "spaces after commas": lambda rows: written(rows).replace(",", ", "),
    "CRLF": lambda rows: written(rows, "\r\n"),
    "CR": lambda rows: written(rows, "\r"),
    "no last line end": lambda rows: written(rows).rstrip(),
    "all quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "capitals": lambda rows: written([[name.upper() for name in rows[0]], *rows[1:]]),
    "a title": lambda rows: "Birds of 2024\n\n" + written(rows),
    "a padded title": lambda rows: written([["Birds"] + [""] * (len(rows[0]) - 1), *rows]),
    "a comment": lambda rows: "# made by me, for you\n" + written(rows),
    "Excel's hint": lambda rows: "sep=;\n" + written(rows, delimiter=";"),
    "empty lines": lambda rows: "\n" + written(rows, "\n\n"),
    "empty rows": lambda rows: written(rows, "\n,\n"),
    "an empty last column": lambda rows: written(rows, ",\n"),
    "an empty first column": lambda rows: written([["", *row] for row in rows]),
    "a byte-order mark": lambda rows: written(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: written(rows, "\r\n", delimiter="\t").encode("utf-16"),
    "cp1252": lambda rows: written(rows).encode("cp1252"),
    "gzip": lambda rows: gzip.compress(written(rows).encode()),
    "zip": lambda rows: zipped(written(rows)),
}


def by_annotate(path):
    annotate_table(path, out := io.BytesIO(), "en", as_json=True)
    rows = [{key.lower(): cell for key, cell in row.items()} for row in json.loads(out.getvalue())]
    return {row["word"].strip(): int(row["count"]) for row in rows if row["status"] == "listed"}


def by_recipe(path):
    path.with_name("r.toml").write_text(f'[sources.a]\nlanguage = "en"\npath = "{path.name}"')
    tables = read_recipe(path.with_name("r.toml")).tables
    return tally_of(tables, {tables[0]: path}).counts


def by_vectors(path):
    vectors = Vectors.load(path, encoding=None)
    return dict(zip(vectors.words, vectors.matrix[:, 0].tolist(), strict=True))


def by_text_field(path):
    return list(count_corpus(Corpus("text", path, field="word"), "en").counts)


READERS = {
    "annotate": (COUNT_ROWS, by_annotate),
    "word file": (COUNT_ROWS, lambda path: read_word_file(path, "en")),
    "make": (COUNT_ROWS, lambda path: count_corpus(Corpus("counts", path), "en").counts),
    "recipe": (COUNT_ROWS, by_recipe),
    "text field": (COUNT_ROWS, by_text_field),
    "vectors": ([["word", "x"], *COUNTS.items()], by_vectors),
    "edges": (PAIR_ROWS, lambda path: {word: n for word, _, n in read_edges(path)}),
    "rated pairs": (PAIR_ROWS, lambda path: {word: n for word, _, n in read_pairs(path)}),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("reader", READERS)
def test_every_reader_gives_the_clean_result(reader, saving, tmp_path):
    rows, read = READERS[reader]
    data = SAVINGS[saving](rows)
    (path := tmp_path / "table.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    if saving == "cp1252" and reader in ("vectors", "edges", "rated pairs"):
        # These files have no language to go by.
        with pytest.raises(ValueError, match="save it as UTF-8"):
            read(path)
        return
    found = read(path)
    assert found == COUNTS if isinstance(found, dict) else sorted(found) == sorted(COUNTS)
