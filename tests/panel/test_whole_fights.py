"""Three rounds in each game, with each person on the one panel that Act first gave them."""

import re

import pytest

from tests.fights import cast
from tests.panel.reading import chosen, panel_text


@pytest.mark.parametrize("system", cast.SHEETS)
async def test_a_whole_fight(table, system):
    sheets, gm = cast.SHEETS[system], table.gm
    players = dict(zip(sheets, (table.ana, table.bo, table.cy), strict=False))
    tracker = await cast.start(table, system)
    table.dice.free = True
    panels = {person: await person.taps(tracker, "Act") for person in (*players.values(), gm)}

    async def settle(person):
        await person.taps(panel := panels[person], "Refresh")
        while owed := {"Roll", "Defend", "Injury check", "Succeed at a cost"}.intersection(panel.buttons):
            reply = await person.taps(panel, min(owed))
            if "Roll with…" in reply.private:
                await person.taps(reply, "Roll")
                await person.taps(panel, "Refresh")

    for player in players.values():
        await settle(player)
    await gm.taps(panels[gm], "Refresh")
    attackers = set()
    turns, turn = [], re.search(r"Round (\d) · (.*)'s turn", panel_text(panels[gm]))
    while turn[1] != "4":
        turns.append(turn[0])
        person = players.get(turn[2], gm)
        panel = panels[person]
        await settle(person)
        assert f"### {turn[2]}\n" in panel_text(panel)
        if target := re.search(r"Target: (\w+)", " ".join(chosen(panel))):
            weapon = re.search(r"weapon (\w+)", sheets[turn[2].split()[0]])[1]
            assert f"{turn[2]} attacks {target[1]}" in (await person.taps(panel, weapon)).public
            attackers.add(person)
            await settle(players.get(target[1], person))
        ended = await person.taps(panel, "Next turn" if person is gm else "End turn")
        assert "Still open" not in ended
        turn = re.search(r"Round (\d) · (.*)'s turn", ended.public)
    assert len(set(turns)) == len(turns) > 12
    assert attackers == set(panels)
