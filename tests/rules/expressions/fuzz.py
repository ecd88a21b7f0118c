"""Random expressions, sound and damaged. A longer run: `python -m tests.rules.expressions.fuzz SECONDS`."""

import random
import re
import sys
import time
from contextlib import suppress

from bot.errors import Refusal
from bot.rules.expressions import check, parse, parse_lines, roll, value
from bot.ui import expressions as ui

SHEET = {"Strength": 3, "Will": -2, "Zero": 0, "Regen/Hour": 7, "Hand-to-Hand": 5, "Max HP": 99, "x": 2}
STEPS = ["kh", "kl2", "dl1", "ph1", "!", "e>4", "e1", "ro1", "ro<=2", "rr<3", "mi2", "ma3"]
SCRAPS = [*"d0123456789+-*/()x ;#!<>=%,.кFé×−²\u200b\u0301", "(" * 30, "9" * 30, " adv", *STEPS, *SHEET]
SCRAPS += ["[", "]", " [cold]"]
DICE_ON_CARD = re.compile(r"\d*d(\d+|F)((?:[a-z!<>=\d])*)( adv| dis)? \(([^()]*)\)")


def text(rng):
    letters = list("; ".join(_line(rng) for _ in range(rng.choice([1, 1, 1, 2, 6]))))
    for _ in range(rng.choice([0, 0, 1, 3])):
        at = rng.randrange(len(letters) + 1)
        letters[at : at + rng.randrange(2)] = rng.choice(SCRAPS) * rng.choice([1, 1, 1, 1, 150])
    return "".join(letters)


def _line(rng):
    return rng.choice(["", "", "3#"]) + _sum(rng, 2) + rng.choice(["", "", "", " to hit", "+d20 adv"])


def _sum(rng, depth):
    rest = (rng.choice("+++--*/") + _operand(rng, depth) for _ in range(rng.randrange(3)))
    return _operand(rng, depth) + "".join(rest)


def _operand(rng, depth):
    dice = f"{rng.choice(['', 2, 4, 9])}d{rng.choice([2, 6, 6, 10, '%', 'F'])}"
    dice += "".join(rng.sample(STEPS, rng.choice([0, 0, 1, 1, 2, 3]))) + rng.choice(["", "", "", ">=3", "<2"])
    inner = f"({_sum(rng, depth - 1)})" if depth else "1"
    operand = rng.choice([dice, dice, dice, inner, "7", rng.choice(list(SHEET))])
    return rng.choice(["", "", "", "-"]) + operand + rng.choice(["", "", "", "", "[cold]", " [holy fire]"])


def total_from(line):
    """Works a card's line out again, from its text alone, with Python's own arithmetic."""
    working = line.replace("−", "-").replace("\\", "").rpartition(" = ")[0]
    working = re.sub(r" \[[^\]]*\]", "", working)
    for name in SHEET:
        working = working.replace(f"{name} (", "(")
    working = DICE_ON_CARD.sub(lambda match: f"({_total_of_dice(match)})", working)
    assert re.fullmatch(r"[-+×/()\d ]+", working), line
    return eval(working.replace("×", "*").replace("/", "//"))


def _total_of_dice(match):
    dice = [die for die in match[4].split(", ") if not die.startswith("~~")]
    values = [int(die.strip("*").rpartition("→")[2]) for die in dice]
    steps = re.sub(r"(e|ro|rr)[<>=]*\d+", "", match[2])
    if not (target := re.search(r"([<>=]+)(\d+)$", steps)):
        return sum(values)
    reached = [eval(f"{value} {'==' if target[1] == '=' else target[1]} {target[2]}") for value in values]
    assert reached == [die.startswith("**") for die in dice]
    return sum(reached)


def try_one(typed, rng):
    """Whether it was rolled. Once checked, nothing may refuse it. It is tried as a formula too."""
    with suppress(Refusal):
        formula = parse(re.sub(r"\d*d[\d%F][a-z!<>=\d]*", "Will", typed), SHEET, dice=False)
        assert parse(formula.text, SHEET, dice=False) == formula, typed
        value(formula, SHEET)
    try:
        expressions = [line.expression for line in parse_lines(typed, SHEET)]
        for expression in expressions:
            check(expression, SHEET)
    except Refusal:
        return False
    for expression in expressions:
        assert parse(expression.text, SHEET) == expression, typed
        rolled = roll(expression, SHEET, rng)
        assert total_from(ui.line(rolled)) == rolled.total, typed
        assert rolled.text == expression.text, typed
        assert rolled.without_labels().text == expression.without_labels().text, typed
    return True


def main(seconds):
    rng, tried, rolled, slowest = random.Random(1), 0, 0, (0.0, "")
    parse("d6")  # builds the parser
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        typed, start = text(rng), time.process_time()
        tried, rolled = tried + 1, rolled + try_one(typed, rng)
        slowest = max(slowest, (time.process_time() - start, typed))
    print(
        f"{tried:,} inputs, {rolled:,} rolled. The slowest took {slowest[0] * 1000:.0f} ms: {slowest[1][:80]}"
    )


if __name__ == "__main__":
    main(float(sys.argv[1]))
