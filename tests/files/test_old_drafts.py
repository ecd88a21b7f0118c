"""Previews that an earlier revision stored are converted to drafts that open."""

import copy
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.files.upgrade import upgrade_heading
from bot.records.drafts import ImportDraft
from migrations.old_rows.drafts import convert_draft
from tests.parsing.test_released import RELEASED


def stored_drafts(revision):
    path = Path(__file__).parents[1] / "released" / revision / "cards.db"
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return [json.loads(text) for (text,) in database.execute("SELECT draft FROM drafts")]


def opened(draft):
    return ImportDraft.model_validate_json(json.dumps(convert_draft(draft)))


def test_incoming_characters_become_a_roster():
    [old] = stored_drafts("0001")
    draft = opened(old)
    [row] = draft.rows()
    assert (row.character.name, row.character.sheet.lines()) == ("Nova", ["Will +5"])
    assert (row.place, row.whole, draft.basis) == ("Row 2", False, (None,))


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_converting_changes_nothing_else_and_can_be_repeated(revision):
    for old in stored_drafts(revision):
        before = copy.deepcopy(old)
        converted = convert_draft(old)
        assert old == before
        assert convert_draft(converted) == converted
        assert converted.get("campaign") == old.get("campaign")
        assert converted.get("campaign") or opened(old).rosters


def test_a_column_of_an_old_export_gets_the_headings_that_an_upload_would():
    for row in RELEASED:
        system = row["sheet"]["system"]
        for heading, _ in row["stats"]:
            column = {
                "place": "column D",
                "label": heading,
                "use": "entry",
                "heading": heading,
                "released": True,
            }
            [roster] = opened({"rosters": [{"columns": {"3": column}}]}).rosters
            assert roster.columns[3].headings_by_game[system] == upgrade_heading(system, heading)
