"""Reading one term of dice, such as `4d6ro1kh3`, and refusing those that make no sense."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot import limits
from bot.errors import Refusal
from bot.rules.expressions.tree import DiceTerm, ExplodeOrReroll, FaceTest, KeepOrClamp
from bot.text.names import quoted
from bot.text.numbers import within

if TYPE_CHECKING:
    from lark import Token

MAX_NUMBER = 1_000_000
MAX_SIDES_AGAIN = 1_000  # so that every die that is added still fits on the card
_SAME_KIND = {"kl": "kh", "!": "e"}


def read_dice(tokens: Sequence[Token], advantage: str) -> DiceTerm:
    count, sides = re.split("[dwкд]", tokens[0].lower().replace(" ", "").replace("%", "100"))
    fudge = sides == "f"
    size = 3 if fudge else within(int(sides), 1, MAX_NUMBER, "A die's sides")
    steps: list[KeepOrClamp | ExplodeOrReroll] = []
    for token in tokens[1:]:
        if token.type != "TARGET":
            _add_step(steps, token, highest=1 if fudge else size)
    target = _faces(tokens[-1]) if tokens[-1].type == "TARGET" else None
    how_many = within(int(count or 1), 1, limits.DICE, "The number of dice")
    term = DiceTerm(how_many, size, fudge, tuple(steps), target, advantage)
    _check_steps(term)
    return term


def _add_step(steps: list[KeepOrClamp | ExplodeOrReroll], token: Token, highest: int) -> None:
    text = token.lower().replace(" ", "")
    if token.type == "EXPLODE":
        steps.append(ExplodeOrReroll("!", (FaceTest("=", highest),)))
    elif token.type == "AGAIN":
        keyword = "e" if text[0] == "e" else text[:2]
        faces: tuple[FaceTest, ...] = (_faces(text.removeprefix(keyword)),)
        # `ro1ro2` is one reroll, of ones and twos.
        if steps and isinstance(last := steps[-1], ExplodeOrReroll) and last.keyword == keyword:
            faces = (*last.faces, *faces)
            steps.pop()
        steps.append(ExplodeOrReroll(keyword, faces))
    elif token.type == "KEEP":
        number = within(int(text[2:] or 1), 1, limits.DICE, "The number of dice to keep or drop")
        steps.append(KeepOrClamp(text[:2].replace("p", "d"), number))
    else:
        steps.append(KeepOrClamp(text[:2], within(int(text[2:]), 0, MAX_NUMBER, "A floor or ceiling")))


def _faces(text: str) -> FaceTest:
    comparison = text.rstrip("0123456789")
    number = within(int(text.removeprefix(comparison)), 0, MAX_NUMBER, "A face")
    return FaceTest(comparison.strip().replace("≥", ">=").replace("≤", "<=") or "=", number)


def _check_steps(term: DiceTerm) -> None:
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
            if step.keyword != "ro" and all(map(step.holds, term.values)):
                raise Refusal(f"{shown} would never stop. Leave a face out, as 3d6! and 2d6rr<3 do.")
        elif step.keyword in ("kh", "kl"):
            left = min(left, step.number)
        elif step.keyword in ("dh", "dl"):
            left -= step.number
    if left < 1:
        raise Refusal(f"{shown} drops all of its dice. Drop fewer, such as 4d6dl1.")


def usually_added(term: DiceTerm) -> float:
    """About how many more dice it draws, on average."""
    added = 0.0
    for step in term.steps:
        if isinstance(step, ExplodeOrReroll):
            chance = sum(map(step.holds, term.values)) / term.sides
            added += term.drawn * (chance if step.keyword == "ro" else chance / (1 - chance))
    return added
