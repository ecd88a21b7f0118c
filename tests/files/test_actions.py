"""Actions, and weapons with clauses, in every kind of file."""

import csv
import io
import json

import pytest
from openpyxl import Workbook

from bot.files import campaign_json, read_campaign, sheets_csv, sheets_json
from bot.records.transfer import CampaignFile, CharacterData, Member
from tests.files.uploading import guesses, party, refusal, upload
from tests.parsing.test_actions import EXAMPLES, SHEETS
from tests.parsing.typing_in import with_text

AWKWARD = {
    "flux": '"Costs" 2, "action Surge" = Costs, weapon Fist = "Costs + 1" to MP, '
    'action "Ward against Evil" stabilizes',
    "degree": "weapon Taser 1 to Will, action Sneak with Agility",
    "effort": 'action "Hex (minor)" with Prayer gives "Mark for Death" -1',
}
PARTY = [
    CharacterData(
        name=system.title(),
        sheet=with_text(
            sheet, "\n".join([*(text for game, text, _ in EXAMPLES if game == system), AWKWARD[system]])
        ),
    )
    for system, sheet in SHEETS.items()
]


def as_workbook(table):
    book = Workbook()
    for row in csv.reader(io.StringIO(table.decode("utf-8-sig"))):
        book.active.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "write", [sheets_json, sheets_csv, lambda characters: as_workbook(sheets_csv(characters))]
)
def test_an_export_of_sheets_imports_as_it_was_with_no_guess(write):
    data = write(PARTY)
    assert [row.character for row in upload(data, None, "export")] == PARTY
    assert not guesses(data)


def test_a_campaign_keeps_its_actions():
    campaign = CampaignFile(
        name="Ashfall", characters=tuple(Member(**dict(character)) for character in PARTY)
    )
    assert read_campaign(campaign_json(campaign), "campaign.json") == campaign


def test_a_table_that_a_person_made_takes_actions_and_keeps_its_other_columns():
    table = (
        "Name,MP,Action Points,Action Mend,Weapon Axe,Weapon notes\n"
        "Cleo,9,3,costs 4 MP heals 1d8,1d8 costs 1 MP,good against orcs\n"
    )
    assert party(table, "flux")["Cleo"] == [
        "MP 9",
        "Action Points 3",
        "weapon Axe 1d8 costs 1 MP",
        "action Mend costs 4 MP heals 1d8",
        "note Weapon notes: good against orcs",
    ]


def test_a_bad_clause_in_a_cell_is_an_error():
    assert "At “targets 99”" in refusal("Name,action Zap\nCleo,deals 1d6 targets 99\n", "flux")


def test_an_export_from_before_clauses_is_read_as_it_was_written():
    table = (
        "Name,System,NPC,Format,Costs,Guard against Evil,action Surge,weapon Staff against Evil\n"
        "Cleo,flux,,threefold-2,2,3,Costs + 1,d8 + Costs with Guard against Evil\n"
    )
    assert party(table, None)["Cleo"] == [
        "Costs 2",
        "Guard against Evil 3",
        '"action Surge" = Costs + 1',
        'weapon "Staff against Evil" = "d8 + Costs" with "Guard against Evil"',
    ]


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ({"healing": "1", "targets": 999}, "targets"),
        ({"stabilizes": True, "healing_to": "HP"}, "healing"),
        ({"gives": [{"name": "Weak", "modifier": 99}]}, "from −20 to +20"),
        ({"removes": ["A", "B", "C", "D"]}, "at most 3"),
    ],
)
def test_edited_json_holds_only_what_could_be_typed(action, why):
    export = json.loads(sheets_json(PARTY[:1]))
    export["characters"][0]["sheet"]["actions"] = {"Zap": action}
    assert why in refusal(json.dumps(export), None, "sheets.json")
