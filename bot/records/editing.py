"""Describes a sheet whose entries are being added and changed by forms."""

from typing import NamedTuple

from bot.records.log import LogEntry
from bot.records.walks import Walk
from bot.rules.sheets import Sheet, SheetEntry


class WhichSheet(NamedTuple):
    """Says which sheet is meant: a character's, or else that of a walk. What does not apply is 0."""

    campaign_id: int = 0  # of the panel that it was opened from
    sheet_id: int = 0
    walk_id: int = 0


class Editing(NamedTuple):
    """Holds all that the cards of Add… and Change… show."""

    subject: WhichSheet
    name: str
    sheet: Sheet
    npc: bool
    campaign: str
    changeable: dict[str, SheetEntry]  # by key
    revision: int = 0
    may_play: bool = False
    gm: bool = False
    walk: Walk | None = None


class Edited(NamedTuple):
    """Holds a sheet after a change, and that change's entry. A walk's changes have none."""

    editing: Editing
    logged: LogEntry | None = None
    key: str = ""  # of the weapon or action that was added or changed, if one was
