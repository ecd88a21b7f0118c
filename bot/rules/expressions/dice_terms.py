"""Reads one term of dice, such as `4d6ro1kh3`, and refuses one that makes no sense."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot import limits
from bot.errors import Refusal
from bot.rules.expressions.tree import DiceStep, DiceTerm, ExplodeOrReroll, FaceTest, KeepOrClamp
from bot.text.names import quoted
from bot.text.numbers import within

if TYPE_CHECKING:
    from lark import Token

MAX_NUMBER = 1_000_000
MAX_SIDES_AGAIN = 1_000  # so that every die that is added still fits on the card
_SAME_KIND = {"kl": "kh", "!": "e"}  # a term may not have both of a pair


def read_dice(tokens: Sequence[Token], advantage: str) -> DiceTerm:
    """Builds a term from its tokens: the dice, then any steps, then perhaps a target."""
    dice_text = tokens[0].lower().replace(" ", "").replace("%", "100")
    count_text, sides_text = re.split("[dwкд]", dice_text)
    fudge = sides_text == "f"
    if fudge:
        sides = 3
        highest = 1
    else:
        sides = within(int(sides_text), 1, MAX_NUMBER, "A die's sides")
        highest = sides

    steps: list[DiceStep] = []
    target = None
    for token in tokens[1:]:
        if token.type == "TARGET":
            target = _read_face_test(token)
        else:
            _add_step(steps, _read_step(token, highest))
    count = within(int(count_text or "1"), 1, limits.DICE, "The number of dice")
    term = DiceTerm(count, sides, fudge, tuple(steps), target, advantage)
    _check_steps(term)
    return term


def _read_step(token: Token, highest: int) -> DiceStep:
    """Reads a step such as `kh3`. `highest` is the value on which `!` adds a die."""
    text = token.lower().replace(" ", "")
    if token.type == "EXPLODE":
        return ExplodeOrReroll("!", (FaceTest("=", highest),))
    if token.type == "AGAIN":
        keyword = "e" if text.startswith("e") else text[:2]
        return ExplodeOrReroll(keyword, (_read_face_test(text.removeprefix(keyword)),))
    keyword = text[:2]
    digits = text[2:]
    if token.type == "KEEP":
        number = within(int(digits or "1"), 1, limits.DICE, "The number of dice to keep or drop")
        return KeepOrClamp(keyword.replace("p", "d"), number)  # `pl` is another way to write `dl`
    return KeepOrClamp(keyword, within(int(digits), 0, MAX_NUMBER, "A floor or ceiling"))


def _add_step(steps: list[DiceStep], step: DiceStep) -> None:
    """Appends the step, or joins it to the one before: `ro1ro2` is one reroll, of ones and twos."""
    if steps and isinstance(step, ExplodeOrReroll) and step.keyword != "!":
        last = steps[-1]
        if isinstance(last, ExplodeOrReroll) and last.keyword == step.keyword:
            steps[-1] = ExplodeOrReroll(step.keyword, last.tests + step.tests)
            return
    steps.append(step)


def _read_face_test(text: str) -> FaceTest:
    """Reads `>=8`, or a bare `8`, which means that face alone."""
    sign = text.rstrip("0123456789")
    number = within(int(text.removeprefix(sign)), 0, MAX_NUMBER, "A face")
    comparison = sign.strip().replace("≥", ">=").replace("≤", "<=")
    return FaceTest(comparison or "=", number)


def _check_steps(term: DiceTerm) -> None:
    """Refuses steps that repeat each other, never stop, or leave no dice."""
    shown = quoted(str(term))
    if term.advantage and term.count > 1:
        raise Refusal(f"{shown}: {term.advantage} rolls one die twice. Write d20 adv, or 3d20kh1 for more.")
    kinds = [_SAME_KIND.get(step.keyword, step.keyword) for step in term.all_steps]
    if len(set(kinds)) < len(kinds):
        raise Refusal(f"{shown} does the same thing to its dice twice. Write each once, such as 4d6!kh3.")
    left = term.drawn
    for step in term.all_steps:
        if isinstance(step, ExplodeOrReroll):
            if term.sides > MAX_SIDES_AGAIN:
                raise Refusal(f"{shown}: dice that add or reroll have at most {MAX_SIDES_AGAIN:,} sides.")
            if step.keyword != "ro" and all(step.matches(value) for value in term.values):
                raise Refusal(f"{shown} would never stop. Leave a face out, as 3d6! and 2d6rr<3 do.")
        elif step.keyword in ("kh", "kl"):
            left = min(left, step.number)
        elif step.keyword in ("dh", "dl"):
            left -= step.number
    if left < 1:
        raise Refusal(f"{shown} drops all of its dice. Drop fewer, such as 4d6dl1.")


def usually_added(term: DiceTerm) -> float:
    """Returns about how many more dice the term draws by adding and rerolling, on average."""
    added = 0.0
    for step in term.steps:
        if not isinstance(step, ExplodeOrReroll):
            continue
        matching = [value for value in term.values if step.matches(value)]
        chance = len(matching) / term.sides
        if step.keyword == "ro":
            added += term.drawn * chance
        else:  # each new die may draw another
            added += term.drawn * (chance / (1 - chance))
    return added
