"""The words for a roll that its player may fail, or win at a cost."""

from bot.records.effort import Choice
from bot.records.log import LogEntry

# One of these is the last line of the roll's card.
UNDECIDED = "The player chooses: fail, or succeed at a cost."
DECIDED: dict[Choice, str] = {
    "fail": "**Chose to fail.**",
    "cost": "**Chose to succeed at a cost**, which the GM names.",
}

_UNDECIDED_IN_BRIEF = "undecided"
_IN_BRIEF: dict[Choice, str] = {"fail": "chose to fail", "cost": "chose to succeed at a cost"}


def choice_text(logged: LogEntry) -> str:
    """Says in a few words which way the entry's Sacrifice went. It is empty if there was none."""
    view = logged.game_roll
    if view and view.choice:
        return _IN_BRIEF[view.choice]
    if view and view.undecided:
        return _UNDECIDED_IN_BRIEF
    return ""


def with_choice(line: str, choice: Choice) -> str:
    """Returns a line that ended in the `choice_text` of an open Sacrifice, as it reads once decided."""
    return line.removesuffix(_UNDECIDED_IN_BRIEF) + _IN_BRIEF[choice]
