"""The demo's three fights, three players against four NPCs for three rounds, with nothing typed."""

import re

import pytest

FIGHTS = {
    "Ashfall": ("Ash Wolf", "Bite", {"Cleo": "Longsword", "Matt": "Axe", "Nia": "Bow"}),
    "The Derelict": ("Salvage Drone", "Claw", {"Vex": "Pistol", "Oru": "Wrench", "Kit": "Cutter"}),
    "Lantern Street": ("Night Warden", "Halberd", {"Ivy": "Stiletto", "Rook": "Sabre", "Tam": "Cudgel"}),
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
    foe, its_weapon, weapons = FIGHTS[campaign]
    players = dict(zip(weapons, ("Ana", "Bo", "Cy"), strict=True))
    phone.type("GM", f"/campaign bind name:{campaign}")
    if "The GM asks" in phone.type("GM", f"/fight start who:{foe}", dice=["free"]):
        for person in players.values():
            phone.tap(person, "Act")
            if "Succeed at a cost" in phone.tap(person, "Roll"):
                phone.tap(person, "Succeed at a cost")

    turns, hits, turn = [], 0, re.search(TURN, phone.latest("'s turn"))
    while turn[1] != "4":
        turns.append(turn[0])
        name, person = turn[2], players.get(turn[2], "GM")
        panel = phone.tap(person, "Act")
        assert turn[0] in panel
        wanted = f"Target: {list(players)[int(name[-1]) % 3]}" if person == "GM" else ""
        if turn[1] == "1" and wanted not in panel:  # later rounds keep the choice
            phone.pick(person, "Target: ", wanted)
        if "Choose a target" not in panel:
            attack = phone.tap(person, weapons.get(name, its_weapon))
            target = re.search(rf"{name} attacks (.*) with", attack)[1]
            hits += settle(phone, players.get(target, "GM"), players.get(name) or players[target])
        phone.tap(person, "Next turn" if person == "GM" else "End turn")
        turn = re.search(TURN, phone.latest("'s turn"))

    assert len(set(turns)) == len(turns) > 12
    assert hits > 2
    assert "Still open" not in phone.type("GM", "/fight end")


def settle(phone, defender, roller):
    """Whether it hit."""
    if "Waiting for Defend" in phone.latest(" attacks "):
        phone.tap(defender, "Defend")
    if "Waiting for Defend" in phone.latest(" attacks "):  # it asks which ability
        phone.tap(defender, "Roll")
    if "Sacrifice to decide" in phone.latest(" attacks "):
        phone.tap(roller, "Succeed at a cost")
    if "Injury check is due" in phone.latest(" attacks "):
        phone.tap(defender, "Injury check")
    return re.search("^(Hit|Miss)( · |$)", phone.latest(" attacks "), re.MULTILINE)[1] == "Hit"
