from pathlib import Path

from tests.harness.dice import LUCK


def test_a_request_a_bleed_a_mistake_and_its_undo(phone):
    assert "Cold Harbour begins" in phone.type("GM", "/campaign create name:Cold Harbour")
    party = Path(__file__).with_name("party.csv")
    assert "Import 5 new" in phone.type("GM", "/sheet import system:degree", file=party)
    assert "Juno" in phone.tap("GM", "Import")
    phone.type("GM", "/sheet give player:@Ana character:Juno")
    phone.type("GM", "/sheet give player:@Bo character:Pike")
    made = phone.type("GM", "/sheet create name:Scavenger system:degree stats:Str 1, Agility 2 count:10")
    assert "Scavenger 10" in made
    assert "Whole: Juno" in phone.type("GM", "/reserve board")
    phone.type("Ana", "/sheet use character:Juno")
    phone.type("GM", "/sheet away character:Wren")

    asked = phone.type("GM", "/degree ask attribute:agi skill:Climbing modifier:-2 reason:spinning hull")
    assert "0 of 4 rolled" in asked
    fall = phone.tap("Ana", "Roll", dice=LUCK[-9])
    assert "Failure · degree −10" in fall
    assert "Agility −3 (max −2) · reserve 10/10 · bleeding 1" in fall
    assert "Success · degree 0" in phone.tap("Bo", "Roll", dice=LUCK[5])
    assert "already rolled" in phone.tap("Bo", "Roll")
    assert "4 of 4 rolled" in phone.tap("GM", "Roll for the rest", dice=LUCK[1] + LUCK[-1])
    assert "Request closed" in phone.tap("GM", "Close")

    phone.type("GM", "/reserve damage attribute:Strength amount:4 character:Scavenger 3 bleed:2")
    assert "reserve 9/10 · bleeding 1" in phone.type("GM", "/turn next")
    assert "reserve 8/10 · bleeding 1" in phone.tap("GM", "Next turn")
    assert "Will +2 (max +5)" in phone.type("GM", "/reserve damage attribute:Will amount:30 character:Pike")
    assert "Will +5 (max +5) · reserve 10/10" in phone.tap("GM", "Undo")

    assert (
        "degree"
        not in phone.type("Ana", "/degree test attribute:Will visibility:blind", dice=LUCK[-3]).split(
            "Blind"
        )[-1]
    )
    assert "Will 0 (max 0) · reserve 7/10" in phone.tap("GM", "Reveal")
    assert "chance of success" in phone.type("Ana", "/degree odds attribute:Agility")
    assert "Did you mean Strength" in phone.type("Ana", "/degree test attribute:Strenght")
    assert "score −4 in 8 turns" in phone.type("Bo", "/reserve show")
    assert "bleed stops" in phone.type("GM", "/reserve heal character:Juno attribute:Agility amount:5")
    assert "undone" in phone.type("Bo", "/log")
    assert "Scavenger 3" not in phone.everything("Bo")
