"""However a roll is started, it has the same options, and they are stored whole."""

import json

import pytest
from sqlalchemy import Text, cast, select

from bot.store.models import EntryRow
from tests.fights import cast as party

CLIMB = {
    "command": "degree test",
    "attribute": "Strength",
    "skill": "Climbing",
    "modifier": 0,
    "reason": None,
    "damage": True,
    "unskilled": False,
}


async def stored_options(table):
    """Returns the options of each roll in the log, as its row has them."""
    details = select(cast(EntryRow.detail, Text)).where(EntryRow.kind == "roll").order_by(EntryRow.number)
    rows = await table.bot.services.database.read(lambda session: session.scalars(details).all())
    return [json.loads(row)["options"] for row in rows]


async def test_a_command_again_a_saved_roll_the_panel_and_a_request_store_the_same(table):
    ana, table.dice.free = table.ana, True
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3, skill Climbing +1 with Strength")
    await ana.taps(await ana.does("/degree test attribute:str skill:cl"), "Again")
    await ana.does("/saved add name:Up")
    await ana.does("/saved roll name:Up")
    await ana.taps(await ana("/play"), "Climbing")
    await ana.taps(await table.gm.does("/degree ask attribute:stre skill:climb"), "Roll")
    assert await stored_options(table) == [CLIMB] * 5


async def test_defend_rolls_the_options_that_waited(table):
    await party.start(table, "degree")
    table.dice.free = True
    attack = await table.gm.does("/degree attack character:Bandit 1 target:Vex weapon:cl against:dex")
    [waited] = await stored_options(table)
    assert (waited["weapon"], waited["against"]) == ("Club", "Dexterity")
    await table.ana.taps(attack, "Defend")
    assert await stored_options(table) == [waited]


@pytest.mark.parametrize(
    ("system", "stats", "line", "stat", "longer"),
    [
        ("flux", "Might 5", "/flux contest power:mig + 1 against:3", "Might", "Mighty 9"),
        ("flux", "Might 5", "/roll dice:d6 + mig", "Might", "Mighty 9"),
        ("degree", "skill Climb +1", "/degree test attribute:Will skill:cl", "Climb", "skill Climbing +4"),
        ("effort", "Run (Skills) 2d6", "/effort roll tn:4 ability:ru", "Run", "Running (Skills) 2d8"),
        ("effort", "quality Calm +1", "/effort save tn:4 quality:ca", "Calm", "quality Calmer +2"),
    ],
)
async def test_a_stored_name_is_never_taken_as_the_start_of_another(table, system, stats, line, stat, longer):
    ana, table.dice.free = table.ana, True
    await ana.does(f"/sheet create name:Vex system:{system} stats:{stats}")
    card = await ana.does(line)
    await ana.does("/saved add name:Kept")
    assert "Kept" in (await ana("/play")).buttons
    await ana.does(f"/sheet remove stat:{stat}")
    await ana.does(f"/sheet set stats:{longer}")
    await ana.cannot_tap(card, "Again", f"Vex's sheet has no {stat}.")
    await ana.is_refused("/saved roll name:Kept", f"Vex's sheet has no {stat}.")
    assert "Kept" not in (await ana("/play")).buttons


async def test_a_target_that_lost_its_stat_is_named(table):
    ana, table.dice.free = table.ana, True
    await ana.does("/sheet create name:Vex system:flux stats:Attack 5")
    await table.bo.does("/sheet create name:Oru system:flux stats:Grit 5")
    card = await ana.does("/flux contest power:att target:Oru against:gri")
    await table.bo.does("/sheet remove stat:Grit")
    await table.bo.does("/sheet set stats:Gritty 7")
    await ana.cannot_tap(card, "Again", "Oru has no Grit now", "/flux contest")


async def test_a_stat_whose_name_looks_like_a_label_outlasts_the_words(table):
    gm, ana = table.gm, table.ana
    await ana.does('/sheet create name:Cleo system:flux stats:Aura 100, "Aura [fire]" 5')
    await gm.does("/roll dice:d6 [zqlabel] + Aura [fire] character:Cleo visibility:secret", dice=[1])
    assert "dice:d6 + Aura [fire] " in await gm.does("/saved add name:Glow shared:true")
    card = await gm.does("/roll dice:d6 [zqlabel] + Aura [fire] character:Cleo", dice=[1])
    await gm.taps(await gm("/forget"), "Delete")
    assert "Total 6" in await ana.taps(card, "Again", dice=[1])
    assert "zqlabel" not in str(await table.stored())


async def test_a_shared_attack_is_never_made_by_the_npc_in_play(table):
    await party.start(table, "degree")
    table.dice.free = True
    await table.gm.does("/degree attack character:Vex target:Bandit 2")
    await table.gm.does("/saved add name:Swing shared:true")
    await table.gm.does("/fight order character:Bandit 1 initiative:99")
    while "Bandit 1's turn" not in await table.gm.does("/fight next"):
        assert "Round 3" not in await table.gm("/fight show")
    await table.gm.is_refused("/saved roll name:Swing", "You have no Degree sheet")
