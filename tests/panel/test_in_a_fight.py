"""What a fighter's panel opens on, and what a double tap does."""

import pytest

from tests.fights import cast
from tests.panel.reading import chosen


@pytest.mark.parametrize(
    ("system", "weapon", "stat"),
    [("flux", "Longsword", "Attack"), ("degree", "Pistol", "Strength"), ("effort", "Sword", "Dodge")],
)
async def test_it_opens_on_the_target_the_weapons_and_end_turn(table, system, weapon, stat):
    ana = table.ana
    await cast.start(table, system)
    if system == "effort":
        for person, faces in ((ana, (8, 8, 8)), (table.bo, (1, 1, 1)), (table.cy, (1, 1, 1))):
            await person.taps(await person("/play"), "Roll", dice=faces)
    panel = await ana("/play")
    assert [label for label in panel.buttons if label != "Spend"] == [weapon, "End turn", "Stats", "Refresh"]
    assert "Target: Bandit 1" in chosen(panel)
    await ana.taps(panel, "Stats")
    assert {stat, "End turn", "Weapons"} <= set(panel.buttons)
    assert weapon not in panel.buttons
    assert weapon in (await ana.taps(panel, "Weapons")).buttons


async def test_numbers_that_the_rules_only_read_are_not_offered(table):
    stats = "Attack 9, Self Defense 4, Defense 9, Mental Defense 8, CAS 2, Initiative 3, DR 1, Armor 2, HP 30"
    await table.ana.does(f"/sheet create name:Cleo system:flux stats:{stats}, pool Ammo 6")
    assert (await table.ana("/play")).buttons == ["Check", "Attack", "Self Defense", "Spend", "Refresh"]
    panel = await table.gm("/play")
    assert (await table.gm.taps(panel, "Ask")).buttons == ["Check", "Attack", "Self Defense", "Back"]


async def attacks_made(table):
    return (await table.gm("/log")).text.count("Pistol")


@pytest.mark.on_postgresql_too
async def test_two_taps_at_once_attack_once(table):
    ana = table.ana
    panel = await ana.taps(await cast.start(table, "degree"), "Act")
    table.dice.free = True
    replies = await table.deliver(ana.tap_later(panel, "Pistol"), ana.tap_later(panel, "Pistol"))
    assert sorted(bool(reply.public) for reply in replies) == [False, True]
    assert await attacks_made(table) == 1
    await ana.taps(panel, "Pistol")
    assert await attacks_made(table) == 2


async def test_a_second_tap_is_known_after_a_restart(table):
    ana = table.ana
    panel = await ana.taps(await cast.start(table, "degree"), "Act")
    table.dice.free = True
    second_tap = ana.tap_later(panel, "Pistol")
    await ana.taps(panel, "Pistol")
    await table.restart()
    assert "second tap" in (await table.deliver(second_tap))[0].refusal
    assert await attacks_made(table) == 1
