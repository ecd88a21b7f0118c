"""Three evenings a week apart, in each game. Everyone taps where the panel has a way."""

from typing import NamedTuple

import pytest

from tests.campaign.clock import hours_pass
from tests.harness.reply import Reply, buttons_of, text_of
from tests.panel.reading import panel_text


class Game(NamedTuple):
    player: str
    wolf: str
    vital: str
    stat: str  # as the panel lists it
    raised: str  # as the recap tells it
    after_two_hours: str  # Bo's character, from 9 points lost


GAMES = {
    "flux": Game(
        "Strength 9, Endurance 9, Vitality 1, Reaction 1, weapon Sword 2d8",
        "HP 5, Attack 30, Defense 10, weapon Bite 1d4",
        "HP",
        "Strength 9",
        "Strength 9 → 10",
        "HP 63/64 · 8 back",
    ),
    "degree": Game(
        "Strength +3, Endurance +2, pool Ammo 12, weapon Sword 3d8",
        "Endurance -10, weapon Bite 1d4",
        "Endurance",
        "Strength +3",
        "Strength +3 → +4",
        "Endurance +2 (max +2) · reserve 9/10 · 8 back",
    ),
    "effort": Game(
        "Body 60 recovers 4, Blades (Martial) 2d10, Dodge (Skills) 2d6, weapon Sword 2d8 with Blades",
        "Body 5, Initiative 4, Defense 3, Strike Value 5, weapon Bite 1d4",
        "Body",
        "Blades (Martial)",
        "Blades 2d10 → 2d12",
        "Body 59/60 · 8 back",
    ),
}
OWED = ("Roll", "Defend", "Succeed at a cost", "Injury check")


async def settle_what_is_owed(people):
    for person in people:
        panel = await person.does("/play")
        while due := [label for label in OWED if label in buttons_of(panel.messages[0])]:
            await person.taps(panel, due[0])


async def fight_wolves(table, count, players):
    """Plays the encounter from the bestiary to its end, and clears it away. Returns the first tracker."""
    gm = table.gm
    panel = await gm.does("/play")
    await gm.taps(panel, "Fight")
    await gm.picks(panel, "Wolf")
    await gm.picks(panel, f"{count} new copies")
    await gm.taps(panel, "Start the fight")
    tracker = next(m for m in reversed(table.channel.history()) if m.content.startswith("Tracker"))
    first_seen = text_of(tracker)
    await settle_what_is_owed(players.values())
    for _ in range(200):
        order = text_of(next(m for m in table.channel.history() if m.id == tracker.id))
        if order.count("· down") >= count:
            break
        whose = order.partition("'s turn")[0].rpartition(" · ")[2]
        person = players.get(whose, gm)
        own = Reply(await person.member.click(tracker, label="Act"))
        await person.taps(own, "Sword" if whose in players else "Bite")
        await settle_what_is_owed(players.values())
        await person.taps(own, "End turn" if whose in players else "Next turn")
    await gm.taps(await gm.does("/fight end"), "Clear the copies")
    return first_seen


async def rest(table, how_long):
    panel = await table.gm.does("/play")
    await table.gm.taps(panel, "Rest")
    await table.gm.taps(panel, how_long)
    return text_of(table.channel.history()[-1])


async def a_week_passes(table):
    await hours_pass(table, 7 * 24)
    await table.restart()


@pytest.mark.parametrize("system", GAMES)
async def test_three_evenings(table, system):
    game, gm, ana, bo, cy = GAMES[system], table.gm, table.ana, table.bo, table.cy
    party = {"Ada": ana, "Bran": bo, "Cora": cy}
    table.dice.reseed(3)

    # The first: characters, a bestiary, an encounter, and a wound that is left to bleed.
    await gm.does(f"/campaign create name:Ashfall game:{system}")
    await gm.does("/campaign rules recovery:4")
    for name, person in party.items():
        await person.does(f"/sheet create name:{name} like:starter stats:{game.player}")
    await gm.does(f"/sheet create name:Wolf hidden:true stats:{game.wolf}")
    assert (await fight_wolves(table, 3, party)).count("unhurt") == 3
    await gm.does(f"/reserve damage who:party attribute:{game.vital} roll:1d4")
    assert "A full rest" in await rest(table, "Full rest")
    await gm.does(f"/reserve damage character:Ada attribute:{game.vital} amount:3 bleed:1")
    await gm.does(f"/reserve damage character:Bran attribute:{game.vital} amount:9")
    await gm.does("/counter name:XP amount:12 who:party")
    await a_week_passes(table)

    # The second: what happened last week? Cy is absent, and Ada's bleed goes on through a rest.
    first = (await bo.does("/recap")).public
    assert "⚔️ Wolf × 3" in first
    assert "3 down" in first
    assert f"Still bleeding: Ada's {game.vital} (1 a turn)" in first
    await cy.does("/sheet away")
    await ana.is_refused("/sheet away", "bleeding")
    rested = await rest(table, "2 hours")
    assert game.after_two_hours in rested
    assert f"Still bleeding, so nothing came back: Ada's {game.vital}" in rested
    assert "1 lost" in await gm.does("/turn next")
    panel = await bo.does("/play")
    await bo.taps(panel, "Raise")
    await bo.picks(panel, game.stat)
    await bo.taps(panel, "10")
    assert "XP 2" in panel_text(panel)
    await gm.does("/reserve stabilize character:Ada")
    tracker = await fight_wolves(table, 2, {"Ada": ana, "Bran": bo})
    assert ("Wolf 2 · unhurt" in tracker, "Wolf 3" in tracker, "Cora" in tracker) == (True, False, False)
    await a_week_passes(table)

    # The third: Cy is back, reads what she missed, and all wake whole.
    second = (await cy.does("/recap")).public
    assert all(words in second for words in (game.raised, "XP 2 (−10)", "Cora · away", "⚔️ Wolf × 2"))
    assert "Still bleeding" not in second
    await cy.does("/sheet away back:true")
    assert "Cora" in await fight_wolves(table, 4, party)
    await rest(table, "Full rest")
    assert game.vital not in await gm("/reserve show")
    third = await gm.does("/recap")
    assert ("⚔️ Wolf × 4" in third, list(await third.files())) == (True, ["recap.png"])
    assert (await gm.does("/recap session:3")).public == first
    assert (await gm("/sheet list")).text.count("Wolf") == 1
