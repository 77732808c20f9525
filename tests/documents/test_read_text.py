"""`read_text`, and the commands that read through it."""

import gzip
import io
import random
import sys
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from build_lists import Corpus, count_corpus
from wordfreq_lite import read_text, tokenize
from wordfreq_lite.cli import main
from wordfreq_lite.files.documents import formats, reading
from wordfreq_lite.files.documents.plain import may_have_marks, without_marks

WORDS = "The café is closed. Herons fly home."


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def docx(body, start="", **parts):
    document = f'{start}<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document, **parts})


def epub(*pages, spine=None, **parts):
    """The pages are stored last first, under names that need escaping."""
    items = "".join(
        f'<item id="p{n}" href="../text/p%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in range(len(pages))
    )
    order = "".join(f'<itemref idref="p{n}"/>' for n in spine or range(len(pages)))
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="a/b.opf"/></container>',
            "a/b.opf": f"<package><title>Unsaid</title>{items}<spine>{order}</spine></package>",
            **{f"text/p {n}.xhtml": page for n, page in reversed(list(enumerate(pages)))},
            **parts,
        }
    )


def pdf(*lines):
    shown = b"".join(b"(%b) Tj 0 -14 Td " % line.encode("cp1252") for line in lines)
    stream = zlib.compress(b"BT /F 12 Tf 72 720 Td %b ET" % shown)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F"
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>> >> >> >>",
        b"<</Length %d/Filter/FlateDecode>>\nstream\n%b\nendstream" % (len(stream), stream),
    ]
    data, table = b"%PDF-1.4\n", b"xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return data + table + b"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(data)


DOCUMENTS = {
    "srt": '1\n00:00:01,000 --> 00:00:02,000\n<font color="#ffff00">The café</font> is closed.\n\n'
    "2\n00:00:03,000 --> 00:00:04,000\n[wind] Herons fly home.\n",
    "vtt": "WEBVTT\n\nNOTE unsaid\n\n00:01.000 --> 00:02.000 align:middle\n"
    "The <c.red>café</c> is closed.\nHerons fly home.\n",
    "ass": "[Script Info]\nTitle: unsaid\n[Events]\nFormat: Style, Text\n"
    "Dialogue: A,{\\i1}The café is closed.\\NHerons fly home.\n",
    "sbv": "0:00:01.000,0:00:02.000\nThe café is closed.\n\n"
    "0:00:03.000,0:00:04.000\nHerons fly home.\n",
    "ttml": '<?xml version="1.0" encoding="UTF-8"?>\n<!-- a > b -->\n'
    '<tt:tt xmlns:tt="t" xmlns:tts="s"><tt:head><tt:metadata><tt:p>unsaid</tt:p></tt:metadata>'
    '<tt:style xml:id="r" tts:ruby="text"/></tt:head><tt:body><tt:p begin="1s">The\n  ca'
    '<tt:span>fé</tt:span><tt:span style="r">unsaid</tt:span> is<tt:br/>closed.</tt:p><tt:p>'
    'Herons<tt:span tts:ruby="text">unsaid</tt:span> fly home.</tt:p></tt:body></tt:tt>',
    "html": "<!DOCTYPE html><title>Unsaid</title><style>p{margin:0}</style>"
    "<script>if (a<b) unsaid()</script><nav><a>Unsaid</a></nav><!-- unsaid --><![if x]>"
    "<h1>The <b>c</b>af&eacute;</h1><p hidden>unsaid<p>is<br>clo&shy;sed.<ul><li>"
    '<ruby>Herons<rp>(<rt>unsaid<rp>)</ruby><li style="display: none">unsaid<li>fly</ul>'
    '<img alt="unsaid">home.<a href="unsaid',
    "epub": epub(
        "<?xml version='1.0'?><html><head><title/></head><p>The café is closed.</p></html>",
        "<p>Herons&nbsp;fly home.</p>".encode("utf-16"),
        **{"text/unused.xhtml": "<p>unsaid</p>"},
    ),
    "docx": docx(
        "<w:p><w:r><w:t>The ca</w:t><w:softHyphen/></w:r><w:del><w:r><w:t>unsaid</w:t></w:r>"
        "</w:del><w:ins><w:r><w:t>fé</w:t><w:tab/><w:t>is</w:t></w:r></w:ins></w:p><w:p><w:r>"
        "<w:instrText>unsaid</w:instrText><w:ruby><w:rt><w:t>unsaid</w:t></w:rt><w:rubyBase>"
        "<w:t>closed.</w:t></w:rubyBase></w:ruby><mc:Fallback><w:p><w:t>unsaid</w:t></w:p>"
        "</mc:Fallback></w:r></w:p>",
        **{"word/footnotes.xml": "<n><w:p><w:t>Herons fly home.</w:t></w:p></n>"},
    ),
    "pdf": pdf("The café is clo-", "sed. Herons fly home."),
    "wikiextractor": '<doc id="12" url="https://x.example/?curid=12" title="A "b" > c">\n'
    "The café is closed.\n\nHerons fly home.\n</doc>\n",
    "gutenberg": "The _café is\nclosed._ Herons _fly_ home.",
}


