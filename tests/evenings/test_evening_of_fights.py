"""The demo's three fights: a fighter, a caster and a healer against four NPCs, with nothing typed."""

import re
from collections import defaultdict
from typing import NamedTuple

import pytest

PLAYERS = ("Ana", "Bo", "Cy")


class Fight(NamedTuple):
    foe: str
    its_weapon: str
    its_blast: str  # at the whole party
    party: tuple[str, str, str]  # Ana's fighter, Bo's caster and Cy's healer
    weapon: str
    spell: str  # at three foes
    heal: str
    others: dict[str, str]  # what a character does in the last round instead


FIGHTS = {
    "Ashfall": Fight(
        "Ash Wolf",
        "Bite",
        "Ash Breath",
        ("Cleo", "Matt", "Nia"),
        "Longsword",
        "Fireball",
        "Mend",
        {"Matt": "Slow"},
    ),
    "The Derelict": Fight(
        "Salvage Drone",
        "Claw",
        "Shrapnel",
        ("Vex", "Oru", "Kit"),
        "Pistol",
        "Surge",
        "Patch Up",
        {"Vex": "Reload"},
    ),
    "Lantern Street": Fight(
        "Night Warden",
        "Halberd",
        "Sweep",
        ("Ivy", "Rook", "Tam"),
        "Stiletto",
        "Flare",
        "Mend",
        {"Tam": "Bless"},
    ),
}
TURN = r"Round (\d) · (.*)'s turn"


def test_the_demo_opens_on_a_first_character_as_the_readme_tells_it(phone):
    assert "First make a character" in "".join(phone.everything_in_view())
    phone.tap("Di", "Make a character", dice=["free"])
    phone.tap("Di", "Roll…")
    phone.fill(name="Pip")
    phone.tap("Di", "Save")
    assert "Pip: Strength" in phone.tap("Di", "Strength")


def test_the_demos_other_players_are_one_tap_from_a_roll(phone):
    assert "Success · degree +3" in phone.tap("Ana", "Strength", dice=(3, 3, 3, 3))
    assert "with which attribute" in phone.tap("Ana", "Firearms…")
    phone.tap("Ana", "Back")
    phone.tap("Ana", "Spend")
    assert "Ammo 10/12" in phone.tap("Ana", "2")
    phone.type("GM", "/play")
    phone.tap("GM", "Damage")
    phone.pick("GM", "Salvage Drone 1", "Oru")
    assert "reserve 6/10" in phone.tap("GM", "4")
    phone.tap("GM", "Heal")
    assert "reserve 10/10" in phone.tap("GM", "All")
    phone.tap("GM", "Ask")
    assert "0 of 3 rolled" in phone.tap("GM", "Will")
    assert "The GM asks: Will test" in phone.type("Cy", "/play")


@pytest.mark.parametrize("campaign", FIGHTS)
def test_a_fight_by_tapping(phone, campaign):
    fight = FIGHTS[campaign]
    players = dict(zip(fight.party, PLAYERS, strict=True))
    phone.type("GM", f"/campaign bind name:{campaign}")
    if campaign == "The Derelict":  # a wound from before the fight
        phone.type("GM", "/reserve damage attribute:Strength amount:3 bleed:1 character:Vex")
    if "The GM asks" in phone.type("GM", f"/fight start who:{fight.foe}", dice=["free"]):
        for person in PLAYERS:
            phone.tap(person, "Act")
            if "Succeed at a cost" in phone.tap(person, "Roll"):
                phone.tap(person, "Succeed at a cost")

    turns = []
    taps = defaultdict(list)  # by the action's name: from Act to its card, for each use
    turn = re.search(TURN, phone.latest("'s turn"))
    while turn[1] != "4":
        turns.append(turn[0])
        name = turn[2]
        person = players.get(name, "GM")
        taps_before = phone.taps
        assert turn[0] in phone.tap(person, "Act")
        action = aim(phone, fight, person, name, int(turn[1]))
        if action:
            card = phone.tap(person, action)
            assert re.search(rf"{name} (attacks .* with|uses) {action}", card), card
            taps[action].append(phone.taps - taps_before)
            settle(phone, players, name, action)
        phone.tap(person, "Next turn" if person == "GM" else "End turn")
        turn = re.search(TURN, phone.latest("'s turn"))

    print(campaign, dict(taps))
    assert len(set(turns)) == len(turns) > 12
    assert phone.letters == 0
    expected = {fight.its_weapon, fight.its_blast, fight.weapon, fight.spell, fight.heal}
    expected.update(fight.others.values())
    if campaign == "The Derelict":
        expected.add("First Aid")
    assert set(taps) == expected
    assert min(taps[fight.weapon]) == min(taps[fight.spell]) == 2
    assert max(taps[fight.spell]) <= 6
    assert max(taps[fight.heal]) <= 4
    assert "Still open" not in phone.type("GM", "/fight end")


def aim(phone, fight, person, name, round_number):
    """Chooses the targets on the open panel, and returns the action to tap, or None if it has no use."""
    fighter, caster, _ = fight.party
    offered = phone.options(person, "Target: ")
    foes = [label for label in offered if fight.foe in label]
    standing = [label for label in offered if fight.foe not in label and "down" not in label]
    if person == "GM":
        if name.endswith("1"):
            choose(phone, person, standing)
            return fight.its_blast
        choose(phone, person, standing[:1])
        return fight.its_weapon
    if not foes and name in (fighter, caster):
        return None
    if round_number == 3 and name in fight.others:
        if name == caster:
            choose(phone, person, foes[:1])
        return fight.others[name]
    if name == fighter:
        return fight.weapon
    if name == caster:
        choose(phone, person, foes[:3])
        return fight.spell
    bleeding = [label for label in offered if "bleeding" in label]
    if bleeding and round_number == 1:
        choose(phone, person, bleeding[:1])
        return "First Aid"
    hurt = [label for label in offered if fight.foe not in label and " · " in label]
    if not hurt:
        return None
    choose(phone, person, hurt[:1])
    return fight.heal


def choose(phone, person, labels):
    """Leaves the target select at those options, with no tap if it has them already."""
    if phone.options(person, "Target: ", only_chosen=True) != labels:
        phone.pick_several(person, "Target: ", labels)


def settle(phone, players, actor, action):
    """Has each tap that the action's card waits for made by whoever it is for."""

    def card():
        return phone.latest(f" with {action}\n", f" uses {action}")

    for name, person in players.items():
        is_awaited = rf"To defend: [^\n]*{name}|{name}: Waiting for Defend|attacks {name} with.*No die falls"
        if re.search(is_awaited, card(), re.DOTALL):
            phone.tap(person, "Defend")
        if re.search(is_awaited, card(), re.DOTALL):  # it asks which ability
            phone.tap(person, "Roll")
    while "Sacrifice to decide" in card():
        phone.tap(players.get(actor, "GM"), "Succeed at a cost")
    while "Injury check is due" in card():
        phone.tap("GM", "Injury check")
    assert "Waiting" not in card()
