"""How `/roll` reads on a card."""

from collections.abc import Callable

from bot.records.dice import DiceLine, DiceRoll
from bot.rules.expressions import Caution, Rolled
from bot.text.names import listed
from bot.text.numbers import unsigned
from bot.ui import expressions
from bot.ui.pictures.dice_pictures import Pictured
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import clip, escape, length

_ROOM = DESCRIPTION - 800  # the rest is for the card's note and remarks
_LONGEST_TITLE = 200
_CAUTIONS: dict[Caution, str] = {
    "spaced_count": "4 d20 adds four dice up. For four rolls, write 4#d20",
    "signed_die": "+ and - are only signs. For the better or worse of two dice, write d20 adv or d20 dis",
    "d66": "d66 is one die of 66 sides. For tens and units, write d6*10+d6",
    "times": "x multiplies. For three rolls, write 3#2d6",
    "add_then_count": "! adds a die on the highest face only. To add on others, write 6d10e>=8",
    "strict": "> and < leave the number itself out. To count it too, write >= or <=",
    "dice_in_note": "Nothing in a note is rolled or added. /help topic:dice shows how to write it",
}


def verdict(roll: DiceRoll) -> str:
    totals = [unsigned(rolled.total) for line in roll.lines for rolled in line.rolls]
    if len(totals) == 1:
        return f"Total {totals[0]}"
    title = f"Totals {' · '.join(totals)}"
    return title if len(title) <= _LONGEST_TITLE else f"{len(totals)} rolls"


def subject(roll: DiceRoll) -> str:
    return escape(clip("; ".join(map(_heading, roll.lines)), 120))


def lines(roll: DiceRoll, roller: str) -> list[str]:
    full = _lines(roll, roller, expressions.working)
    return full if length("\n".join(full)) <= _ROOM else _lines(roll, roller, expressions.dice_only)


def small_print(roll: DiceRoll) -> list[str]:
    cautions = dict.fromkeys(caution for line in roll.lines for caution in line.cautions)
    return [_CAUTIONS[caution] for caution in cautions][:4]  # a footer has no room for more


def _lines(roll: DiceRoll, roller: str, show: Callable[[Rolled], str]) -> list[str]:
    shown: list[str] = []
    for line in roll.lines:
        shown += [
            escape(_heading(line)),
            *(Pictured(f"🎲 {show(r)}", *expressions.pictures(r)) for r in line.rolls),
        ]
    shown[0] = f"{roller}: {shown[0]}"
    if names := list(dict.fromkeys(name for line in roll.lines for name in line.not_added)):
        place = "the note"
        if any(line.rolls[0].has_labels for line in roll.lines):
            place = "a label or note"
        were = f"is in {place}, and was" if len(names) == 1 else f"are in {place}, and were"
        shown.append(escape(f"{listed(names, most=2)} {were} not added. To add a stat, put + before it."))
    return shown


def _heading(line: DiceLine) -> str:
    times = f"{len(line.rolls)}#" if len(line.rolls) > 1 else ""
    return times + expressions.written(line.rolls[0]) + (f" “{line.note}”" if line.note else "")
