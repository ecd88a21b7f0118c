"""Makes the roll that a `Repeat` describes, with its characters as they are now."""

from typing import Any

from bot.errors import Refusal
from bot.play import rolling
from bot.play.core import lookup, rights
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, NotOnSheet
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.records.repeats import Repeat


def roll(table: Table, repeat: Repeat, character: Character | None = None) -> LogEntry:
    """Makes the roll once more. A `character` rolls it in place of the one that it names."""
    character = character or _find_roller(table, repeat)
    if character:  # before the target is looked up, which may tell something of it
        rights.require_control(table, character, "roll for it")
    target = None
    if repeat.target_id is not None:
        target = _require_still_here(table, repeat.target_id, "target")
    try:
        return rolling.roll(table, _new_roll(repeat, character, target))
    except NotOnSheet as missing:
        if missing.character is not target:
            raise
        raise Refusal(
            f"{missing.character.name} has no {missing.name} now. "
            f"Use /{repeat.options.command} to say what it resists with."
        ) from None


def fits(table: Table, repeat: Repeat, character: Character, target: Character | None) -> bool:
    """Says whether the character plays the roll's game, and each sheet has all that the roll names."""
    if rolling.system_of(repeat.options) not in (None, character.row.system):
        return False
    try:
        rolling.plan(table, _new_roll(repeat, character, target))
    except NotOnSheet:
        return False
    except Refusal:  # such as an empty pool, which a tap will explain
        return True
    return True


def is_known_here(table: Table, character: Character) -> bool:
    """Says whether the character exists for the caller. A hidden NPC is as good as deleted to a player."""
    return not character.is_deleted and (table.is_gm or not character.row.hidden)


def _new_roll(repeat: Repeat, character: Character | None, target: Character | None) -> NewRoll[Any]:
    return NewRoll(
        options=repeat.options,
        character=character,
        target=target,
        note=repeat.note,
        visibility=repeat.visibility,
        authors=repeat.authors,
    )


def _find_roller(table: Table, repeat: Repeat) -> Character | None:
    if repeat.character_id is None:
        return rolling.usual_roller(table, repeat.options)
    return _require_still_here(table, repeat.character_id, "character")


def _require_still_here(table: Table, sheet_id: int, side: str) -> Character:
    character = lookup.by_ids(table, [sheet_id]).get(sheet_id)
    if character is None or not is_known_here(table, character):
        raise Refusal(f"That roll's {side} is no longer here. Use its command, or /play, to choose another.")
    return character
