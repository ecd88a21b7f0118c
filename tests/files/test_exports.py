import csv
import io
import re

import pytest
from hypothesis import HealthCheck, given, settings

from bot.errors import Refusal
from bot.files import campaign_json, read_campaign, sheets_csv, sheets_json, table_csv
from bot.records.transfer import CharacterData, Member
from bot.rules.sheets import BLANK, FluxSheet
from tests.files.strategies import campaigns, parties
from tests.files.uploading import guesses, upload
from tests.parsing.typing_in import with_text

quick = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.too_slow],
)


def cells(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize("export", [sheets_csv, sheets_json])
@quick
@given(party=parties)
def test_exported_sheets_import_as_they_were(export, party):
    assert [one.character for one in upload(export(party), None, "export")] == party
    assert guesses(export(party)) == []


@quick
@given(campaigns())
def test_an_exported_campaign_imports_as_it_was(campaign):
    assert read_campaign(campaign_json(campaign), "campaign.json") == campaign


@quick
@given(parties)
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(party):
    for separator in ",;":
        for row in cells(sheets_csv(party), separator):
            assert not [cell for cell in row if re.match(r"[=+@]|-(?![0-9]+(,|$))", cell)]


def test_the_csv_layout():
    flux = with_text(BLANK["flux"], "Name 2, npc -3, @Home = -Name")
    party = [CharacterData(name="=Cleo", sheet=flux), CharacterData(name="Vex", sheet=BLANK["degree"])]
    assert sheets_csv(party).decode() == (
        "\ufeffName,System,NPC,Format,Name:,npc:,'@Home\r\n"
        "'=Cleo,flux,,threefold-3,2,-3,'- Name\r\nVex,degree,,threefold-3,,,\r\n"
    )
    assert cells(sheets_csv([party[1].replace(npc=True, hidden=True)])) == [
        ["Name", "System", "NPC", "Format"],
        ["Vex", "degree", "hidden", "threefold-3"],
    ]


def test_a_sheets_file_leaves_out_owners():
    member = Member(name="Vex", sheet=BLANK["degree"], owner="123456789012345678")
    assert b"owner" not in sheets_json([member])


def test_a_table_guards_text_and_leaves_numbers():
    row = [-2, "-2", "-2+3", " =A1", "'@x", "a;=B2", "hit; -2 Will", "one\n+two"]
    assert cells(table_csv(["@By"], [row])) == [
        ["'@By"],
        ["-2", "-2", "'-2+3", "' =A1", "''@x", "a;'=B2", "hit; -2 Will", "one\n'+two"],
    ]


def test_sheets_too_unlike_for_one_table():
    party = [
        CharacterData(name=f"Bandit {n}", sheet=FluxSheet(powers={f"s{n}x{stat}": 1 for stat in range(200)}))
        for n in range(100)
    ]
    with pytest.raises(Refusal, match="Export them as JSON"):
        sheets_csv(party)
