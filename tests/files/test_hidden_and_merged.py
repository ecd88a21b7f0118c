"""Rows and columns that a workbook hides, and cells that it merges."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from tests.files.test_workbook import TAB, vex_with, zipped
from tests.files.uploading import kinds, party, read_rosters, refusal

CREW = [["Name", "Strength", "Plot", "Twist"], ["Vex", 3, "spy", "twin"], ["Lich", 9], ["Oru", 1]]
SHOWN = {"Vex": ["Strength +3"], "Oru": ["Strength +1"]}


def book(rows, hidden=(), merged=(), turned=False):
    """`hidden` holds rows' numbers and columns' letters. With `turned`, rows and columns change places."""
    made = Workbook()
    tab = made.active
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            tab.cell(*((column, number) if turned else (number, column)), value)
    for line in hidden:
        is_row = isinstance(line, int)
        index = line if is_row else ord(line) - ord("@")
        if is_row != turned:
            tab.row_dimensions[index].hidden = True
        else:
            tab.column_dimensions[chr(ord("@") + index)].hidden = True
    for cells in merged:
        tab.merge_cells(cells)
    made.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(data, *changes):
    """The workbook with each old piece of its tab's XML replaced by the new one."""
    with ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes:
        assert old.encode() in parts[TAB]
        parts[TAB] = parts[TAB].replace(old.encode(), new.encode())
    return zipped(parts)


def omissions(data):
    return read_rosters(data, "a.xlsx", "degree")[0].omissions


@pytest.mark.parametrize(
    ("row", "columns"),
    [
        ('hidden="1"', '<col min="3" max="4" hidden="1"/>'),
        ('hidden="true"', '<col min="1" max="2" hidden="false"/><col min="3" max="16384" hidden="true"/>'),
        ('hidden="1" outlineLevel="1"', '<col min="3" max="4" hidden="1" outlineLevel="1" collapsed="1"/>'),
        ('ht="0" customHeight="1"', '<col min="3" max="4" width="0" customWidth="1"/>'),
        ('ht="0.75" customHeight="1"', '<col min="3" max="4" width="0.140625" customWidth="1"/>'),
    ],
)
def test_each_way_to_hide_a_row_and_a_range_of_columns(row, columns):
    data = edited(
        book(CREW), ('<row r="3"', f'<row r="3" {row}'), ("<sheetData>", f"<cols>{columns}</cols><sheetData>")
    )
    assert party(data) == SHOWN
    assert omissions(data) == ("Hidden in the file, and left out: row 3, column C and column D.",)


def test_columns_with_no_width_of_their_own_may_be_hidden():
    data = edited(
        book(CREW, [3]),
        ("<sheetFormatPr", '<sheetFormatPr defaultColWidth="0"'),
        ("<sheetData>", '<cols><col min="1" max="2" width="9"/></cols><sheetData>'),
    )
    assert party(data) == SHOWN


def test_an_open_outline_and_an_empty_hidden_line_hide_nothing():
    data = edited(book(CREW, [9, "H"]), ('<row r="3"', '<row r="3" outlineLevel="1" collapsed="1"'))
    assert (list(party(data)), omissions(data)) == (["Vex", "Lich", "Oru"], ())


def test_strict_open_xml_hides_too():
    namespaces = (
        "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
        "http://purl.oclc.org/ooxml/spreadsheetml/main",
    )
    assert party(edited(book(CREW, [3, "C", "D"]), namespaces)) == SHOWN


def test_a_filter_may_hide_more_rows_than_an_upload_holds():
    rows = [["Name", "Strength"], *([f"Rat {n}", 0] for n in range(6_000)), ["Vex", 3], ["Oru", 1]]
    data = book(rows, range(2, 6_002))
    assert party(data) == SHOWN
    assert "row 6 and 5,995 more rows" in omissions(data)[0]


