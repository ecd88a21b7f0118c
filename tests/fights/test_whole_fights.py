"""Three players against four NPCs for three rounds: one typed command an attack, and all else by tapping."""

import re

import pytest

from tests.fights import cast

FOLLOW_UPS = ("Defend", "Succeed at a cost", "Injury check")


@pytest.mark.parametrize("system", cast.SHEETS)
async def test_a_whole_fight(table, system):
    players = dict(zip(cast.SHEETS[system], (table.ana, table.bo, table.cy), strict=False))
    tracker, gm = await cast.start(table, system), table.gm
    table.dice.free = True
    for player in players.values() if "Roll" in tracker.buttons else ():
        await player.taps(tracker, "Roll")

    turns, hits = [], 0
    await table.env.advance_time(2)
    while not tracker.title.startswith("Round 4"):
        turns.append(tracker.title)
        name = re.fullmatch(r"Round \d · (.*)'s turn", tracker.title)[1]
        standing = re.findall(r"^[▶○✓] ([\w ]+\w)", tracker.public, re.MULTILINE)
        foes = [other for other in standing if (other in players) != (name in players)]
        if foes:
            target = foes[len(turns) % len(foes)]
            attack = await players.get(name, gm).does(f"/{system} attack target:{target} character:{name}")
            hits += await settle(attack, players.get(target, gm), players.get(name) or players[target])
        await table.env.advance_time(2)
        await players.get(name, gm).taps(tracker, "Next")

    assert len(set(turns)) == len(turns) > 14
    assert hits > 2
    assert "(max" in (hurt := await gm("/reserve show")) or "/" in hurt
    assert "Still open" not in await gm.does("/fight end")


async def settle(attack, defender, roller):
    """Whether it hit."""
    for label in FOLLOW_UPS:
        if label in attack.buttons:
            reply = await (roller if label == "Succeed at a cost" else defender).taps(attack, label)
            if "Roll with…" in reply.title:
                await defender.taps(reply, "Roll")
                await defender.table.env.advance_time(2)
    title = attack.holding("Undo").embeds[0].title
    assert title.startswith(("Hit", "Miss"))
    return title.startswith("Hit")
