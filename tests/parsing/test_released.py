"""Sheets that version 1 could store, with names that mean something else unless they are quoted.

That version's code made `released.jsonl`. Each line has a sheet, with the stats, text and levels that it
gave for the sheet.
"""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.parsing.editing import without
from bot.rules.sheets import BLANK, Sheet
from tests.parsing.fuzz import assert_reads_back
from tests.parsing.typing_in import unasked, with_text, with_version_1_stats

LINES = (Path(__file__).parent / "released.jsonl").read_text(encoding="utf-8").splitlines()
RELEASED = [json.loads(line) for line in LINES]
STORED = TypeAdapter(Sheet)


@pytest.mark.parametrize("system", BLANK)
def test_each_opens_and_reads_back_as_itself(system):
    rows = [row for row in RELEASED if row["sheet"]["system"] == system]
    assert len(rows) > 30
    for row in rows:
        sheet = STORED.validate_python(row["sheet"])
        assert_reads_back(sheet)
        assert row["levels"].items() <= sheet.numbers().items()
        assert with_version_1_stats(BLANK[system], row["stats"]) == sheet
        assert unasked(sheet, row["text"], whole=True) == sheet


@pytest.mark.parametrize("system", ["flux", "degree"])
@pytest.mark.parametrize(
    "name",
    ["pool Size", "Max HP", "Strenght", "• Strength", "Regen/Hour", "note X", "weapon Y", "Pistol 2d6"],
)
@pytest.mark.parametrize("frame", ["{} 7", "{}: 7, Will 1", "Will 1, {} = 7"])
def test_such_a_name_is_changed_and_removed_as_it_always_was(system, name, frame):
    def holding(value):
        return with_version_1_stats(BLANK[system], [(name, value), ("Will", "1")])

    assert unasked(holding("5"), frame.format(name)) == holding("7")
    assert without(holding("5"), name) == with_text(BLANK[system], "Will 1")


def test_the_new_meaning_can_stand_beside_the_old():
    sheet = with_text(with_text(BLANK["flux"], '"pool Size" 5'), 'pool "Size" 3')
    assert (sheet.powers, sheet.pool_sizes()) == ({"pool Size": 5}, {"Size": 3})
    assert_reads_back(sheet)


def test_an_entry_of_the_greatest_length_is_still_read():
    formula = "Will" + " " * 989 + "+ 1"
    assert len("Grit" + formula) == 1_000
    assert with_version_1_stats(BLANK["flux"], [("Will", "1"), ("Grit", formula)]).numbers()["Grit"] == 2
