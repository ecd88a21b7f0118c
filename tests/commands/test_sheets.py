"""Making, changing and parting with sheets."""

import pytest

from bot import limits
from tests.harness.dice import LUCK

VEX = "/sheet create name:Vex system:degree stats:Str +3; agility: −2, skill Climbing=1"
TEST = "/degree test attribute:Strength"


@pytest.mark.on_postgresql_too
async def test_a_sheet_is_made_changed_and_shown(table):
    ana, bo = table.ana, table.bo
    assert "Vex" in (await ana(VEX)).public
    await ana.does("/sheet set stats:STRENGTH 4, Will 1")
    await ana.does("/sheet remove stat:Climbing")
    await ana.does("/sheet rename name:VEX")
    await ana.does("/sheet rename name:Vexa")

    shown = (await bo("/sheet show character:vexa")).private
    assert "```\nStrength +4\nAgility -2\nWill +1\n```" in shown.replace("−", "-")
    assert "Vexa" in (await bo("/sheet list")).private
    await bo.does(VEX)


async def test_bad_input_changes_nothing_and_gives_the_text_back(table):
    ana = table.ana
    await ana.is_refused("/sheet show", "/play")
    await table.bo.does(VEX)
    await ana.does("/sheet create name:Cleo system:flux stats:Combat 7, Attack = Combat + 1")
    too_many = ", ".join(f"Power{n}x 1" for n in range(201))
    for line, *words in [
        ("create name:vEX system:flux stats:Combat 2", "Vex", "Combat 2"),
        (f"create name:{'n' * 65} system:flux", "64"),
        ("create name:\u200b system:flux", "empty"),
        ("create name:Oru system:degree stats:Will 1, Strength 11", "Strength", "Will 1, Strength 11"),
        ("create name:Oru system:effort stats:Sword (Martial) 2d7", "2d7"),
        (f"create name:Oru system:flux stats:{too_many}", "200"),
        ("create name:Bandit system:flux count:2", "GM"),
        ("set stats:Speed 1, weapon Bow 1d6 with Aim", "Aim", "Speed 1, weapon"),
        ("set stats:Defense = Defense + 1", "Defense"),
        ("set stats:Combat = Attack", "Combat"),
        ("set stats:Combat 7", "already"),
        ("set stats:Will 1 character:Vex", "owner", "Will 1"),
        ("remove stat:Combat", "Attack"),
        ("remove stat:Luck", "Luck"),
        ("rename name:vex", "Vex"),
        ("copy name:cleo", "Cleo"),
        ("give player:@ana", "already"),
        ("use character:Vex", "your own"),
    ]:
        await ana.is_refused(f"/sheet {line}", *words)
    await table.gm.is_refused("/sheet create name:Bandit system:flux count:51", "50")


async def test_a_full_server_refuses_more_until_one_is_deleted(table, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS_PER_SERVER", 1)
    ana = table.ana
    await ana.does(VEX)
    await ana.is_refused("/sheet create name:Oru system:flux", "at most 1")
    await ana.is_refused("/sheet copy name:Oru", "at most 1")
    await ana.is_refused("/sheet import system:flux", "at most 1", file=("a.csv", b"Name,CAS\nOru,2"))
    await ana.taps(await ana("/sheet delete"), "Delete")
    await ana.does("/sheet create name:Oru system:flux")


async def test_the_usual_sheet_is_chosen_per_campaign_and_system(table):
    ana, other = table.ana, table.guild.create_text_channel("other")
    await table.gm.does("/campaign create name:Elsewhere", channel=other)
    await ana.does(VEX)
    await ana.does("/sheet create name:Cleo system:flux")
    assert "Vex" in await ana(TEST, dice=LUCK[0])
    await ana.does("/sheet copy name:Oru character:Vex")
    assert "Vex" in await ana.does(TEST, dice=LUCK[0])

    await ana.does("/sheet use character:Oru")
    await ana.does("/sheet use character:Cleo")
    assert "Oru" in await ana(TEST, dice=LUCK[0])
    await ana.is_refused(TEST, "/sheet use", channel=other)
    assert "Vex" not in await table.bo("/sheet list", channel=other)
    await ana.does(f"{TEST} character:Vex", channel=other, dice=LUCK[0])
    assert "Vex" in await table.bo("/sheet list", channel=other)
    assert "Elsewhere" in await ana(f"{TEST} character:Vex", dice=LUCK[0])


async def test_a_condition_stays_through_leaving_and_giving_but_is_not_copied(table):
    ana, bo = table.ana, table.bo
    await ana.does(VEX)
    await ana.does("/reserve damage attribute:Str amount:2")
    await ana.does("/sheet leave")
    await ana.is_refused("/sheet leave", "not in the party")
    await table.gm.is_refused(f"{TEST} character:Vex", "/sheet use")
    await ana.does("/sheet use")
    await ana.does("/sheet copy name:Oru")

    await ana.does("/sheet give player:@bo character:Vex")
    await ana.is_refused(f"{TEST} character:Vex", "owner")
    assert "Strength +3 (max +3) · reserve 7/10" in await bo(TEST, dice=LUCK[-4])
    assert "Strength +3 (max +3) · reserve 9/10" in await ana(TEST, dice=LUCK[-4])


async def test_delete_asks_first_and_frees_the_name(table):
    ana = table.ana
    await ana.does(VEX)
    await ana.taps(await ana("/sheet delete"), "Cancel")
    outdated = await ana("/sheet delete")
    await ana.does("/sheet set stats:Will 1")
    await ana.cannot_tap(outdated, "Delete", "changed")

    first, second = await ana("/sheet delete"), await ana("/sheet delete")
    assert "Vex" in (await ana.taps(first, "Delete")).public
    await ana.is_refused(TEST, "/play")
    await ana.does(VEX)
    await ana.cannot_tap(second, "Delete", "deleted")