@pytest.mark.parametrize("turned", [False, True])
class TestEitherWayRound:
    def test_hidden_characters_and_entries_are_left_out(self, turned):
        assert party(book(CREW, [3, "C", "D"], turned=turned)) == SHOWN

    @pytest.mark.parametrize(
        ("line", "cause"), [(1, "has the headings, but is hidden"), ("A", "names are hidden")]
    )
    def test_hidden_headings_or_names_are_refused(self, turned, line, cause):
        rows = [["Name", "Player", "Strength"], ["Lich", "Ana", 3]]
        said = refusal(book(rows, [line], turned=turned))
        assert (cause in said, "Lich" in said) == (True, False)

    @pytest.mark.parametrize(
        ("heading", "yes", "no", "kind"),
        [("NPC", "x", None, "npc"), ("Hidden", True, False, "hidden"), ("Role", "Enemy", "Pilot", "npc")],
    )
    def test_a_hidden_column_still_marks_npcs(self, turned, heading, yes, no, kind):
        data = book([["Name", "Strength", heading], ["Vex", 3, no], ["Oru", 1, yes]], ["C"], turned=turned)
        assert (kinds(data), party(data)) == ({"Vex": "player", "Oru": kind}, SHOWN)

    def test_a_hidden_label_still_marks_npcs(self, turned):
        data = book([["Name", "Strength"], ["Vex", 3], ["Secret NPCs"], ["Oru", 1]], [3], turned=turned)
        assert kinds(data) == {"Vex": "player", "Oru": "hidden"}

    def test_what_only_looks_like_such_a_column_or_label_is_left_out(self, turned):
        rows = [["Name", "Strength", "Type"], ["Vex", 3, "Vampire"], ["Monster", 9], ["Oru", 1, "Ghoul"]]
        data = book(rows, [3, "C"], turned=turned)
        assert party(data) == SHOWN
        assert "Vampire" not in repr(read_rosters(data, "a.xlsx", "degree"))

    @pytest.mark.parametrize(
        ("heading", "cell", "kind"),
        [("Kind", "NPC", "npc"), ("NPC", "x", "npc"), ("Hidden", "yes", "hidden")],
    )
    def test_a_merged_mark_holds_for_each_character_even_from_a_hidden_one(self, turned, heading, cell, kind):
        rows = [["Name", "Strength", heading], ["Cub", 1, cell], ["Elder", 2], ["Vex", 3]]
        merged = ["B3:C3" if turned else "C2:C3"]
        assert kinds(book(rows, [], merged, turned)) == {"Cub": kind, "Elder": kind, "Vex": "player"}
        assert kinds(book(rows, [2], merged, turned)) == {"Elder": kind, "Vex": "player"}


def test_a_hidden_true_name_gives_way_to_the_one_that_shows():
    rows = [["Character name", "Name", "Strength"], ["Lich", "Vex", 3], ["Imp", "Oru", 1]]
    assert party(book(rows, ["A"])) == SHOWN


def test_hidden_tables_above_and_below_are_left_out():
    secret = [["Name", "Will"], ["Lich", 9]]
    rows = [*secret, ["Name", "Strength"], ["Vex", 3], ["Oru", 1], *secret]
    assert party(book(rows, [1, 2, 6, 7])) == SHOWN


def test_an_export_with_its_first_columns_hidden_is_still_an_export():
    rows = [["Name", "System", "NPC", "Format", "pool Size"], ["Wyrm", "flux", "hidden", "threefold-2", 5]]
    data = book(rows, "BCD")
    assert (kinds(data, None), party(data, None)) == ({"Wyrm": "hidden"}, {"Wyrm": ["pool Size 5"]})


def test_a_table_with_every_character_hidden_is_refused():
    assert "unhide one" in refusal(book(CREW, [2, 3, 4]))
    assert "Hidden in the file" in refusal(book(CREW, [1, 2, 3, 4]))


def test_merged_titles_and_labels_stay_single():
    rows = [["Crew"], ["Name", "Strength", "Will"], ["Vex", 3], ["NPCs"], ["Oru", 1]]
    data = book(rows, merged=["A1:C1", "A4:C4"])
    assert (party(data), kinds(data)) == (SHOWN, {"Vex": "player", "Oru": "npc"})


def test_a_label_merged_down_the_side_marks_its_rows():
    rows = [[None, "Name", "Will"], ["Monsters", "Ogre", 1], [None, "Rat", 1], ["Party", "Vex", 1]]
    assert kinds(book(rows, merged=["A2:A3"])) == {"Ogre": "npc", "Rat": "npc", "Vex": "player"}


def test_what_a_merged_cell_covers_is_not_read():
    merge = '</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    data = edited(book([["Name", "Notes"], ["Vex", "pilot"], ["Oru", "spy"]]), ("</sheetData>", merge))
    assert party(data)["Oru"] == ["note Notes: pilot"]


def test_vast_ranges_cost_no_more_than_the_cells_in_use():
    merge = "</sheetData><mergeCells>{}</mergeCells>"
    assert party(vex_with("</sheetData>", merge.format('<mergeCell ref="B2:XFD1048576"/>'))) == {
        "Vex": ["Will +3"]
    }
    many = merge.format('<mergeCell ref="A1:XFD1048576"/>' * 70_000)
    assert "far more rows" in refusal(vex_with("</sheetData>", many))
    columns = '<col min="3" max="16384" hidden="1"/>' * 20_000
    assert "far more rows" in refusal(vex_with("<sheetData>", f"<cols>{columns}</cols><sheetData>"))
