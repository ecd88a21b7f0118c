"""The Again button."""

import json

from bot.records.log import LogEntry, Roll
from bot.records.repeats import Repeat
from bot.ui.card import Button
from bot.ui.controls import Control, custom_id
from bot.ui.text import length

_LONGEST_ID = 100


class Again(Control, word="again"):
    entry_id: int


class AgainHere(Control, word="again_here"):
    """Outside a server nothing is stored, so the id holds the roll."""

    roller_id: int
    secret: bool
    roll: str  # JSON: its command, options and note

    @property
    def repeat(self) -> Repeat:
        command, options, note = json.loads(self.roll)
        return Repeat(
            command=command, options=options, note=note, visibility="secret" if self.secret else "public"
        )


def buttons(logged: LogEntry) -> list[Button]:
    if logged.campaign is not None:
        return [Again(logged.id).button("Again")] if logged.has_again else []
    if not (isinstance(logged.roll, Roll) and (repeat := logged.roll.repeat())):
        return []
    options = {name: value for name, value in repeat.options.items() if value is not False}
    roll = json.dumps([repeat.command, options, logged.note], ensure_ascii=False, separators=(",", ":"))
    tap = AgainHere(logged.actor_id or 0, logged.visibility != "public", roll)
    return [tap.button("Again")] if length(custom_id(tap.word, tap.ids)) <= _LONGEST_ID else []
