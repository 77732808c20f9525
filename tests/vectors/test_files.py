import gzip
import mmap
import pickle
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from wordfreq_lite.vectors import Vectors, trim

NAMES = ["v.wfv", "v.bin", "v.txt", "v.vec", "v.glove", "v.csv", "v.tsv"]
AWKWARD = ["#", '"', ",", "=1+1", "'=x", "-", "12", "nan", "a\xa0b", "\u2028", "猫", "word", "a;b"]


def assert_same(found, words, matrix):
    assert list(found.words) == list(words)
    np.testing.assert_array_equal(found.matrix, np.asarray(matrix, np.float32))


@pytest.mark.parametrize("compression", ["", ".gz", ".bz2", ".xz"])
@pytest.mark.parametrize("name", NAMES)
def test_round_trip(tmp_path, random_vectors, name, compression):
    vectors = random_vectors(AWKWARD)
    vectors.save(path := tmp_path / (name + compression))
    assert_same(Vectors.load(path), AWKWARD, vectors.matrix)
    assert_same(Vectors.load(path, limit=3), AWKWARD[:3], vectors.matrix[:3])


@pytest.mark.parametrize("name", NAMES)
def test_round_trip_of_many_blocks(tmp_path, random_vectors, name):
    vectors = random_vectors(9000, 40)
    vectors.save(tmp_path / name)
    assert_same(Vectors.load(tmp_path / name), vectors.words, vectors.matrix)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    words=st.lists(
        st.text(
            st.characters(exclude_categories=["Cs", "Cc", "Cf"], exclude_characters=" "), min_size=1
        ),
        min_size=1,
        max_size=4,
        unique=True,
    ),
    matrix=arrays(np.float32, (4, 3), elements=st.floats(-(2.0**40), 2.0**40, width=32)),
    name=st.sampled_from(NAMES),
)
def test_any_words_and_numbers_come_back(tmp_path_factory, words, matrix, name):
    path = tmp_path_factory.mktemp("any") / name
    Vectors(words, matrix[: len(words)]).save(path)
    assert_same(Vectors.load(path), words, matrix[: len(words)])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.vec", "2 2\ncat 0.5 1 \ndog -2 3e0 \n"),
        ("v.txt", "\ufeff2 2\r\ncat 0.5 1\r\n\r\ndog\t-2\t3"),
        ("v.txt", "cat 0.5 1\rdog  -2 3\r"),
        ("v.bin", "2 2\ncat 0.5 1\ndog -2 3\n"),
        ("v", b"2 2\ncat " + struct.pack("<2f", 0.5, 1) + b"dog " + struct.pack("<2f", -2, 3)),
        ("v.csv", "cat,0.5,1\ndog,-2,3\n"),
        ("v.csv", ",0,1\ncat,0.5,1\ndog,-2,3\n"),
        ("v.csv", ",word,0,1\n0,cat,0.5,1\n1,dog,-2,3\n"),
        ("v.csv", "x,y,Word\n0.5,1,cat\n-2,3,dog\n"),
        ("v.csv", ",cat,0.5,1\n,dog,-2,3\n"),
        ("v.csv", "word,id,a,b\ncat,7,0.5,1\ndog,8,-2,3\n"),
        ("v.csv", "index,word,a,b,Count\n0,cat,0.5,1,90\n1,dog,-2,3,80"),
        ("v.csv", "index,0,1\ncat,0.5,1\ndog,-2,3\n"),
        ("v.csv", 'word,embedding\ncat,"[0.5, 1]"\ndog,[-2.  3.]\n'),
        ("V.CSV", 'My vectors;;\n;;\nWort;x;y\n"cat";0,5;1\n;;\ndog;-2;3\n'),
    ],
)
def test_files_as_they_are_saved(write, name, content):
    assert_same(Vectors.load(write(name, content)), ["cat", "dog"], [[0.5, 1], [-2, 3]])


def test_glove_words_with_spaces(write):
    vectors = Vectors.load(write("v.txt", "the 1 2\n. . . 3 4\nat a@b.org 5 6\n"))
    assert_same(vectors, ["the", ". . .", "at a@b.org"], [[1, 2], [3, 4], [5, 6]])


def test_zip_of_one_file(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "v.vec.zip", "w") as archive:
        archive.writestr("v.vec", "1 2\ncat 1 2\n")
    assert_same(Vectors.load(path), ["cat"], [[1, 2]])
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("other.vec", "")
    with pytest.raises(ValueError, match="holds other files"):
        Vectors.load(path)


