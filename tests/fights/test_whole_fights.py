"""Three players against four NPCs for three rounds: one typed command an attack, and all else by tapping."""

import re
from inspect import cleandoc

import pytest

from tests.fights import cast

FOLLOW_UPS = ("Defend", "Succeed at a cost", "Injury check")
# What `/reserve show` says after the three rounds, less its bars. Free dice fall the same way each time.
HURT = {
    "flux": """
        Reserves · round 4
        Cleo
        HP 92/102
        Matt · Severe Wound
        HP 20/40
        Nia · Severe Wound
        HP 22/30
        Bandit 1 · NPC · Minor Wound
        HP 11/20
        Bandit 4 · NPC
        HP 16/20
        Ashfall
    """,
    "degree": """
        Reserves · round 4
        Bandit 2 · NPC
        Endurance −10 (max −9) · reserve 7/10 · bleeding 1
        Agility 0 (max 0) · reserve 6/10
        Vex
        Endurance 0 (max 0) · reserve 2/10
        Agility 0 (max 0) · reserve 3/10
        Oru
        Agility +1 (max +1) · reserve 4/10
        Endurance 0 (max 0) · reserve 6/10
        Kit
        Strength +1 (max +1) · reserve 8/10
        Agility +3 (max +3) · reserve 7/10
        Bandit 1 · NPC
        Strength +1 (max +1) · reserve 1/10
        Endurance −9 (max −9) · reserve 5/10
        Agility 0 (max 0) · reserve 8/10
        Bandit 3 · NPC
        Endurance −9 (max −9) · reserve 8/10
        Ashfall
    """,
    "effort": """
        Reserves · round 4
        Ivy
        Body 3/8
        Rook · Void 7
        Body 0/6
        Tam
        Body 4/10
        Bandit 2 · NPC
        Body 0/7
        Bandit 3 · NPC
        Body 1/7
        Bandit 4 · NPC
        Body 3/7
        Ashfall
    """,
}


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
    shown = (await gm.does("/reserve show")).private.splitlines()
    assert [line for line in shown if line and line[0] not in "▰▱"] == cleandoc(HURT[system]).splitlines()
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
