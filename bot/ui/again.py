"""The Again button."""

import json

from bot.records.log import LogEntry, Roll
from bot.records.options import Visibility
from bot.records.repeats import Repeat, read_options
from bot.ui.card import Button
from bot.ui.controls import Control, custom_id
from bot.ui.text import length

_LONGEST_ID = 100  # that Discord allows a button


class Again(Control, word="again"):
    """Makes a logged roll again."""

    entry_id: int


class AgainHere(Control, word="again_here"):
    """Makes a roll again outside a server. Nothing is stored there, so the id holds the roll."""

    roller_id: int
    secret: bool
    roll: str  # JSON: its command, options and note

    @property
    def repeat(self) -> Repeat:
        """Returns the roll that the id holds."""
        command, given, note = json.loads(self.roll)
        visibility: Visibility = "secret" if self.secret else "public"
        return Repeat(options=read_options(command, given), note=note, visibility=visibility)


def buttons(logged: LogEntry) -> list[Button]:
    """Returns the roll's Again button, or none if it can't be made again."""
    if logged.campaign is None:
        return _buttons_outside_a_server(logged)
    if logged.has_again:
        return [Again(logged.id).button("Again")]
    return []


def _buttons_outside_a_server(logged: LogEntry) -> list[Button]:
    """Returns an Again button with the whole roll in its id, or none if the roll does not fit there."""
    if not isinstance(logged.roll, Roll) or logged.roll.options is None or logged.actor_id is None:
        return []
    options = logged.roll.options.to_repeat()
    # To save room. With no sheet, an option that is False does the same as one left out.
    given = {name: value for name, value in options.given().items() if value is not False}
    roll = json.dumps([options.command, given, logged.note], ensure_ascii=False, separators=(",", ":"))
    control = AgainHere(logged.actor_id, logged.visibility != "public", roll)
    if length(custom_id(control.word, control.ids)) > _LONGEST_ID:
        return []
    return [control.button("Again")]
