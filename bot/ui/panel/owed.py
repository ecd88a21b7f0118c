"""The top of the panel: the requests and rolls that wait for its user, each with its buttons."""

from typing import NamedTuple

from bot.records.log import LogEntry
from bot.records.panel import Panel, Reply
from bot.records.rolls import RollView
from bot.ui import log, rolls
from bot.ui.card import Block, Button
from bot.ui.controls import View
from bot.ui.games import WORDING
from bot.ui.panel.controls import Settle
from bot.ui.roll_remarks import note_lines
from bot.ui.text import clip, dotted, name

_MOST_OWED = 2  # have buttons at one time


class _Reminder(NamedTuple):
    line: str
    buttons: list[Button]


def owed_blocks(panel: Panel, *, longest_line: int) -> list[Block]:
    """Returns a line and a row of buttons for the first things owed. The last line counts the others."""
    blocks: list[Block] = []
    left_out = len(panel.owed) - _MOST_OWED
    for number, logged in enumerate(panel.owed[:_MOST_OWED], 1):
        reminder = _reminder(panel, logged)
        line = clip(reminder.line, longest_line)
        if number == _MOST_OWED and left_out:
            line += f"\n-# {left_out} more after these"
        blocks += [line, reminder.buttons]
    return blocks


def _reminder(panel: Panel, logged: LogEntry) -> _Reminder:
    if logged.request:
        return _request_reminder(panel, logged)
    if rolls.may_apply(logged):
        return _concealed_roll_reminder(panel, logged)
    view = logged.game_roll
    assert view
    if "defend" in view.offers:
        return _defense_reminder(panel, logged, view)
    return _sacrifice_reminder(panel, logged, view)


def _request_reminder(panel: Panel, logged: LogEntry) -> _Reminder:
    assert logged.request
    ask = logged.request.ask
    line = dotted(f"The GM asks: {WORDING[ask.system].request_line(ask)}", *note_lines(logged.note))
    buttons = [_settle_control(panel, logged, "roll").button("Roll", "primary")]
    if ask.has_picks:
        buttons.append(rolls.RollWith(logged.id).button("Roll with…"))
    return _Reminder(line, buttons)


def _concealed_roll_reminder(panel: Panel, logged: LogEntry) -> _Reminder:
    buttons = [
        View(logged.id).button("View"),
        _settle_control(panel, logged, "apply").button("Apply", "primary"),
        _settle_control(panel, logged, "reveal").button("Reveal"),
    ]
    return _Reminder(f"{log.entry_line(logged)} · {logged.visibility}", buttons)


def _defense_reminder(panel: Panel, logged: LogEntry, view: RollView) -> _Reminder:
    buttons = [_settle_control(panel, logged, "defend").button("Defend", "primary")]
    if "defend_with" in view.offers:
        buttons.append(rolls.RollWith(logged.id).button("Roll with…"))
    return _Reminder(_roll_line(logged, view), buttons)


def _sacrifice_reminder(panel: Panel, logged: LogEntry, view: RollView) -> _Reminder:
    buttons = [
        _settle_control(panel, logged, "fail").button("Fail"),
        _settle_control(panel, logged, "cost").button("Succeed at a cost", "primary"),
    ]
    if "luck" in view.offers:
        buttons.append(_settle_control(panel, logged, "luck").button("Spend Luck"))
    return _Reminder(dotted(_roll_line(logged, view), rolls.verdict(view)), buttons)


def _roll_line(logged: LogEntry, view: RollView) -> str:
    """Says who rolls what, and on whom."""
    line = f"{name(logged.who, logged.actor_name)}: {rolls.subject(view)}"
    if logged.target:
        line += f" on {name(logged.target)}"
    return line


def _settle_control(panel: Panel, logged: LogEntry, reply: Reply) -> Settle:
    return Settle(panel.state.campaign_id, panel.state.sheet_id, logged.id, reply)
