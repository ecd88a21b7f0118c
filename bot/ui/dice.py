"""How `/roll` reads on a card."""

from collections.abc import Callable

from bot.records.dice import DiceLine, DiceRoll
from bot.rules.expressions import Caution, Rolled
from bot.text.names import listed
from bot.text.numbers import signed, unsigned
from bot.ui import expressions
from bot.ui.pictures.dice_pictures import Pictured
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import bold, clip, escape, length

_ROOM = DESCRIPTION - 800  # the rest is for the card's note and remarks
_LONGEST_TITLE = 200
_LONGEST_SUBJECT = 120
_MOST_CAUTIONS = 4  # a footer has no room for more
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
    """Returns the total, or each of several. If they are too many for a title, it counts them."""
    totals = []
    for line in roll.lines:
        totals += [unsigned(rolled.total) for rolled in line.rolls]
    if len(totals) == 1:
        return f"Total {totals[0]}"
    title = f"Totals {' · '.join(totals)}"
    if roll.once or len(title) > _LONGEST_TITLE:
        return f"{len(totals)} rolls"
    return title


def subject(roll: DiceRoll) -> str:
    """Returns the expressions that were rolled, in one short line."""
    if roll.once:
        headings = ", ".join(map(_stat_and_total, roll.lines))
    else:
        headings = "; ".join(_heading(line) for line in roll.lines)
    return escape(clip(headings, _LONGEST_SUBJECT))


def lines(roll: DiceRoll, roller: str) -> list[str]:
    """Returns each expression with its working, or with only its dice if the working would not fit."""
    if roll.once:
        return _stat_lines(roll, roller)
    with_working = _lines(roll, roller, expressions.working)
    if length("\n".join(with_working)) <= _ROOM:
        return with_working
    return _lines(roll, roller, expressions.dice_only)


def cautions(roll: DiceRoll) -> list[str]:
    """Returns the footer's warnings about notation that may not mean what its writer thought."""
    texts = []
    for line in roll.lines:
        texts += [_CAUTIONS[caution] for caution in line.cautions]
    return list(dict.fromkeys(texts))[:_MOST_CAUTIONS]


def _lines(roll: DiceRoll, roller: str, describe: Callable[[Rolled], str]) -> list[str]:
    shown: list[str] = []
    for line in roll.lines:
        shown.append(escape(_heading(line)))
        for rolled in line.rolls:
            shown.append(Pictured(f"🎲 {describe(rolled)}", *expressions.pictures(rolled)))
    shown[0] = f"{roller}: {shown[0]}"
    return shown + _not_added_lines(roll)


def _stat_lines(roll: DiceRoll, roller: str) -> list[str]:
    """Returns a line for each stat of a sheet that was rolled."""
    shown = [f"{roller}: {escape(expressions.written(roll.lines[0].rolls[0]))}"]
    for line in roll.lines:
        shown.append(f"{bold(_stat_and_total(line))} · {expressions.working(line.rolls[0])}")
    return shown


def _stat_and_total(line: DiceLine) -> str:
    return f"{line.note} {signed(line.rolls[0].total)}".lstrip()


def _not_added_lines(roll: DiceRoll) -> list[str]:
    """Returns a warning if a note or a label names stats, which their writer may have meant to add."""
    names: list[str] = []
    for line in roll.lines:
        names += line.not_added
    names = list(dict.fromkeys(names))
    if not names:
        return []
    where = "the note"
    if any(line.rolls[0].has_labels for line in roll.lines):
        where = "a label or note"
    if len(names) == 1:
        warning = f"{listed(names)} is in {where}, and was not added."
    else:
        warning = f"{listed(names, most=2)} are in {where}, and were not added."
    return [escape(f"{warning} To add a stat, put + before it.")]


def _heading(line: DiceLine) -> str:
    """Returns an expression as it would be typed, with its count of repeats and its note."""
    heading = expressions.written(line.rolls[0])
    if len(line.rolls) > 1:
        heading = f"{len(line.rolls)}#{heading}"
    if line.note:
        heading += f" “{line.note}”"
    return heading