@pytest.fixture
def save(tmp_path):
    def write(data, name="document"):
        path = tmp_path / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_every_reader_finds_only_the_words(kind, save, capsys, monkeypatch):
    path, tokens = save(DOCUMENTS[kind]), tokenize(WORDS, "en")
    assert " ".join(read_text(path, "en").split()) == WORDS
    assert read_text(save(gzip.compress(path.read_bytes()), "a.gz"), "en") == read_text(path, "en")
    assert count_corpus(Corpus("text", path), "en").counts == dict.fromkeys(tokens, 1)
    in_archive = save(zipped({"one": path.read_bytes(), "two": path.read_bytes()}), "both.zip")
    assert count_corpus(Corpus("text", in_archive), "en").counts == dict.fromkeys(tokens, 2)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert (main(["tokenize"]), main(["tokenize", str(path)])) == (0, 0)
    assert capsys.readouterr().out.split() == tokens * 2


@pytest.mark.parametrize("kind", ["srt", "ass", "ttml", "html"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_other_encodings_and_line_ends(kind, encoding, save):
    path = save(DOCUMENTS[kind].replace("\n", "\r\n").encode(encoding))
    named = encoding if encoding == "cp1252" else None
    assert " ".join(read_text(path, "en", encoding=named).split()) == WORDS


@pytest.mark.parametrize(
    ("lang", "text", "joined"),
    [
        ("en", "The com-\nmittee recom-\nmended it.\nNo.", "The committee\nrecommended\nit.\nNo."),
        ("en", "a govern- \r\n  ment, so", "a government,\r\n  so"),
        ("en", "in-\nter-\nnational law", "international\n\nlaw"),
        ("en", "a thous-\nand", "a thousand\n"),
        ("en", "a well-\nknown dog", "a well-known\ndog"),
        ("en", "a heron-\nfriendly pond", "a heron-friendly\npond"),
        ("en", "my mother-in-\nlaw is", "my mother-in-law\nis"),
        ("en", "just-\nin-time self-gov-\nernment", "just-in-time\nself-government\n"),
        ("en", "an Anglo-\nSaxon king", "an Anglo-Saxon\nking"),
        ("en", "pre-\nand postwar", "pre-\nand postwar"),
        ("en", "to-day, and to-\nday", "to-day, and to-day\n"),
        ("en", "the zorb-\nlification of", "the zorblification\nof"),
        ("en", "well\xad\nknown", "wellknown\n"),
        ("en", "page 3-\nfour -\nfive--\nsix-\n\nseven", "page 3-\nfour -\nfive--\nsix-\n\nseven"),
        ("de", "das Reiher-\nfutter, Leib-\nund Seele", "das Reiherfutter,\nLeib-\nund Seele"),
        ("ru", "прави-\nтельство кто-\nто", "правительство\nкто-то\n"),
        ("tok", "pona, po-\nna", "pona, pona\n"),
    ],
)
def test_broken_words_are_joined_and_real_hyphens_kept(lang, text, joined, save):
    assert read_text(save(text), lang) == joined


def test_a_word_is_joined_across_blocks(save, monkeypatch):
    monkeypatch.setattr(reading, "_BLOCK_CHARACTERS", 9)
    assert list(reading._unbroken(["one com-\n", "mittee\n", "two\n"])) == [
        "one com-\nmittee\n",
        "two\n",
    ]


@pytest.mark.parametrize(
    ("lang", "text", "plain"),
    [
        (
            "ja",
            "吾輩《わがはい》は｜硝子戸《ガラスど》を［＃「戸」に傍点］開けた",
            "吾輩は硝子戸を開けた",
        ),
        ("ja", "彼女（かのじょ）は東京（日本）へ", "彼女は東京（日本）へ"),
        (
            "ja",
            f"題\n{'-' * 55}\n【テキスト中に現れる記号について】\n例 1-2\n{'-' * 55}\n猫",
            "題\n\n\n\n\n猫",
        ),
        ("zh", "他读了《红楼梦》", "他读了《红楼梦》"),
        ("zh", "\ufff9猫\ufffamāo\ufffb", "猫"),
        ("en", "\x1b[1;32mgreen\x1b[0m", "green"),
        ("en", "snake_case_name and __init__", "snake_case_name and __init__"),
    ],
)
def test_readings_are_dropped_and_titles_kept(lang, text, plain, save):
    assert read_text(save(text), lang) == plain


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"-\u2010\xad\n\r _é.\ufff9", "com", "It", "</doc>"])).map("".join)
)
def test_marks_go_but_lines_and_letters_stay(text):
    plain = without_marks(text, "en")
    assert may_have_marks(text.encode(), "en") or plain == text
    assert [plain.count(mark) for mark in "\n\rmIé"] == [text.count(mark) for mark in "\n\rmIé"]


