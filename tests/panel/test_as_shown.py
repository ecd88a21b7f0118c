"""A tap makes the roll of the command that its screen describes, or is refused as that would be.

The command is worked out from the labels alone, as a player would read them.
"""

import random
import re
from collections import Counter

import pytest

from tests.harness.reply import selects_of
from tests.panel.reading import chosen

STEPS = 30  # in a fight, and as many again after it
MOST_SELECTS = 6

STATS = {
    "flux": "Attack 13, Defense 11, Wits 60, CAS 3, HP 900, weapon Sword 1d8, weapon Wand 1d4 with Wits",
    "degree": "Strength 3, Agility 1, skill Lore +2 with Will, weapon Sword 1d8, weapon Wand 1d4 with Will",
    "effort": "Swordplay (Martial) 2d8 with Agility, Dodge (Skills) 2d4, Body 90, Mind 3, Defense 5, "
    "Strike Value 6, quality Agility +2, quality Grit +1, tool Rope +1, weapon Sword 1d8 with Swordplay",
}
# What each button rolls while every select is left alone. A target of None is one that must be chosen.
ON_THE_SHEET = {
    "flux": {
        "Check": ("flux check", {}),
        "Attack": ("flux contest", {"power": "Attack", "target": None}),
        "Wits": ("flux contest", {"power": "Wits", "target": None}),
        "Sword": ("flux attack", {"weapon": "Sword", "target": None}),
        "Wand": ("flux attack", {"weapon": "Wand", "target": None}),
    },
    "degree": {
        "Strength": ("degree test", {"attribute": "Strength"}),
        "Lore": ("degree test", {"attribute": "Will", "skill": "Lore"}),
        "Sword": ("degree attack", {"weapon": "Sword", "target": None}),
        "Wand": ("degree attack", {"weapon": "Wand", "target": None}),
    },
    "effort": {
        "Swordplay": ("effort roll", {"tn": 4, "ability": "Swordplay"}),
        "Dodge": ("effort roll", {"tn": 4, "ability": "Dodge"}),
        "Untrained": ("effort roll", {"tn": 4, "category": "Skills"}),
        "Save": ("effort save", {"tn": 4}),
        "Sword": ("effort attack", {"weapon": "Sword", "target": None}),
    },
}
SAVED = {
    "flux": {
        "Leap": ("flux check", {"need": 2, "dice": 1, "bonus": -1}),
        "Lift": ("flux contest", {"power": "Attack", "against": 30, "bonus": 1}),
        "Outwit": ("flux contest", {"power": "Wits", "target": "Rat 2", "against": "Wits"}),
        "Lunge": ("flux attack", {"weapon": "Sword", "target": "Rat 2", "dice": 2}),
    },
    "degree": {
        "Leap": ("degree test", {"attribute": "Agility", "modifier": 2}),
        "Swim": ("degree test", {"attribute": "Strength", "modifier": -5, "reason": "armour"}),
        "Wrestle": ("degree contest", {"attribute": "Strength", "target": "Rat 2", "modifier": -1}),
        "Lunge": ("degree attack", {"weapon": "Sword", "target": "Rat 2", "modifier": 1}),
    },
    "effort": {
        "Leap": ("effort roll", {"tn": 7, "ability": "Dodge", "tool": "Rope", "boost": 1}),
        "Brace": ("effort save", {"tn": 3, "quality": "Grit"}),
        "Lunge": ("effort attack", {"weapon": "Sword", "target": "Rat 2", "supernal": True}),
    },
}
SHARED = {
    "flux": {"Spot": ("flux check", {"need": 3, "dice": -1})},
    "degree": {"Spot": ("degree test", {"attribute": "Will", "modifier": -2})},
    "effort": {"Spot": ("effort roll", {"tn": 6, "ability": "Dodge", "boost": 2})},
}
PLAIN_DICE = {"Loot": ("roll", {"dice": "2d6 + 1"})}

NEUTRAL = ("Play ", "No modifier", "Usual ", "No boost", "Target number 4, or as saved")


class NoSuchCommand(Exception):
    """The screen describes a roll that no command could make."""


def described(table, command, own_options, labels):
    """Returns the options of the command that a button and the chosen labels describe."""
    takes = {parameter.display_name for parameter in table.command(command).parameters}
    options = dict(own_options)
    for spending in ("boost", "supernal"):  # only the screen can ask for these
        options.pop(spending, None)
    for label in labels:
        options |= read_label(label.replace("−", "-"), command, options, takes)
    if "supernal" in takes:
        options.setdefault("supernal", False)
    if any(label.startswith("Against") for label in labels):
        options.pop("target", None)
    if not options.keys() <= takes or None in options.values():
        raise NoSuchCommand
    return options


