"""/campaign export and /campaign import."""

import csv
import io
import json
from pathlib import Path

import pytest

from bot import limits
from bot.cogs.runtime import attachments
from bot.play import history
from tests.harness.dice import LUCK

FORMATS = Path(__file__).parents[2] / "docs" / "formats.md"
HURT = "Strength +2 (max +3) · reserve 8/10 · bleeding 1"


async def exported(gm):
    files = await gm.exports()
    log = list(csv.reader(io.StringIO(files["log.csv"].decode("utf-8-sig"))))
    return json.loads(files["campaign.json"]), log


def upload(campaign):
    return "campaign.json", json.dumps(campaign).encode()


@pytest.fixture
async def ashfall(table):
    gm, ana = table.gm, table.ana
    await gm.does("/campaign create name:Ashfall")
    await gm.does("/campaign rules need_cap:true")
    await gm.does("/turn next count:12")
    await gm.does("/flux combat state:on")
    await gm.does("/sheet create name:Wyrm system:flux hidden:true stats:Attack 1,500")
    await gm.does("/flux effect effect:resonant rounds:2 character:Wyrm")
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3")
    await ana.does("/reserve damage attribute:Strength amount:12 bleed:1")
    return (await exported(gm))[0]


async def test_a_campaign_moves_to_another_server(table, ashfall):
    abroad = await table.another_server()
    founder = abroad.seat("founder", manage_channels=True)
    await abroad.ana.is_refused("/campaign import", "GM", file=upload(ashfall))
    done = await founder.does("/campaign import", file=upload(ashfall))
    assert not done.public
    assert "Not in the party" not in done
    moved, _ = await exported(founder)
    assert moved["characters"][1].pop("proof") != ashfall["characters"][1].pop("proof")
    assert moved == ashfall | {"gms": [str(founder.id)]}

    ana = type(table.ana)(abroad, abroad.guild.add_member(table.ana.member.user))
    assert HURT in await ana("/degree test attribute:Strength", dice=LUCK[0])
    assert "Wyrm" not in await ana("/sheet list")
    await founder.taps(await founder("/undo"), "Delete")
    emptied, _ = await exported(founder)
    assert (emptied["characters"], emptied["turn"], emptied["rules"]["need_cap"]) == ([], 0, False)


async def test_a_sheet_that_is_already_here_waits_for_its_owner(table, ashfall):
    gm, other = table.gm, table.guild.create_text_channel("other")
    await gm.is_refused(
        "/campaign import", "Ashfall", "/campaign create", file=upload(ashfall), channel=other
    )
    await gm.does("/campaign create name:Copy", channel=other)
    done = await gm.does("/campaign import", file=upload(ashfall), channel=other)
    assert "Not in the party yet: Vex." in done
    assert "Vex" not in await gm("/sheet list", channel=other)
    await table.ana.taps(done, "Rejoin")
    assert HURT in await gm("/reserve show", channel=other)


async def test_a_sheet_with_no_owner_goes_to_the_importer(table, ashfall):
    gm = (await table.another_server()).gm
    ashfall["characters"][1]["owner"] = None
    await gm.does("/campaign import", file=upload(ashfall))
    assert (await exported(gm))[0]["characters"][1]["owner"] == str(gm.id)


async def test_a_refused_import_leaves_not_even_a_campaign(table, ashfall):
    abroad = await table.another_server()
    await abroad.bo.does("/sheet create name:vex system:flux")
    for file, word in [
        (upload(ashfall), "vex"),
        (upload(ashfall | {"version": 4}), "newer"),
        (upload(ashfall | {"rules": {"critical_at": 99}}), "critical_at"),
        (("party.csv", b"Name,Strength\nOru,1"), "/sheet import"),
    ]:
        await abroad.gm.is_refused("/campaign import", word, file=file)


async def test_the_log_is_exported_as_documented(table, ashfall):
    await table.seat("=cmd").does("/roll dice:d6", dice=[4])
    await table.gm.does("/undo")
    await table.ana.is_refused("/campaign export", "GM")
    _, (header, *rows) = await exported(table.gm)
    assert f"```csv\n{','.join(header)}\n```" in FORMATS.read_text()
    entries = [dict(zip(header, row, strict=True)) for row in rows]
    assert [entry["Entry"] for entry in entries] == [str(n) for n in range(1, 11)]
    damage, roll = entries[7:9]
    assert (damage["By"], damage["Character"], damage["Turn"], damage["Undone"]) == ("ana", "Vex", "12", "10")
    assert HURT in damage["What happened"]
    assert roll["By"] == "'=cmd"


async def test_a_log_too_large_for_a_file_loses_its_oldest_entries(table, ashfall, monkeypatch):
    monkeypatch.setattr(attachments, "FILE_BYTES", 600)
    campaign, (_, *rows) = await exported(table.gm)
    assert campaign == ashfall
    assert 1 < int(rows[0][0]) < int(rows[-1][0]) == 8
    assert f"latest {len(rows)} entries" in await table.gm("/campaign export")


async def test_so_does_a_log_of_too_many_entries(table, ashfall, monkeypatch):
    monkeypatch.setattr(limits, "EXPORTED_ENTRIES", 6)
    monkeypatch.setattr(history, "_ENTRIES_A_BATCH", 3)
    _, (_, *rows) = await exported(table.gm)
    assert [int(row[0]) for row in rows] == [3, 4, 5, 6, 7, 8]
    assert "latest 6 entries" in await table.gm("/campaign export")


async def test_the_game_travels_with_its_campaign_and_a_file_with_none_leaves_it(table):
    await table.gm.does("/campaign create name:Ashfall game:effort")
    file, _ = await exported(table.gm)
    abroad = await table.another_server()
    await abroad.gm.does("/campaign import", file=upload(file))
    assert "Game: Effort" in await abroad.gm("/campaign show")
    await abroad.gm.does("/campaign import", file=upload(file | {"game": None, "turn": 4}))
    shown = await abroad.gm("/campaign show")
    assert "Turn 4" in shown
    assert "Game: Effort" in shown
