"""What a turn ticks, and what its card says."""

import json

import pytest

from tests.harness.dice import LUCK


@pytest.fixture
async def bleeding(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3, Will -10")
    await table.ana.does("/reserve damage attribute:Strength amount:5 bleed:2")


async def test_the_card_shows_each_tick_the_points_lost_and_critical_loss(table, bleeding):
    await table.ana.does("/reserve damage attribute:Will amount:7 bleed:1")
    first = await table.gm.does("/turn next")
    assert "Strength +3 (max +3) · reserve 3/10 · bleeding 2" in first.public
    assert "5 → 3" in first.public

    later = await table.gm.does("/turn next count:2")
    assert later.title == "Turn 3"
    assert "Strength +3 → +2" in later.public
    assert "Will −10 (max −10) · reserve 0/10\n" in later.public
    assert "critical loss" in later.public.lower()
    assert "Will" not in await table.gm.taps(later, "Next turn")


@pytest.mark.on_postgresql_too
async def test_next_turn_pressed_twice_applies_once(table, bleeding):
    turn = await table.gm.does("/turn next")
    replies = await table.deliver(*(table.gm.tap_later(turn, "Next turn") for _ in range(2)))
    assert sorted(bool(reply.refusal) for reply in replies) == [False, True]
    assert "reserve 1/10" in await table.ana("/reserve show")
    await table.gm.cannot_tap(turn, "Next turn", "turn 2")
    await table.gm.does("/undo")
    assert "reserve 1/10" in await table.gm.taps(turn, "Next turn")


@pytest.mark.parametrize("absent", ["/sheet away character:Vex", "/sheet leave character:Vex"])
async def test_the_absent_do_not_bleed(table, bleeding, absent):
    await table.gm.does(absent)
    assert "Vex" not in await table.gm.does("/turn next")
    assert "reserve 5/10 · bleeding 2" in await table.ana("/reserve show character:Vex")


async def test_npcs_tick_for_the_gm_alone(table):
    await table.gm.does("/sheet create name:Ogre system:degree npc:true")
    await table.gm.does("/reserve damage attribute:Will amount:1 bleed:1 character:Ogre")
    turn = await table.gm.does("/turn next")
    assert "reserve 8/10" in turn.private
    assert "Ogre" not in turn.public


async def test_the_gm_is_reminded_of_the_newest_blind_rolls(table, bleeding):
    for _ in range(10):
        await table.bo.does("/roll dice:d6 visibility:blind", dice=[1])
    blind = await table.ana("/degree test attribute:Strength visibility:blind", dice=LUCK[-4])
    turn = await table.gm.does("/turn next")
    assert "Failure" not in turn.public
    assert "reserve 2/10" in (await table.gm.taps(turn, f"Reveal #{blind.number}")).public
    assert f"Reveal #{blind.number}" not in (await table.gm.does("/turn next")).buttons


@pytest.mark.parametrize("count", [0, 101])
async def test_too_few_or_too_many_turns(table, count):
    await table.gm.is_refused(f"/turn next count:{count}", "100")


async def test_sixty_hurt_characters_fit(table):
    gm, names = table.gm, [f"{n:02} " + "Long name " * 6 + "x" for n in range(60)]
    hurt = {"losses": {attribute: {"lost": 9, "bleed": 1} for attribute in ("strength", "will")}}
    characters = [{"name": name, "sheet": {"system": "degree"}, "condition": hurt} for name in names]
    campaign = {"format": "threefold-campaign", "version": 1, "name": "Crowd", "characters": characters}
    await gm.does("/campaign import", file=("campaign.json", json.dumps(campaign).encode()))

    board = await gm.does("/reserve board")
    for line in ("/turn next", "/reserve show", "/undo"):
        reply = await gm.does(line)
        whole = reply.text + "".join(data.decode() for data in (await reply.files()).values())
        assert all(name in whole for name in names), line
    assert names[0] in board
    assert "/reserve show" in board
    assert "Turn 1" in await gm.does("/log")

    asked = await gm.does("/degree ask attribute:Will")
    table.dice.free = True
    await gm.taps(asked, "Roll for the rest")
    assert "60 of 60 rolled" in asked
