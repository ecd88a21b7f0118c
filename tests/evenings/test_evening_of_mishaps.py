"""The demo's three fights, each with a mistaken Next, a reinforcement and an undone killing blow."""

import re
from typing import NamedTuple

import pytest

from tests.harness.dice import LUCK


class Fight(NamedTuple):
    foe: str
    players: tuple  # the first two in the order
    initiative: tuple
    high_roll: tuple  # the reinforcement's
    softening: str  # leaves the first foe within one blow of the third player
    weapon: str
    blow: tuple


FIGHTS = {
    "Ashfall": Fight(
        "Ash Wolf", ("Cleo", "Matt"), (12, 12, 8, 9, 8, 7), (20,), "HP amount:12", "Bow", (5, 5, 3, 6)
    ),
    "The Derelict": Fight(
        "Salvage Drone",
        ("Vex", "Oru"),
        (*LUCK[8], *LUCK[6], *LUCK[2], *LUCK[0], *LUCK[-1], *LUCK[-2]),
        LUCK[10],
        "Endurance amount:15",
        "Cutter",
        (*LUCK[5], *LUCK[0], 6),
    ),
    "Lantern Street": Fight("Night Warden", ("Ivy", "Rook"), (), (), "Body amount:3", "Cudgel", (6, 8, 8, 6)),
}


def whose_turn(text):
    [name] = set(re.findall(r"Round \d · (.*)'s turn", text))
    return name


def announced(phone):
    """Whose turn the table's one card with Act announces. The tracker, which has Act too, must agree."""
    inviting = [text for text in phone.everything_in_view() if re.search(r"^Act$", text, re.MULTILINE)]
    assert len(inviting) == 2
    return whose_turn("\n".join(inviting))


@pytest.mark.parametrize("campaign", FIGHTS)
def test_nobody_loses_a_turn_or_has_two(phone, campaign):
    fight = FIGHTS[campaign]
    first, second = fight.players
    foes = [f"{fight.foe} {number}" for number in (1, 2, 3, 4)]
    phone.type("GM", f"/campaign bind name:{campaign}")
    if "rolling initiative" in phone.type(
        "GM", f"/fight start who:{', '.join(foes[:3])}", dice=fight.initiative
    ):
        for person in ("Ana", "Bo", "Cy"):
            phone.tap(person, "Roll", dice=(6, 6, 6))
    assert announced(phone) == first

    phone.tap("GM", "Next")
    assert announced(phone) == second
    phone.tap("GM", "Back")
    assert announced(phone) == first

    phone.tap("Ana", "Act")
    phone.tap("Ana", "End turn")
    phone.type("GM", f"/fight add who:{foes[3]}", dice=fight.high_roll)
    assert announced(phone) == second
    phone.tap("Bo", "Act")
    phone.tap("Bo", "End turn")

    phone.type("GM", f"/reserve damage character:{foes[0]} attribute:{fight.softening}")
    if f"Target: {foes[0]}" not in phone.tap("Cy", "Act"):
        phone.pick("Cy", "Target: ", f"Target: {foes[0]}")
    assert "down" in phone.tap("Cy", fight.weapon, dice=fight.blow)
    phone.tap("Cy", "End turn")
    assert announced(phone) == foes[1]
    assert "Undone" in phone.type("GM", "/undo entry:" + re.findall(r"#(\d+)", phone.latest(" attacks "))[-1])
    assert announced(phone) == foes[1]

    phone.tap("GM", "Act")
    turns = []
    for _ in range(4):
        panel = phone.tap("GM", "Next turn")
        turns.append(announced(phone))
        assert f"Play {turns[-1]}" in panel or turns[-1] == first
    # The reinforcement opens round 2, or in Effort, where opponents share one place, closes round 1.
    assert turns == [foes[0], foes[2], foes[3], first]
    phone.type("GM", "/fight end")
