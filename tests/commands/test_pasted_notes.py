"""Thirty sheets as players keep them in notes, pasted through the bot.

A language model that had seen neither the grammar nor the other samples wrote them, and listed in
`meant.json` what each means.
"""

import json
import re
from pathlib import Path

import pytest

from tests.parsing.test_released import STORED

NOTES = Path(__file__).parents[1] / "samples" / "notes"
MEANT = json.loads((NOTES / "meant.json").read_text(encoding="utf-8"))
MAIN_KINDS = {"flux": "stat", "degree": "attribute", "effort": "ability"}


def comparable(kind, name, value):
    amount = str(value).lower().partition(" with ")[0].removesuffix(" each turn").replace(" ", "")
    return kind, name.lower(), re.sub("^1d", "d", amount)


def lines_by_meaning(sheet):
    """Returns the line of each entry but the notes, by its kind, name and value."""
    lines = {}
    for entry in sheet.entries():
        kind = entry.kind or MAIN_KINDS[sheet.system]
        if sheet.is_pool(entry.name):
            kind = "pool"
        if entry.kind != "note":
            lines[comparable(kind, entry.name, entry.value)] = sheet.line(entry)
    return lines


@pytest.mark.parametrize("system", MAIN_KINDS)
async def test_none_is_refused_and_whatever_is_not_as_meant_was_marked(table, system):
    ana = table.ana
    for path in sorted(NOTES.glob(f"{system}-*.txt")):
        name = MEANT[path.name]["name"]
        await ana.does(f"/sheet create name:{name} system:{system}")
        form = await ana(f"/sheet edit character:{name}")
        preview = await ana.submits(form, path.read_text(encoding="utf-8"))
        assert not preview.refusal, path.name
        shown = preview.text
        if not preview.public:
            assert "⛔" not in shown, path.name
            assert not (await ana.taps(preview, preview.buttons[0])).refusal

        [export] = (await (await ana(f"/sheet export character:{name}")).files()).values()
        saved = lines_by_meaning(STORED.validate_python(json.loads(export)["characters"][0]["sheet"]))
        meant = {comparable(*entry) for entry in MEANT[path.name]["meant"]}
        assert saved.keys() & meant, path.name
        for wrong in saved.keys() - meant:
            assert f"🔸 {saved[wrong]}" in shown, path.name
