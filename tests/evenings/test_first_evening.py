"""From the welcome card to a first roll each, by taps and forms. The only command is /play."""

import pytest

# Each step is a button, and what is typed or picked in the form that it opens.
FULL = {
    "Flux": [
        (
            "Name and stats…",
            {
                "name": "Cleo",
                "vitality": "6 8 9",
                "agility": "7 5 6",
                "resistance": "4 5 3",
                "wisdom": "4 3 5",
            },
        ),
        ("Add weapon…", {"usual": "Longsword"}),
        ("Add stat…", {"name": "Initiative", "value": "10"}),
    ],
    "Degree": [
        (
            "Name and attributes…",
            {"name": "Vex", "strength": "3 1 2", "speed": "0 1 -2", "will": "-1 1 0", "reflexes": "2 1 -3"},
        ),
        ("Add skill…", {"name": "Blades", "level": "Professional", "tested": "Agility"}),
        ("Add weapon…", {"name": "Cutter", "damage": "2d6", "skill": "Blades"}),
    ],
    "Effort": [
        ("Name and qualities…", {"name": "Ivy", "body": "2 7 3", "mind": "4 3 1", "spirit": "3 5 2"}),
        (
            "Add ability…",
            {"name": "Knives", "category": "Martial", "training": "Journeyman", "quality": "Agility"},
        ),
        ("Add weapon…", {"name": "Stiletto", "damage": "1d6"}),
    ],
}
OTHER_WAYS = {
    "Flux": [[("Name and stats…", {"name": name, "vitality": "9 9 9"})] for name in ("Matt", "Nia")],
    "Degree": [[("Roll…", {"name": "Oru"})], [("Buy…", {"name": "Kit", "strength": "3 -1 -2"})]],
    "Effort": [
        [("Name and qualities…", {"name": "Rook"}), ("Talent dice…", {"martial": "d12"})],
        [("Name and qualities…", {"name": "Tam", "body": "9 4 6"})],
    ],
}
NPC_FORM = {"Flux": "Name and stats…", "Degree": "Name and attributes…", "Effort": "Name and numbers…"}
OWN_ROLL = {"Flux": "Check", "Degree": "Blades", "Effort": "Knives"}
ANYONES_ROLL = {"Flux": "Check", "Degree": "Strength", "Effort": "Untrained"}
# The taps and letters from Make a character to the roll, as docs/players.md gives them.
FULL_COST = {"Flux": (18, 36), "Degree": (23, 41), "Effort": (20, 35)}
SHORTEST_TAPS = 6


@pytest.fixture
def server():
    return "empty"


def make_and_roll(phone, person, steps, roll, button="Make a character"):
    """Returns the taps and the letters that it took."""
    phone.taps = phone.letters = 0
    phone.tap(person, button)
    for opener, given in steps:
        phone.tap(person, opener)
        assert "not saved yet" in phone.fill(**given)
    phone.tap(person, "Save")
    name = steps[0][1]["name"]
    assert f"{name}: " in phone.tap(person, roll)
    return phone.taps, phone.letters


@pytest.mark.parametrize("game", FULL)
def test_a_gm_and_four_players_reach_a_first_roll(phone, game):
    assert "Threefold is at your table" in phone.everything("GM")
    phone.tap("GM", "Start a campaign", dice=["free"])
    assert "Ashfall begins" in phone.fill(name="Ashfall", game=game)
    assert "First make an NPC" in phone.type("GM", "/play")
    make_and_roll(phone, "GM", [(NPC_FORM[game], {"name": "Wolf"})], ANYONES_ROLL[game], "Make an NPC")

    assert make_and_roll(phone, "Ana", FULL[game], OWN_ROLL[game]) == FULL_COST[game]
    for person, steps in zip(("Bo", "Cy"), OTHER_WAYS[game], strict=True):
        make_and_roll(phone, person, steps, ANYONES_ROLL[game])

    assert "First make a character" in phone.type("Di", "/play")
    name_only = [(FULL[game][0][0], {"name": "Pip"})]
    assert make_and_roll(phone, "Di", name_only, ANYONES_ROLL[game]) == (SHORTEST_TAPS, len("Pip"))

    phone.tap("Di", "Add…")
    phone.tap("Di", "Pool…")
    assert "Pip's sheet changed" in phone.fill(name="Rations", maximum="4")
    phone.tap("Di", "Change…")
    if game == "Effort":
        phone.pick("Di", "Change which?", "Agility")
        phone.tap("Di", "Edit…")
        assert "quality Agility" in phone.fill(score="Score 7 to 10")


def test_a_sheet_from_notes_is_pasted_put_right_and_saved(phone):
    notes = "Vex\nStr +3 Agi -1\n\nSkills:\nClimbing +1\nSanity 2\n\nGear: rope, 2 torches"
    phone.tap("Ana", "Make a character")
    phone.tap("Ana", "Degree")
    phone.tap("Ana", "Paste a sheet")
    phone.fill(name="Vex", sheet=notes)
    phone.pick("Ana", "Change an entry", "skill Sanity")
    phone.pick("Ana", "What is it?", "Will +2")
    phone.tap("Ana", "Save")
    assert "Strength +3\nAgility -1\nWill +2\nskill Climbing +1" in phone.latest("Vex created")
