import io
import json
import re
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table

from wordfreq_lite import annotate_table
from wordfreq_lite.cli import main

SHEET = "xl/worksheets/sheet2.xml"


@pytest.fixture
def path(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Items")
    rows = [["Study"], [], ["Word", "rt"], ["cat", 5], [None, "=B4*2"], [True], [1000], ["zzqx"]]
    for row in [*rows, ["#N/A"], ["=dog"]]:
        sheet.append(row)
    sheet["A10"].data_type = "s"
    sheet.merge_cells("A1:H1")
    sheet["A3"].font = Font(bold=True)
    sheet["C4"].number_format = "yyyy-mm-dd"
    sheet["G4"].fill = PatternFill("solid", fgColor="FFFF00")
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 4, 2, 5))
    sheet.add_chart(chart)
    book.save(tmp_path / "in.xlsx")
    rewrite(tmp_path / "in.xlsx", lambda xml: re.sub(r"</f><v ?(/>|></v>)", "</f><v>10</v>", xml))
    return tmp_path / "in.xlsx"


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, change, **more):
    found = parts(path) | more
    found[SHEET] = change(found[SHEET].decode()).encode()
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in found.items():
            archive.writestr(name, data)


def with_prefix(xml):
    return re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace('xmlns="', 'xmlns:x="')


@pytest.mark.parametrize(
    "change",
    [
        str,
        with_prefix,
        lambda xml: xml.replace("<row ", '<row spans="1:2" ').replace("</c>", "</c>\n"),
        lambda xml: re.sub(r' r="(A\d+|[4-9])"', "", xml),
    ],
)
def test_only_the_new_cells_change(path, change):
    rewrite(path, change)
    out = path.with_name("out.xlsx")
    annotate_table(path, out, "en")
    assert {**parts(out), SHEET: b""} == {**parts(path), SHEET: b""}
    sheet = openpyxl.load_workbook(out, data_only=True)["Items"]
    assert list(sheet.iter_rows(min_row=3, max_col=5, values_only=True)) == [
        ("Word", "rt", "zipf", "rank", "status"),
        ("cat", 5, 5, 20, "listed"),
        (None, 10, None, None, None),
        (True, None, 3.5, 39, "listed"),
        (1000, None, 5.2, 13, "listed"),
        ("zzqx", None, None, None, "unknown"),
        ("#N/A", None, None, None, None),
        ("=dog", None, 5, None, "estimated"),
    ]
    assert sheet["C3"].font.bold
    assert sheet["G4"].fill.fgColor.rgb.endswith("FFFF00")
    formulas = openpyxl.load_workbook(out)["Items"]
    assert (formulas["B5"].value, formulas["A10"].data_type) == ("=B4*2", "s")


def test_new_columns_pass_unnamed_and_merged_cells(path):
    rewrite(path, lambda xml: xml.replace('ref="A1:H1"', 'ref="B8:I8"'))
    annotate_table(path, path, "en")
    book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True)
    assert list(book["Items"].values)[2][9:] == ("zipf", "rank", "status")


def test_a_workbook_is_printed_as_text(path):
    annotate_table(path, out := io.BytesIO(), "en", sheet="items")
    lines = out.getvalue().decode().splitlines()
    assert lines[:2] == ["Word\trt\tzipf\trank\tstatus", "cat\t5\t5.00\t20\tlisted"]
    assert lines[-2:] == ["#N/A\t\t\t\t", "'=dog\t\t5.00\t\testimated"]


def test_text_stays_text_in_a_new_workbook(tmp_path):
    annotate_table(io.BytesIO(b"word,=n,id\n1000,=1+1,12\ncat,007,"), tmp_path / "o.xlsx", "en")
    sheet = openpyxl.load_workbook(tmp_path / "o.xlsx").active
    assert [row[:4] for row in sheet.values][1:] == [
        ("1000", "=1+1", 12, 5.2),
        ("cat", "007", None, 5),
    ]
    assert sheet["B1"].data_type == sheet["B2"].data_type == "s"


def test_words_may_be_formulas_with_results(path):
    rewrite(path, lambda xml: xml.replace("<v>10</v>", "<v>1000</v>"))
    annotate_table(path, path, "en", column="rt")
    assert openpyxl.load_workbook(path)["Items"]["C5"].value == 5.2
    rewrite(path, lambda xml: xml.replace("</f><v>1000</v>", "</f><v/>"))
    with pytest.raises(ValueError, match="row 5 is a formula with no stored result"):
        annotate_table(path, path, "en", column="rt")


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("o.xlsx", {"column": "x"}, "'Notes' in sheet 'Sheet'; 'Word', 'rt' in sheet 'Items'"),
        ("o.xlsx", {"sheet": "x"}, "the sheets are: 'Sheet', 'Items'"),
        ("o.xls", {}, "cannot write"),
        ("o.xlsm", {}, "same ending"),
    ],
)
def test_mistakes(path, out, options, message):
    with pytest.raises(ValueError, match=message):
        annotate_table(path, path.with_name(out), "en", **options)
    assert list(path.parent.iterdir()) == [path]


def test_a_signed_workbook_is_refused(path):
    rewrite(path, str, **{"_xmlsignatures/sig1.xml": b"<a/>"})
    with pytest.raises(ValueError, match="signed"):
        annotate_table(path, path, "en")


