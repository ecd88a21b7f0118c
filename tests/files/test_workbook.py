import csv
import io
from datetime import date
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tests.files.uploading import DEGREE_CSV, DEGREE_PARTY, party, refusal, upload

TAB = "xl/worksheets/sheet1.xml"
VEX = [["Name", "Will"], ["Vex", 3]]


def workbook(hidden=(), **tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            tab.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts, method=ZIP_DEFLATED):
    with ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def vex_with(old, new, method=ZIP_DEFLATED):
    """Vex's workbook with its XML changed, as openpyxl would never write it."""
    with ZipFile(io.BytesIO(workbook(Party=VEX))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts[TAB]
    return zipped(parts | {TAB: parts[TAB].replace(old.encode(), new.encode())}, method)


def test_a_workbook_gives_the_same_party_as_its_csv():
    rows = [
        [None, *(float(cell) if cell.lstrip("-").isdigit() else cell for cell in row)]
        for row in csv.reader(io.StringIO(DEGREE_CSV))
    ]
    assert party(workbook(Party=[["Crew", date(2024, 1, 2), "=TODAY()"], [], *rows])) == DEGREE_PARTY


def test_every_visible_tab_with_a_name_column_is_read():
    villains = [["Name", "NPC"], ["Oru", True]]
    book = workbook(Notes=[["Bring snacks"]], Party=VEX, Villains=villains, Old=VEX, hidden=["Old"])
    assert [(one.place, one.character.name, one.character.npc) for one in upload(book)] == [
        ("Row 2 of “Party”", "Vex", False),
        ("Row 2 of “Villains”", "Oru", True),
    ]


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("<v>3</v>", "<f>0.1*30</f><v>3.0000000000000004</v>", ["Will +3"]),
        ('t="n"><v>3</v>', 't="str"><f>""</f><v></v>', []),
        ('ref="A1:B2"', 'ref="A1:A1"', ["Will +3"]),
        ('ref="A1:B2"', 'ref="A1:XFD1048576"', ["Will +3"]),
    ],
)
def test_saved_results_are_read_whatever_size_the_tab_claims(old, new, lines):
    assert party(vex_with(old, new)) == {"Vex": lines}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("=1+2", "This formula has no saved result"),
        (date(2024, 1, 2), "The spreadsheet made a date"),
        ("#REF!", "This cell shows the error “#REF!”"),
        (2.5, "“2.5” is not a whole number"),
    ],
)
def test_a_cell_that_is_no_number(cell, cause):
    assert f"Row 2, column B “Will”: {cause}" in refusal(workbook(Party=[VEX[0], ["Vex", cell], ["Oru", 1]]))


def test_a_heading_that_is_a_date():
    book = workbook(Party=[["Name", date(2024, 1, 2)], VEX[1]])
    assert "Row 1, column B: The spreadsheet made a date" in refusal(book)


@pytest.mark.parametrize(
    ("old", "new", "times", "cause"),
    [
        ("</sheetData>", " " * 1024, 33 * 1024, "unpacks to far more"),
        ("</sheetData>", "<row/>", 800_000, "unpacks to far more"),
        ("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]>', 1, "unpacks to far more"),
        ("</sheetData>", '<row r="999999999999"/>', 1, "far more rows or columns"),
        ("</sheetData>", '<row><c r="XFD3"/></row>', 300, "far more rows or columns"),
        ("</sheetData>", "<row", 1, "damaged"),
    ],
    ids=["bytes", "elements", "entity", "rows", "columns", "broken"],
)
def test_a_workbook_that_is_vast_or_broken(old, new, times, cause):
    assert cause in refusal(vex_with(old, new * times + old))


def test_other_archives():
    assert "OpenDocument" in refusal(zipped({"content.xml": "<a/>"}))
    assert "not an XLSX workbook" in refusal(zipped({"party.csv": DEGREE_CSV}))
    assert "not an XLSX workbook" in refusal(vex_with("Vex", "Oru", ZIP_BZIP2))
    assert "damaged" in refusal(workbook(Party=VEX)[:-100])
