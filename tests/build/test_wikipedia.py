import bz2
import io
import json
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from build_lists import Corpus, CorpusError, count_corpus
from build_lists.readers import cutting
from build_lists.readers.wikitext import clean_wikitext


def page(*revisions, ns=0, extra=""):
    texts = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in revisions)
    return f"<page><title>T</title><ns>{ns}</ns>{extra}{texts}</page>\n"


def dump(*pages):
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><namespaces>'
        '<namespace key="6" case="first-letter">Soubor</namespace>'
        '<namespace key="14" case="first-letter">Kategorie</namespace>'
        f"</namespaces></siteinfo>{''.join(pages)}</mediawiki>\n"
    )


@pytest.mark.parametrize(
    ("wikitext", "prose"),
    [
        ("'''Bold''' and ''italic'' l''''eau'''", "Bold and italic l'eau"),
        ("Il lit l'''Iliade'' et '''Ulysse'''", "Il lit l'Iliade et Ulysse"),
        ("'''Homère''' et l'''Iliade''\nThe ''Ark'''s crew", "Homère et l'Iliade The Ark's crew"),
        ("L{{'}}'''eau''' d'<nowiki/>''or'' ''Ark''{{'s}}", "L'eau d'or Ark's"),
        ("L<nowiki>'</nowiki>'''olive''' '''''both'''''", "L'olive both"),
        ("[[cat]]s and [[Dog (animal)|dogs]]", "cats and dogs"),
        ("a {{box|x={{inner|{{{1}}}}}|y=[[z]]}} b", "a b"),
        ("a\n{| class=x\n|-\n| cell\n{|\n| inner\n|}\nmore\n|}\nb", "a b"),
        ("a\n{{table start}}\n|-\n| align=left | cell\n|}\nb", "a b"),
        ('a<ref name="x/y">note {{cite}}</ref> b<ref name=z /> c', "a b c"),
        ("a<!-- <ref> -->b <math>x^2}}</math> <gallery>\nA.jpg\n</gallery>", "ab"),
        ("a <ref>never closed", "a never closed"),
        ("[[File:A.jpg|thumb|200px|A [[b|c]] d]] e [[Bild:B.PNG|mini|f]]", "e"),
        ("a [[Category:B|key]] [[分类:猫]] [[de:Katze]]", "a"),
        ("[[Star Trek: Voyager]] [[:Category:Cats|cats]]", "Star Trek: Voyager cats"),
        ("[https://example.com/a?b a site] at https://example.com/c", "a site] at"),
        ("one&nbsp;two<br/>three <span style='x'>fo</span>ur __NOTOC__", "one two three four"),
        ("-{zh-hans:计算机;zh-hant:電腦}-和-{干}--{H|zh-cn:甲;zh-tw:乙}-", "计算机和干"),
    ],
)
def test_wikitext(wikitext, prose):
    assert " ".join(clean_wikitext(wikitext).split()) == prose


def test_only_the_latest_revision_of_articles_counts(read):
    text = dump(
        page("old", "new [[Kategorie:Zvířata|key]] [[soubor:Kočka|náhled|cat]]"),
        page("talk", ns=1),
        page("#PŘESMĚRUJ [[T]]", extra='<redirect title="T" />'),
        "<page><ns>0</ns><revision></page>",
        page("{{" * 300),
    )
    assert read("wikipedia", text) == ("new", {"not an article": 1, "redirect": 1, "broken": 2})


def test_a_long_history_is_not_held_in_memory(read, small_shards, monkeypatch):
    monkeypatch.setattr(cutting, "LONGEST_LINE", 5000)
    assert (
        read("wikipedia", dump(page("first"), page(*["old " * 99] * 99, "new")))[0] == "first new"
    )


def test_a_dump_without_its_end_is_cut_off(read):
    with pytest.raises(CorpusError, match="cut off"):
        read("wikipedia", dump(page("text")).replace("</mediawiki>", ""))


def test_entities_are_never_expanded(read):
    with pytest.raises(CorpusError, match="entities"):
        read("wikipedia", '<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + dump(page("text")))


def test_cirrus(read):
    documents = [
        {"namespace": 0, "text": "kept", "opening_text": "no", "source_text": "{{no}}"},
        {"namespace": 4, "text": "policy"},
        {"namespace": 0, "text": "moved", "page_type": "redirect"},
    ]
    text = "".join(f'{{"index": {{"_id": "1"}}}}\n{json.dumps(d)}\n' for d in documents)
    assert read("wikipedia", text) == ("kept", {"not an article": 1, "redirect": 1})


def test_an_index_named_beside_the_dump_is_passed_over(save):
    page = "<page><ns>0</ns><revision><text>heron</text></revision></page>"
    paths = [
        save(bz2.compress(b"616:1:Egret\n"), "enwiki-multistream-index.txt.bz2"),
        save("0123abc  enwiki-multistream.xml\n", "SHA256SUMS"),
        save(f"<mediawiki>{page}</mediawiki>", "enwiki-multistream.xml"),
    ]
    assert count_corpus(Corpus("wikipedia", paths), "en").counts == {"heron": 1}
    assert count_corpus(Corpus("wikipedia", paths[0].parent), "en").counts == {"heron": 1}


def test_parquet(read):
    text = 'Prose\n|align="center" style="color:#ccc" |cell\nthumb|300px|Caption\nCatégorie:Chat'
    file = io.BytesIO()
    pq.write_table(pa.table({"title": ["no"], "text": [text]}), file)
    assert read("wikipedia", file.getvalue())[0].replace("|", "").split() == [
        "Prose",
        "cell",
        "Caption",
    ]
    with pytest.raises(CorpusError, match="cut off"):
        read("wikipedia", file.getvalue()[:-20])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_parquet_keeps_categories_without_a_prefix(read, gap):
    file = io.BytesIO()
    text = f"Life\nShe wrote (well.){gap}1950 births\nWriters from Washington, D.C.\nLiving people"
    pq.write_table(pa.table({"text": [text, "No full stop"]}), file)
    assert read("wikipedia", file.getvalue())[0] == "Life She wrote (well.) No full stop"


def test_enterprise_dumps(read, count):
    def line(namespace=0, **body):
        return json.dumps({"namespace": {"identifier": namespace}, "article_body": body}) + "\n"

    text = line(wikitext="[[One]] {{box}}", html="<p>no") + line(html="<p>two") + line(6, html="no")
    assert read("wikipedia", text) == ("One two", {"not an article": 1})
    with pytest.raises(CorpusError, match="Structured Contents"):
        count("wikipedia", '{"name": "T", "sections": []}')