def test_decimal_commas_become_numbers(tmp_path):
    annotate_table(io.BytesIO(b"word;rt;item\ncat;0,5;1.1\n"), tmp_path / "o.xlsx", "en")
    assert list(openpyxl.load_workbook(tmp_path / "o.xlsx").active.values)[1][1:4] == (
        0.5,
        "1.1",
        5,
    )


def test_a_list_of_words_needs_no_header(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "cat", "the"
    book.save(path := tmp_path / "list.xlsx")
    annotate_table(path, out := io.BytesIO(), "en")
    assert out.getvalue().startswith(b"word\tzipf\trank\tstatus\ncat\t5.00\t20\tlisted\nthe\t")
    annotate_table(path, path, "en")
    rows = list(openpyxl.load_workbook(path).active.values)
    assert rows == [("cat", 5, 20, "listed"), ("the", 7.7, 1, "listed")]


def saved(tmp_path, *sheets, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(path := tmp_path / "book.xlsx")
    return path


ITEMS = [["word", "rt"], ["cat", 5], ["the", 6]]


def test_an_excel_table_grows_and_its_totals_are_no_word(tmp_path):
    def as_table(sheet):
        sheet.add_table(Table(displayName="Items", ref="A1:B4", totalsRowCount=1))
        sheet.tables["Items"].autoFilter = AutoFilter("A1:B3")
        sheet["H2"] = "a note"

    path = saved(tmp_path, ("A", [*ITEMS, ["Total", 11], [], ["dog"]]), change=as_table)
    annotate_table(path, path, "en", add="length")
    sheet = openpyxl.load_workbook(path)["A"]
    table, rows = sheet.tables["Items"], list(sheet.values)
    assert (table.ref, table.autoFilter.ref) == ("A1:F4", "A1:F3")
    assert [(c.id, c.name) for c in table.tableColumns] == list(enumerate(rows[0][:6], 1))
    assert rows[1] == ("cat", 5, 5, 20, "listed", 3, None, "a note")
    assert [row[2:5] for row in rows[3:]] == [(None, None, None)] * 3
    with pytest.raises(ValueError, match="no room beside the table"):
        annotate_table(path, path, "en")


def test_a_filter_grows(tmp_path):
    def with_filter(sheet):
        sheet.auto_filter.ref = "A1:B3"

    path = saved(tmp_path, ("Ann's", ITEMS), ("B", ITEMS), change=with_filter)
    annotate_table(path, path, "en")
    assert [sheet.auto_filter.ref for sheet in openpyxl.load_workbook(path)] == ["A1:E3", "A1:B3"]
    assert re.findall(rb"!\$A\$1:\$(.)\$3", parts(path)["xl/workbook.xml"]) == [b"E", b"B"]


def test_several_sheets_are_annotated_and_named(tmp_path, capsys):
    path = saved(tmp_path, ("A", ITEMS), ("Notes", [["a", "b"]]), ("B", ITEMS), ("C", ITEMS))
    out = tmp_path / "out.xlsx"
    assert main(["annotate", str(path), "--sheet", "a", "--sheet", "C", "--out", str(out)]) == 0
    said = capsys.readouterr().err
    assert said == "Annotated the sheets 'A', 'C'; --sheet can add the sheet 'B'.\n"
    assert [sheet["C2"].value for sheet in openpyxl.load_workbook(out)] == [5, None, None, 5]
    assert annotate_table(path, io.BytesIO(), "en")[:2] == (["A"], ["B", "C"])
    with pytest.raises(ValueError, match="several sheets need"):
        annotate_table(path, io.BytesIO(), "en", sheet=["A", "B"])


def test_numbers_that_would_change_stay_text(tmp_path):
    table = b"word,n,item,rt\ncat,12.000,1.10,0.50\ndog,7,1.1,612.5\n"
    annotate_table(io.BytesIO(table), tmp_path / "o.xlsx", "en")
    rows = [row[1:4] for row in openpyxl.load_workbook(tmp_path / "o.xlsx").active.values]
    assert rows[1:] == [("12.000", "1.10", 0.5), (7, 1.1, 612.5)]


def test_excels_escapes_are_read_and_written(tmp_path):
    annotate_table(io.BytesIO(b'word,note\n"cat\r",a\x0bb\n'), path := tmp_path / "o.xlsx", "en")
    assert b"cat_x000D_" in b"".join(parts(path).values())
    annotate_table(path, out := io.BytesIO(), "en", as_json=True)
    (row,) = json.loads(out.getvalue())
    assert (row["word"], row["note"], row["status_word"]) == ("cat\r", "a\x0bb", "listed")


def test_a_strict_workbook_stays_strict(tmp_path):
    found = parts(path := saved(tmp_path, ("A", ITEMS)))
    usual = rb"http://schemas.openxmlformats.org/(officeDocument|spreadsheetml)/2006/"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in found.items():
            archive.writestr(name, re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", data))
    annotate_table(path, path, "en")
    assert b"purl.oclc.org" in parts(path)["xl/worksheets/sheet1.xml"]
    annotate_table(path, out := io.BytesIO(), "en")
    assert b"\ncat\t5\t5\t20\tlisted\t5.00\t20\tlisted\n" in out.getvalue()