def test_repeated_word_keeps_its_first_vector(write, caplog):
    vectors = Vectors.load(write("v.txt", "3 2\ncat 1 2\ncat 3 4\ndog 5 6\n"))
    assert_same(vectors, ["cat", "dog"], [[1, 2], [5, 6]])
    assert "'cat'" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", "", "holds no vectors"),
        ("v.txt", "3 2\ncat 1 2\ndog 3 4\n", "cut off after line 3: it has 2 of 3"),
        ("v.txt", "1 2\ncat 1 2\ndog 3 4\n", "line 3: more words"),
        ("v.txt", "2 2\ncat 1\ndog 3 4\n", "line 2: 'cat' has 1 numbers, not 2"),
        ("v.txt", "2 2\ncat\ndog 3 4\n", "line 2: 'cat' has 0 numbers"),
        ("v.txt", "cat 1 2\n\ndog 3 4 5\n", "line 3: 'dog' has 3 numbers"),
        ("v.txt", "cat 1 2\ndog\nant 1 2\n", "line 2: 'dog' has 0 numbers"),
        ("v.txt", "cat 1 2\ndog nan 4\n", "line 2: the vector of 'dog' holds NaN"),
        ("v.txt", "cat 1 2\ndog 1e99 4\n", "line 2: the vector of 'dog'"),
        ("v.txt", "cat 1 2\ndog 3 4x\n", "line 2: '4x' is not a number"),
        ("v.txt", "cat" + " 0.1234" * 60 + "\ndog" + " 0.1234" * 59 + " 0.12", "line 2: cut off"),
        ("v.txt", b"cat 1 2\ncaf\xe9 3 4\n", "line 2 is not UTF-8"),
        ("v.txt", "1 99999999\ncat 1\n", "65,536 dimensions"),
        ("v.txt", "999999999999999 2\ncat 1 2\n", "cut off"),
        ("v.csv", "Wort,0,1,2\ncat,1,0,3\ndog,1,2,3\n", "line 1 may be a header"),
        ("v.csv", "cat,1,2\ndog,,4\n", "line 2: column 2 is empty"),
        ("v.csv", "cat\ndog,3,4\nant,5,6\n", "line [12]"),
        ("v.csv", "cat,nan,nan\ndog,3,4\n", "line 1: the vector of 'cat'"),
        ("v.bin", b"1 1\ncat " + struct.pack("<f", np.nan), "word 1 of 1: the vector of 'cat'"),
        ("v.bin", b"1 1\ncat \0\0\0\0dog \0\0\0\0", "byte 12: more data"),
        ("v.tsv", "0.1\t0.2\t0.3\n-1\t0.5\t0.6\n", "has only numbers"),
        ("v.txt", "0.1 0.2 0.3\n-1 0.5 0.6\n", "has only numbers"),
        ("v.npy", b"\x93NUMPY\x01\0", "is a NumPy array"),
        ("v.bin", struct.pack("<8i", 10, 5, 5, 5, 5, 1, 2, 2), "is a fastText model"),
        ("mini.h5", b"\x89HDF\r\n\x1a\n\0\0", "is an HDF5 file"),
        ("v.bin", b"1 1\n" + b"x" * 70_000, "the word is over 65,536 bytes"),
        ("v.kv", pickle.dumps([]), "is a pickle"),
        ("v.txt.gz", gzip.compress(b"cat 1 2\n" * 99)[:-9], "cut off"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_file_is_named_with_its_place(write, name, content, message):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        Vectors.load(write(name, content))


@pytest.mark.parametrize("name", ["v.bin", "v.wfv", "v.txt.gz", "v.wfv.xz"])
def test_every_cut_is_noticed(tmp_path, write, random_vectors, name):
    random_vectors(["cat", "dog", "bee"], 3).save(tmp_path / name)
    whole = (tmp_path / name).read_bytes()
    for size in range(len(whole) - 1):
        for read in (Vectors.load, trim):
            with pytest.raises(ValueError, match=name):
                read(write(name, whole[:size]))


@pytest.mark.parametrize(
    ("name", "cell"), [("v.txt", " {:.5g}"), ("v.txt", " {:.4f}"), ("v.csv", ",{:.6e}")]
)
def test_a_cut_inside_the_last_number_is_noticed(write, random_vectors, name, cell):
    matrix = random_vectors(20).matrix.copy()
    matrix[-1, -1] = 0.060007
    text = "\n".join(f"w{at}" + "".join(map(cell.format, row)) for at, row in enumerate(matrix))
    assert Vectors.load(write(name, text)).matrix[-1, -1] == pytest.approx(0.06, abs=1e-4)
    for lost in range(1, 5):
        with pytest.raises(ValueError, match="line 20"):
            Vectors.load(write(name, text[:-lost]))


@pytest.mark.parametrize("numbers", [b"1 2\n", struct.pack("<2f", 1, 2)])
def test_another_encoding_can_be_named(write, numbers):
    path = write("v", b"1 2\ncaf\xe9 " + numbers)
    with pytest.raises(ValueError, match="--encoding"):
        Vectors.load(path)
    assert_same(Vectors.load(path, encoding="cp1252"), ["café"], [[1, 2]])
    assert trim(path, encoding="cp1252").words == ("café",)


def test_own_format_is_mapped_and_keeps_language(tmp_path):
    Vectors(["new york", "a\nb"], [[1, 2], [3, 4]], lang="de").save(tmp_path / "v.wfv")
    vectors = Vectors.load(tmp_path / "v.wfv")
    owner = vectors.matrix
    while isinstance(owner, np.ndarray):
        owner = owner.base
    assert isinstance(owner, mmap.mmap)
    assert (vectors.lang, vectors.words) == ("de", ("new york", "a\nb"))


def test_nan_in_a_mapped_file_never_reaches_an_answer(tmp_path, write, tiny):
    tiny.save(tmp_path / "v.wfv")
    damaged = (tmp_path / "v.wfv").read_bytes()[:-4] + struct.pack("<f", np.nan)
    vectors = Vectors.load(write("bad.wfv", damaged))
    for ask in (lambda: vectors.nearest("cat"), lambda: vectors["kitten"]):
        with pytest.raises(ValueError, match="word 14: the vector of 'kitten'"):
            ask()


def test_failed_save_leaves_the_old_file(tmp_path, write):
    path = write("v.txt", "old")
    with pytest.raises(ValueError, match="'new york'"):
        Vectors(["new york"], [[1, 2]]).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_csv_words_are_not_formulas(tmp_path):
    Vectors(["=1+1"], [[1, 2]]).save(tmp_path / "v.csv")
    assert (tmp_path / "v.csv").read_text() == "word,d1,d2\n'=1+1,1,2\n"


@pytest.mark.parametrize(
    ("words", "matrix"),
    [(["a"], [[1], [2]]), (["a", "a"], [[1], [2]]), (["a"], [[np.inf]]), ([], np.empty((0, 2)))],
)
def test_bad_arrays_are_refused(words, matrix):
    with pytest.raises(ValueError):
        Vectors(words, matrix)


@pytest.mark.parametrize("name", ["1.0.0.wfv", "1.0.0.wfv.gz"])
def test_file_stored_by_the_first_release_opens_whole(name):
    vectors = Vectors.load(Path(__file__).parent / "stored" / name)
    words = ["straße", "Maße", "new york", "a\nb", "猫", "της", '"', "##_hours"]
    assert_same(vectors, words, np.arange(24).reshape(8, 3) / 7 - 1)
    assert (vectors.lang, vectors.lookup("STRASSE").sources) == ("de", ("straße",))


@pytest.mark.parametrize(("letter", "size"), [("я", 97), ("猫", 98), ("猫", 58)])
@pytest.mark.parametrize("numbers", [b" 1 2\n", b" " + struct.pack("<2f", 1, 2) + b"\n"])
def test_word2vec_cuts_a_long_word_inside_a_letter(write, letter, size, numbers):
    cut = (letter * 60).encode()[:size]
    vectors = Vectors.load(write("v", b"2 2\n" + cut + numbers + b"dog" + numbers))
    assert_same(vectors, [cut.decode(errors="ignore"), "dog"], [[1, 2]] * 2)
    with pytest.raises(ValueError, match="is not UTF-8"):
        Vectors.load(write("v", b"1 2\n" + cut + b"x" + numbers))


@pytest.mark.parametrize("dimensions", [1, 3, 65_536])
def test_binary_numbers_may_look_like_spaces_and_line_ends(write, dimensions):
    row = (b" \n \n\n\n  " * dimensions)[: 4 * dimensions]
    words = [f"w{at}" for at in range(9000 if dimensions < 9 else 9)]
    rows = b"".join(b"%b %b" % (word.encode(), row) for word in [*words, "w1"])
    path = write("v.bin", b"%d %d\n%b" % (len(words) + 1, dimensions, rows))
    vectors = Vectors.load(path, format="word2vec-binary")
    assert_same(vectors, words, [np.frombuffer(row, "<f4")] * len(words))
