"""The first release's check of what blocks an undo."""

from bot.play import undo_conflicts
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import Changed
from bot.store.models import Entry


def require_unblocked(
    table: Table,
    asked: int,
    entry: Entry,
    changes: tuple[Changed, ...],
    characters: dict[int, Character],
    *,
    restoring: bool,
) -> None:
    undo_conflicts.require_no_later_change(table, asked, [entry])
    if restoring:
        undo_conflicts.require_as_left(table, entry, characters)
