"""/sheet import and /sheet export."""

import io
import json
from pathlib import Path

import openpyxl
import pytest
from sqlalchemy import Engine, event

from bot import limits
from bot.cogs.runtime import messages
from bot.rules.sheets import EXAMPLES
from tests.harness.dice import LUCK

SAMPLES = Path(__file__).parents[1] / "samples"


def csv(*rows):
    return "party.csv", "\n".join(rows).encode()


def crowd(count, score=1):
    return csv("Name,System,Strength", *(f"Hand {n},degree,{score}" for n in range(count)))


async def imports(person, file, options=""):
    preview = await person.does(f"/sheet import {options}", file=file)
    assert not (await person.taps(preview, "Import")).refusal


async def is_blocked(person, line, *words, file):
    """Returns a private preview that names `words` and has no Import button."""
    preview = await person.does(line, file=file)
    assert [word for word in words if word not in preview.private] == []
    assert "Import" not in preview.buttons
    return preview


async def characters(person):
    return json.loads((await person.exports("/sheet export"))["sheets.json"])["characters"]


async def test_the_samples_import_and_roll(table):
    ana = table.ana
    for system in ("flux", "degree", "effort"):
        await imports(ana, ("a.csv", (SAMPLES / f"{system}.csv").read_bytes()), f"system:{system}")
    for name in ("degree-titled.csv", "degree-excel-europe.csv"):
        preview = await ana("/sheet import system:degree", file=(name, (SAMPLES / name).read_bytes()))
        assert "0 new, 0 changed, 3 unchanged" in preview
    assert "Will +5" in await ana("/degree test attribute:Will character:oru", dice=LUCK[0])
    assert "Attack 1,500" in await ana("/flux contest power:att against:1500 character:Wyrm", dice=(3, 3, 3))
    assert "Triumph" in await ana("/effort roll tn:8 ability:Lock character:Ivy", dice=(10, 8, 8))


async def test_a_preview_changes_nothing_and_its_import_is_one_undoable_entry(table):
    gm, ana = table.gm, table.ana
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3, Will 1")
    await ana.does("/sheet create name:Oru system:degree stats:Strength 1")
    before, workbook, data = await characters(gm), openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Str", "NPC"], ["VEX", 4], ["oru", 1], ["Zoë", 2], ["Wyrm", 9, "hidden"]):
        workbook.active.append(row)
    workbook.save(data)

    preview = await gm("/sheet import system:degree", file=("party.xlsx", data.getvalue()))
    assert all(words in preview.private for words in ("2 new, 1 changed, 1 unchanged", "Wyrm (hidden NPC)"))
    assert await characters(gm) == before
    await table.restart()
    second_tap = gm.tap_later(preview, "Import")
    assert not (await gm.taps(preview, "Import")).public
    assert (await table.deliver(second_tap))[0].refusal
    after = {character["name"]: character["sheet"]["attributes"] for character in await characters(gm)}
    assert list(after) == ["Vex", "Oru", "Zoë", "Wyrm"]
    assert after["Vex"] == {"Strength": 4, "Will": 1}

    assert preview.number == 3
    await gm.does("/undo")
    assert await characters(gm) == before


async def test_a_preview_can_be_cancelled_replaced_or_outdated(table):
    ana = table.ana
    await ana.taps(await ana("/sheet import", file=crowd(2)), "Cancel")
    assert not (await table.stored())["drafts"]
    replaced, outdated = await ana("/sheet import", file=crowd(2)), await ana("/sheet import", file=crowd(3))
    await ana.cannot_tap(replaced, "Import", "/sheet import")
    await ana.does("/sheet create name:hand 2 system:degree")
    await ana.cannot_tap(outdated, "Import", "changed")


