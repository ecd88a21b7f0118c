"""The examples in docs/formats.md work as printed."""

import json
import re
from pathlib import Path

from bot import limits
from bot.files import campaign_json, read_campaign, sheets_csv, sheets_json
from bot.rules.house import HouseRules
from tests.files.uploading import upload

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_spreadsheet_is_what_an_export_writes():
    table = blocks("csv")[0]
    party = [one.character for one in upload(table, None)]
    assert sheets_csv(party).decode("utf-8-sig").splitlines() == table.splitlines()


def test_the_json_files_show_every_field():
    sheets, campaign = blocks("json")
    assert json.loads(sheets_json([one.character for one in upload(sheets, None)])) == json.loads(sheets)
    read = read_campaign(campaign.encode(), "campaign.json")
    assert json.loads(campaign_json(read)) == json.loads(campaign)
    assert read.rules == HouseRules()


def test_the_limits():
    assert f"| {limits.UPLOAD_BYTES >> 20} MiB and {limits.UPLOAD_SHEETS:,} sheets |" in PAGE
    assert f"| {limits.DRAFT_BYTES >> 20} MiB |" in PAGE
    assert f"| {limits.SHEET_ENTRIES} entries |" in PAGE
    assert f"| {limits.FORMULA_LETTERS:,} characters |" in PAGE
    assert f"| {limits.NAME} letters |" in PAGE
    assert f"| {limits.SHEETS_PER_SERVER:,} sheets |" in PAGE
