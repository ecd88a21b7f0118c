"""Typed stats through the bot: each kind of entry, and the offer of HP."""

import json

import pytest

from tests.commands.test_forms import in_the_box
from tests.parsing.test_released import RELEASED, STORED

SHEETS = {
    "flux": "Attack 12\nHP 40\npool Ammo 12\nweapon Longsword d8 with Attack\nnote Species: Human, @everyone",
    "degree": "Will +2\nskill Firearms +1 with Dexterity\nstat Armor 3\npool Mana = Will × 5\n"
    "weapon Pistol 2d6 + 2 with Dexterity and Firearms\nnote Motto: =1+1; or not",
    "effort": "Swordplay (Martial) 2d8\nquality Agility +2\nstat Defense 6\npool Momentum 3 each turn\n"
    "weapon Sword d8 + 1 with Swordplay\nnote Age: 34",
}


async def text_of(person, name):
    return in_the_box(await person(f"/sheet edit character:{name}"))


@pytest.mark.parametrize("kind", ["json", "csv"])
async def test_every_entry_is_shown_exported_and_imported(table, kind):
    for system, text in SHEETS.items():
        await table.ana.does(f"/sheet create name:{system} system:{system} stats:{text}")
    assert "Mana comes to 10" in await table.ana("/sheet show character:degree")
    [file] = (await (await table.ana(f"/sheet export format:{kind}")).files()).items()
    other = await table.another_server()
    await other.ana.taps(await other.ana.does("/sheet import", file=file), "Import")
    for system, text in SHEETS.items():
        assert sorted((await text_of(other.ana, system)).splitlines()) == sorted(text.splitlines())


async def test_an_entry_is_removed_by_its_name_and_comes_back_with_undo(table):
    await table.ana.does(f"/sheet create name:Vex system:degree stats:{SHEETS['degree']}")
    await table.ana.does(f"/sheet set stats:note Story: {'long ' * 150}")
    assert "note Story" in await table.ana.is_offered("/sheet remove", "stat")
    await table.ana.does("/sheet remove stat:story")
    removed = await table.ana.does("/sheet remove stat:pistol")
    assert "weapon Pistol removed" in removed
    await table.gm.taps(removed, "Undo")
    assert await text_of(table.ana, "Vex") == SHEETS["degree"]


async def test_more_npcs_of_one_name_carry_on_the_numbering(table):
    await table.gm.does("/sheet create name:Bandit system:flux count:2")
    await table.gm.taps(await table.gm("/sheet delete character:Bandit 1"), "Delete")
    assert "Bandit 3, Bandit 4" in await table.gm.does("/sheet create name:Bandit system:flux count:2")
    assert "Bandit 5 created" in await table.gm.does("/sheet create name:Bandit system:flux count:1")


async def test_hp_is_offered_once_and_stays_on_offer_on_the_sheet(table):
    ana = table.ana
    assert "Add HP" not in (await ana.does("/sheet create name:Cleo system:flux stats:Endurance 14")).buttons
    offered = await ana.does("/sheet set stats:Resistance 9")
    assert "(Endurance × 6) + (Resistance × 2)" in offered.private
    assert "Add HP" not in (await ana.does("/sheet set stats:Attack 9")).buttons
    await ana.taps(await ana("/sheet show"), "Add HP")
    assert "HP comes to 102\n" in await ana("/sheet show")
    await ana.cannot_tap(offered, "Add HP", "has changed")


async def test_hp_is_added_to_all_the_npcs_made_together(table):
    made = await table.gm.does("/sheet create name:Rat system:flux stats:Endurance 1, Resistance 2 count:3")
    added = await table.gm.taps(made, "Add HP")
    assert added.public == ""
    assert "HP comes to 10" in await table.gm("/sheet show character:Rat 3")


async def test_what_is_left_of_a_pool_is_said_not_to_be_kept(table):
    made = await table.ana.does("/sheet create name:Cleo system:flux stats:HP 72/102")
    assert "HP 102" in made.public
    assert "72 was not kept" in made.private
    await table.ana.is_refused("/sheet set stats:HP 50/102", "50 was not kept")


@pytest.mark.parametrize("kind", ["json", "csv"])
async def test_the_first_releases_sheets_open_edit_export_and_import_as_themselves(table, kind):
    rows = [row for row in RELEASED if row["stats"]][:24]
    characters = [{"name": f"C{n:02}", "sheet": row["sheet"]} for n, row in enumerate(rows)]
    old = json.dumps({"format": "threefold-sheets", "version": 1, "characters": characters}).encode()
    await table.ana.taps(await table.ana.does("/sheet import", file=("old.json", old)), "Import")
    for character in characters:
        form = await table.ana(f"/sheet edit character:{character['name']}")
        assert "already says that" in (await table.ana.submits(form, in_the_box(form))).refusal
    [file] = (await (await table.ana(f"/sheet export format:{kind}")).files()).items()
    other = await table.another_server()
    await other.ana.taps(await other.ana.does("/sheet import", file=file), "Import")
    [again] = (await (await other.ana("/sheet export")).files()).values()
    found = [STORED.validate_python(character["sheet"]) for character in json.loads(again)["characters"]]
    assert found == [STORED.validate_python(row["sheet"]) for row in rows]