async def test_one_bad_row_or_a_bad_file_stores_nothing(table):
    ana = table.ana
    await table.bo.does("/sheet create name:Oru system:degree")
    await ana.does("/sheet create name:Vex system:degree")
    start = "Name,System,Strength", "Vex,degree,1"
    newer = json.dumps({"format": "threefold-sheets", "version": 4}).encode()
    for file, *words in [
        (csv(*start, "Zoë,degree,11"), "Row 3", "Strength"),
        (csv(*start, "oru,degree,2"), "Row 3", "owner"),
        (csv(*start, "VEX,degree,2"), "Row 3", "Row 2"),
        (csv(start[0], "Vex,flux,1"), "Degree"),
        (csv("Name,System,NPC", "Wyrm,flux,yes"), "GM"),
    ]:
        await is_blocked(ana, "/sheet import", *words, file=file)
    assert len(await characters(ana)) == 2
    for file, *words in [
        (crowd(1001), "1,000"),
        (("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256))), "picture"),
        (("a.csv", b""), "empty"),
        (("a.json", b'{"format": '), "broken"),
        (("a.json", newer), "newer"),
        (("a.csv", bytes(limits.UPLOAD_BYTES + 1)), "8 MiB"),
    ]:
        await ana.is_refused("/sheet import", *words, file=file)
    await ana.is_refused("/sheet import npc:true", "GM", file=crowd(1))


@pytest.mark.on_postgresql_too
async def test_a_lock_is_checked_for_each_row(table):
    ana, other = table.ana, table.guild.create_text_channel("other")
    await imports(ana, crowd(3))
    await table.gm.does("/campaign create name:Ashfall", channel=other)
    await table.gm.does("/campaign rules lock_sheets:true", channel=other)
    await ana.does("/sheet use character:Hand 2", channel=other)
    await is_blocked(ana, "/sheet import", "Row 4", "Ashfall locks", file=crowd(3, score=2))


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_an_export_imports_as_the_same_sheets_in_another_server(table, form):
    gm, abroad = table.gm, (await table.another_server()).gm
    await gm.is_refused("/sheet export", "no sheet")
    for system, name in {"flux": "=1+1", "degree": 'Zoë, "the Quiet"', "effort": "Ivy hidden:true"}.items():
        await gm.does(f"/sheet create name:{name} system:{system} stats:{EXAMPLES[system]}")
    [file] = (await gm.exports(f"/sheet export format:{form}")).items()
    await imports(abroad, file)
    assert await characters(abroad) == await characters(gm)
    assert "3 unchanged" in await gm("/sheet import", file=file)
    [one] = (await gm.exports(f"/sheet export format:{form} character:Ivy")).values()
    assert b"Ivy" in one
    assert b"Quiet" not in one


@pytest.mark.parametrize(("limit", "most"), [("UPLOAD_SHEETS", 4), ("UPLOAD_BYTES", 1_200)])
async def test_a_large_export_is_split_into_files_that_import(table, monkeypatch, limit, most):
    ana, abroad = table.ana, (await table.another_server()).ana
    await imports(ana, crowd(9))
    whole = await characters(ana)
    with monkeypatch.context() as patch:
        patch.setattr(limits, limit, most)
        files = await ana.exports("/sheet export")
        assert len(files) > 1
        for file in files.items():
            await imports(abroad, file)
    assert await characters(abroad) == whole


async def test_a_long_preview_is_attached_within_the_size_of_a_file(table, monkeypatch):
    [attached] = (await (await table.ana("/sheet import", file=crowd(300))).files()).values()
    assert b"Hand 299" in attached
    monkeypatch.setattr(messages, "FILE_BYTES", 5_000)
    [attached] = (await (await table.ana("/sheet import", file=crowd(300))).files()).values()
    assert 4_000 < len(attached) <= 5_000


async def test_more_rows_ask_no_more_questions_of_the_database(table):
    async def queries(file):
        seen = []

        def note(connection, cursor, statement, *_):
            seen.append(statement.startswith("SELECT"))

        event.listen(Engine, "before_cursor_execute", note)
        await imports(table.ana, file)
        event.remove(Engine, "before_cursor_execute", note)
        return sum(seen)

    await imports(table.ana, crowd(40))
    assert 0 < await queries(crowd(40, score=2)) <= await queries(crowd(2, score=3))
