"""An encounter from the bestiary, a rest, a raise and a recap, by taps on a phone."""

import pytest

# The campaign, its opponent, the pool that a hit hurts, the party, and the stat that Ana raises.
GAMES = {
    "flux": ("Ashfall", "Ash Wolf", "HP", ("Cleo", "Matt", "Nia"), "Attack"),
    "degree": ("The Derelict", "Salvage Drone", "Endurance", ("Vex", "Oru", "Kit"), "Strength"),
    "effort": ("Lantern Street", "Night Warden", "Body", ("Ivy", "Rook", "Tam"), "Lockpicking"),
}
A_ROLL = {
    "flux": "/flux check free:true need:2",
    "degree": "/degree test attribute:Agility",
    "effort": "/effort roll ability:Lockpicking tn:7",
}


def counting(phone):
    """Returns the taps since the last call."""
    taps, phone.taps = phone.taps, 0
    return taps


@pytest.mark.parametrize("system", GAMES)
def test_between_fights(phone, system):
    campaign, opponent, vital, (first, second, third), stat = GAMES[system]
    if system != "degree":
        phone.type("GM", f"/campaign bind name:{campaign}")
    phone.type("GM", f"/sheet create name:Stalker like:{opponent} 1 hidden:true", dice=["free"])
    for _ in range(4):
        phone.type("Ana", A_ROLL[system])

    phone.type("GM", "/play")
    phone.tap("GM", "Fight")
    phone.pick_several("GM", "Choose a foe", ["Stalker\nHidden"])
    phone.pick("GM", "1 new copy of Stalker", "3 new copies")
    assert "Stalker 3" in phone.tap("GM", "Start the fight")
    assert counting(phone) == 7

    phone.type("GM", f"/reserve damage attribute:{vital} amount:3 who:{first}, {third}")
    phone.type("GM", f"/reserve damage attribute:{vital} amount:2 character:{second} bleed:1")
    phone.type("GM", "/turn next count:2")
    phone.type("GM", f"/reserve damage attribute:{vital} amount:4 character:{first}")
    phone.type("GM", f"/reserve damage attribute:{vital} amount:99 who:Stalker")
    phone.type("GM", "/fight end")
    assert "3 NPCs deleted" in phone.tap("GM", "Clear the copies")

    phone.type("GM", "/play")
    counting(phone)
    phone.tap("GM", "Rest")
    assert f"nothing came back: {second}'s {vital}" in phone.tap("GM", "Full rest")
    assert counting(phone) == 2

    phone.type("GM", "/counter name:XP amount:12 who:party")
    phone.type("Ana", "/play")
    phone.tap("Ana", "Raise")
    phone.pick("Ana", "Choose a stat", stat)
    assert "XP 2" in phone.tap("Ana", "10")
    assert counting(phone) == 4

    told = phone.tap("GM", "Recap")
    assert "Stalker × 3 · 3 rounds" in told
    assert "#" not in told, "Its markup is of a kind that is drawn"
    assert f"Still bleeding: {second}'s {vital}" in told
    widths = phone.page.evaluate("() => [...document.images].map(image => image.naturalWidth)")
    assert 900 in widths, "The chart is shown"