ENTITIES = '<!DOCTYPE d [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]>'
LOCK = '<encryption><CipherReference URI="text/p%200.xhtml"/></encryption>'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (docx("<w:p><w:t>&b;</w:t></w:p>", ENTITIES), "declares entities"),
        (f"{ENTITIES}<tt><p>&b;</p></tt>", "declares entities"),
        (docx("<w:p>" * 999 + "</w:p>" * 999), "nested more than"),
        (docx("<w:p><w:t>open"), "cannot be read"),
        (docx(" " * 200_000), "over the limit"),
        (epub(*["<p>" + "a " * 20_000] * 3), "over the limit"),
        ("<html>" + "<p>a\n" * 30_000, "over the limit"),
        (epub("<p>a</p>", **{"META-INF/encryption.xml": LOCK}), "locked with DRM"),
        (zipped({"mimetype": "", "word/document.xml": ""}, zipfile.ZIP_BZIP2), "not compressed"),
        (DOCUMENTS["epub"][:-40], "cut off"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "neither EPUB nor docx"),
        (DOCUMENTS["pdf"][:200], "cut off or damaged"),
        (pdf(), "OCR"),
        (r"{\rtf1\ansi heron}", "RTF"),
        ('<?xml version="1.0"?><book>heron</book>', "looks like XML"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_by_name(data, cause, save, monkeypatch):
    monkeypatch.setattr(formats, "LARGEST_MARKUP", 100_000)
    with pytest.raises(ValueError, match=f"unreadable.*{cause}"):
        read_text(save(data, "unreadable"), "en")


def test_a_page_counts_once_however_often_the_book_names_it(save):
    assert (
        read_text(save(epub("<p>One</p>", "<p>Two</p>", spine=[1, 0, 1])), "en") == "Two\n\nOne\n"
    )


def test_a_text_has_a_length_limit(save, monkeypatch):
    monkeypatch.setattr(reading, "LONGEST_TEXT", 10)
    with pytest.raises(ValueError, match="over 10 characters"):
        read_text(save(WORDS), "en")


def test_a_pdf_names_its_extra(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    with pytest.raises(ImportError, match=r"\[pdf\]"):
        read_text(save(DOCUMENTS["pdf"]), "en")


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_damaged_document_gives_text_or_names_itself(kind, save):
    chance, sound = random.Random(0), save(DOCUMENTS[kind]).read_bytes()
    for _ in range(60):
        data = bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice(b'\0\1\x7f<>&![]-"9 \n')
        try:
            assert len(read_text(save(data, "damaged"), "en", encoding="utf-8")) <= len(data)
        except ValueError as error:
            assert "damaged" in str(error).partition(": ")[0]