def read_label(label, command, options, takes):
    """Returns the options that one chosen label gives to that command."""
    words = label.split(" · ")[0].removesuffix(" (if needed)").split()
    match words:
        case _ if label.startswith(NEUTRAL):
            return {}
        case ["Target:", *name]:
            if label.endswith("(if needed)") and "target" not in options:
                return {}
            return {"target": " ".join(name)}
        case ["Modifier", amount] if command == "roll":
            return {"dice": f"{options['dice']} {amount[0]} {amount[1:]}"}
        case ["Modifier", amount]:
            return {"modifier": options.get("modifier", 0) + int(amount)}
        case [_, "die" | "dice"] if command == "roll":
            raise NoSuchCommand
        case [amount, "die" | "dice"]:
            return {"dice": options.get("dice", 0) + int(amount)}
        case [amount, "success" | "successes"]:
            return {"bonus": options.get("bonus", 0) + int(amount)}
        case ["Need", need]:
            return {"need": need}
        case ["Against", lowest, *_]:
            return {"against": lowest.replace(",", "")}
        case ["Target", "number", tn]:
            return {"tn": tn}
        case ["No", "quality" | "tool" as option]:
            return dict.fromkeys({option} & takes, 0)
        case ["Quality:" | "Tool:" as option, name, _]:
            return {option.lower().rstrip(":"): name}
        case ["Boost", points, "from", pool]:
            return {"boost": points, "pool": pool}
        case ["Supernal", "tag"]:
            return {"supernal": True}
        case ["Tag,", "and", "boost", points, "from", pool]:
            return {"supernal": True, "boost": points, "pool": pool}
    raise AssertionError(f"What would a player take {label} to mean?")


def line_of(command, options):
    return " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])


async def undo(table, rolled):
    if "Undo" in rolled.buttons:
        await table.gm.does(f"/undo entry:{rolled.number}")


async def seat(table, system):
    """Starts a fight of Vex and two Rats, with rolls that Vex's player has saved and the GM has shared."""
    ana, gm = table.ana, table.gm
    table.dice.free = True
    await ana.does(f"/sheet create name:Vex system:{system} stats:{STATS[system]}")
    await gm.does(f"/sheet create name:Rat system:{system} count:2 stats:{STATS[system]}")
    await gm.does("/fight start who:Rat")
    if system == "effort":
        await ana.does("/effort tag count:2")
    for person, rolls in ((ana, SAVED[system]), (gm, SHARED[system])):
        for name, (command, options) in rolls.items():
            rolled = await person.does(line_of(command, options | {"character": "Vex"}))
            await person.does(f"/saved add name:{name} shared:{person is gm}")
            await undo(table, rolled)
    await gm.does("/saved add name:Loot dice:2d6 + 1 shared:true")


async def change_the_selects(person, panel, rng):
    """Picks anything in a few of the selects, or in most. The others go back to neutral if they can."""
    share_picked = rng.choice([0.2, 0.7])
    for place in range(MOST_SELECTS):
        selects = list(selects_of(panel.messages[0]).values())  # a pick can change those after it
        if place >= len(selects):
            return
        labels = [label for label in selects[place] if not label.startswith(("Play ", "Page ", "More…"))]
        if rng.random() > share_picked:
            labels = [label for label in labels if label.startswith(NEUTRAL) and label not in chosen(panel)]
        if labels:
            await person.picks(panel, rng.choice(labels))


async def outcome(table, act, seed):
    """Returns the refusal, or else the dice and all that the GM can read of the roll, which is undone."""
    table.dice.reseed(seed)
    table.dice.drawn.clear()
    reply = await act
    if reply.refusal:
        return reply.refusal
    cards = reply.public
    if "View" in reply.buttons:
        cards += (await table.gm.taps(reply, "View")).text
    await undo(table, reply)
    return list(table.dice.drawn), re.sub(r"#[0-9]+", "#", cards)


async def tap_and_type(table, rolls, rng, compared):
    """Taps one roll on a random screen, and compares it. Returns its label, or None if it was refused."""
    person, character = rng.choice([(table.ana, "Vex")] * 4 + [(table.gm, "Vex"), (table.gm, "Rat 1")])
    panel = await person.does(f"/play character:{character}")
    for other_screen in {"Stats", "Weapons"} & set(panel.buttons):
        if rng.random() < 0.6:
            await person.taps(panel, other_screen)
    await change_the_selects(person, panel, rng)
    on_offer = [button for button in panel.buttons if button in rolls]
    label = min(on_offer, key=lambda button: compared[button] + 2 * rng.random())
    command, own_options = rolls[label]
    shown = chosen(panel)
    seed = rng.random()

    tapped = await outcome(table, person.taps(panel, label), seed)
    was_refused = isinstance(tapped, str)
    if was_refused:
        assert "Choose" in tapped
        assert "option" not in tapped
    try:
        options = described(table, command, own_options, shown)
    except NoSuchCommand:
        assert was_refused, f"{label} passed over one of {shown}"
        return None
    line = line_of(command, options | {"character": character})
    typed = await outcome(table, person(line), seed)
    if was_refused:
        assert isinstance(typed, str), f"{label} with {shown} was refused, and {line} was not: {tapped}"
        return None
    assert tapped == typed, f"{label} with {shown} is not {line}"
    return label


@pytest.mark.parametrize("system", STATS)
async def test_a_tap_is_the_command_that_its_screen_describes(table, system):
    rng = random.Random(system)
    rolls = ON_THE_SHEET[system] | SAVED[system] | SHARED[system] | PLAIN_DICE
    await seat(table, system)
    compared = Counter()
    for step in range(2 * STEPS):
        if step == STEPS:
            await table.gm.does("/fight end")
        compared[await tap_and_type(table, rolls, rng, compared)] += 1
    assert compared.keys() == {*rolls, None}
