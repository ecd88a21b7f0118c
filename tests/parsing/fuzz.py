"""A longer run than the tests make: `python -m tests.parsing.fuzz SECONDS [SEED]`.

Any text must be refused, or be guessed into a sheet that reads back as itself, and none may be slow.
"""

import random
import sys
import time

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.editing import with_stats
from bot.parsing.pasting.reading import read_paste
from bot.rules.sheets import BLANK, EXAMPLES, as_text
from tests.parsing.typing_in import with_text

WORDS = [
    "pool", "pools", "weapon", "Weapons", "note", "Notes", "stat", "Stats", "skill", "Skills", "tool",
    "quality", "talent", "attribute", "Max", "HP", "Body", "Luck", "Armor", "Strength", "Strenght", "Str",
    "Will", "Combat", "Attack", "Agility", "Climbing", "Picks", "Lockpicking", "Martial", "Marital",
    "Pistol", "a", "B", "with", "and", "each", "turn", "score", "of", "nothing", "Fine", "Master", "x",
    "Name", "Regen/Hour", "3D", "x-2", "É–ß", "力量", "बल", "o", "adv",
    "action", "Action", "Costs", "costs", "against", "Guard against Evil", "deals", "heals", "heal", "to",
    "for", "rounds", "stabilizes", "gives", "Targets", "Mark for Death", "action Surge",
]  # fmt: skip
VALUES = [
    "0", "1", "3", "+2", "-2", "12", "1,500", "7/9", "3.0", "٣", "99999999999",
    "2d6", "1d8+1", "d10", "2d8", "3d6!", "6d10>=8", "4dF",
]  # fmt: skip
MARKS = [
    *',;:=+-−—*/×()[]|\t\n\n"“”`#•·、。.>_~💪①\u0301\u200d\x00',
    *(", ", ": ", " = ", " - ", " + ", "**", "```", "1. ", "(Skills)", "->", "<b>"),
]
FRAMES = [
    "{n}", "{n} {v}", "{n}: {v}", '"{n}" {v}', "{n}\n{v}", "{n} = {n} + {v}", "{n} ({n}) 2d6",
    "skill {n} {v}", "skill {n} 1 with {n}", "tool {n} {v}", "quality {n} {v}", "talent {n} d6",
    "pool {n} {v}", "pool {n} = {n} × 2 each turn", "stat {n} = {v} / {n}", "note {n}: {n} {v}",
    "weapon {n} {v}", "weapon {n}: {v} + {n} with {n}", 'weapon "{n}" {v} with {n} and {n}',
    "action {n} costs 1 {n}", 'action "{n}" costs 2 "{n}" and 1 {n} deals {v} + {n} to "{n}"',
    'action {n} with {n} against "{n}" gives "{n}" -1 for 2 rounds and {n}', "action {n} stabilizes",
    'action {n}: heals {n} to {n} removes "{n}" refills "{n}" and {n} targets 3',
    'weapon {n} {v} + "{n}" with "{n}" against {n} costs 1 {n}', '"{n}" = {n}', '"action {n}" {v}',
]  # fmt: skip


def soup(rng, most):
    pieces = rng.choices([WORDS, VALUES, MARKS], [5, 2, 3], k=rng.randint(1, most))
    return "".join(rng.choice(each) + rng.choice(["", " ", " "]) for each in pieces).strip(" ")


def text_for(rng, sheet):
    """Mostly an entry that is nearly right. Sometimes anything, or one piece many times over."""
    if (chance := rng.random()) < 0.02:
        return soup(rng, 2) + (soup(rng, 4) + rng.choice(["", " "])) * 6_000
    if chance < 0.25:
        return soup(rng, 12)
    text, names = rng.choice(FRAMES), [entry.name for entry in sheet.entries()]
    while "{n}" in text:
        name = (
            rng.choice(names)
            if names and rng.random() < 0.4
            else rng.choice([rng.choice(WORDS), soup(rng, 3)])
        )
        text = text.replace("{n}", name.replace("{", ""), 1)
    return text.replace("{v}", rng.choice(VALUES))


def changed(sheet, text):
    try:
        return read_paste(sheet, text).sheet
    except Refusal:
        return sheet


def assert_reads_back(sheet):
    blank, text = BLANK[sheet.system], as_text(sheet)
    assert with_text(blank, text) == sheet, text
    edited = read_paste(sheet, text, whole=True)
    assert (edited.sheet, edited.has_guesses, edited.problems) == (sheet, False, []), text
    assert with_stats(blank, sheet.stats()) == editing.checked(sheet) == sheet, text
    assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet


def grow(rng, system, steps):
    """Types into one sheet. Yields it after each text, with the processor time that the text took."""
    sheet = with_text(BLANK[system], rng.choice(["", EXAMPLES[system]]))
    for _ in range(steps):
        text = text_for(rng, sheet)[: rng.choice([1_000, 6_000])]
        start = time.process_time()
        sheet = changed(sheet, text)
        yield sheet, text, time.process_time() - start


def main(seconds, seed=0):
    rng, end = random.Random(seed), time.monotonic() + seconds
    texts, slowest = 0, (0, "")
    while time.monotonic() < end:
        steps = list(grow(rng, rng.choice(list(BLANK)), 20))
        assert_reads_back(steps[-1][0])
        texts, slowest = texts + len(steps), max(slowest, *((took, text) for _, text, took in steps))
    print(f"{texts:,} texts. The slowest took {slowest[0] * 1000:.0f} ms: {slowest[1][:60]!r}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
