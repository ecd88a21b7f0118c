"""The top of the panel: the requests and rolls that wait for its user, each with its buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.log import CharacterRef, LogEntry
from bot.records.panel import TARGET, Owed, Panel, Reply
from bot.records.rolls import RollView
from bot.text.names import listed
from bot.ui import log, rolls
from bot.ui.card import Block, Button
from bot.ui.controls import View
from bot.ui.games import WORDING
from bot.ui.panel.controls import Settle
from bot.ui.roll_remarks import note_lines
from bot.ui.text import clip, dotted, name


class _Reminder(NamedTuple):
    line: str
    buttons: list[Button]
    rolls_dice: bool = False


def owed_blocks(panel: Panel, *, longest_line: int, most: int) -> list[Block]:
    """Returns a line and a row of buttons for the first `most` things owed. The last counts the others."""
    blocks: list[Block] = []
    left_out = len(panel.owed) - most
    for number, owed in enumerate(panel.owed[:most], 1):
        reminder = _reminder(panel, owed)
        line = clip(reminder.line, longest_line)
        if reminder.rolls_dice and _has_choices(panel):
            line += "\n-# Rolled as asked, without the choices below"
        if number == most and left_out:
            line += f"\n-# {left_out} more after these"
        blocks += [line, reminder.buttons]
    return blocks


def _has_choices(panel: Panel) -> bool:
    """Says whether a menu has a choice that someone could expect to count in what they owe."""
    return any(menu.chosen != menu.default for menu in panel.menus if menu.letter != TARGET)


def _reminder(panel: Panel, owed: Owed) -> _Reminder:
    logged = owed.logged
    if logged.request:
        return _request_reminder(panel, logged, owed.asked)
    if rolls.may_apply(logged) and owed.tap != "defend":
        return _concealed_roll_reminder(panel, logged)
    view = logged.game_roll
    assert view
    if owed.tap == "defend":
        return _defense_reminder(panel, logged, view)
    if owed.tap == "injury":
        return _injury_reminder(panel, logged, owed.asked)
    return _sacrifice_reminder(panel, logged, view)


def _request_reminder(panel: Panel, logged: LogEntry, asked: Sequence[CharacterRef]) -> _Reminder:
    """Returns a request, under the name of the character that the next tap rolls for."""
    assert logged.request
    ask = logged.request.ask
    whose = name(asked[0])
    if len(asked) > 1:
        whose += f", then {len(asked) - 1} more"
    line = dotted(whose, f"The GM asks: {WORDING[ask.system].request_line(ask)}", *note_lines(logged.note))
    buttons = [_settle_control(panel, logged, "roll").button("Roll", "primary")]
    if ask.has_picks:
        buttons.append(rolls.RollWith(logged.id).button("Roll with…"))
    return _Reminder(line, buttons, rolls_dice=True)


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
    return _Reminder(_roll_line(logged, view), buttons, rolls_dice=True)


def _injury_reminder(panel: Panel, logged: LogEntry, injured: Sequence[CharacterRef]) -> _Reminder:
    line = dotted(_names(injured), f"Injury check for the hit in #{logged.number}")
    button = _settle_control(panel, logged, "injury").button("Injury check", "primary")
    return _Reminder(line, [button], rolls_dice=True)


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
    if logged.named_targets:
        line += f" on {_names(logged.named_targets)}"
    return line


def _names(characters: Sequence[CharacterRef]) -> str:
    return listed((name(who) for who in characters), most=3)


def _settle_control(panel: Panel, logged: LogEntry, reply: Reply) -> Settle:
    return Settle(panel.state.campaign_id, panel.state.sheet_id, logged.id, reply)
