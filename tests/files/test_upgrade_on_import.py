"""Exports in an older format are converted on the way in."""

import json

import pytest

from bot.files import read_campaign, sheets_csv, sheets_json, table_csv, upgrade
from bot.records.transfer import FORMAT_VERSION
from tests.files.uploading import guesses, upload
from tests.parsing.test_released import RELEASED, STORED


def test_every_version_1_sheet_comes_back_from_its_csv():
    assert len(RELEASED) == 153
    for row in RELEASED:
        stats = dict(row["stats"])
        headings = [
            heading + ":" if heading.lower() in ("name", "system", "npc") else heading for heading in stats
        ]
        data = table_csv(
            ["Name", "System", "NPC", *headings], [["Vex", row["sheet"]["system"], "", *stats.values()]]
        )
        [read] = upload(data, None)
        assert read.character.sheet == STORED.validate_python(row["sheet"])
        assert guesses(data) == []
        for export in (sheets_csv, sheets_json):
            again = export([read.character])
            assert ([each.character for each in upload(again, None)], guesses(again)) == (
                [read.character],
                [],
            )


def test_one_old_heading_keeps_its_meaning_in_each_game():
    table = "Name,System,NPC,skill Climbing,Sword (Martial)\nA,flux,,1,2\nB,degree,,1,2\nC,effort,,,2d8"
    flux, degree, effort = (row.character.sheet for row in upload(table, None))
    assert flux.powers == {"skill Climbing": 1, "Sword (Martial)": 2}
    assert (degree.skills, degree.attributes) == ({"Climbing": 1}, {"Sword (Martial)": 2})
    assert effort.abilities["Sword"].category == "Martial"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_every_old_json_version_has_its_steps(version):
    export = {"format": "threefold-campaign", "version": version, "name": "Old", "characters": []}
    assert upgrade.is_old_json(export)
    assert read_campaign(json.dumps(export).encode(), "campaign.json").version == FORMAT_VERSION
