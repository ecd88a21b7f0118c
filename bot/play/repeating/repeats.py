"""Makes the roll that a `Repeat` describes, with its characters as they are now."""

from collections.abc import Iterable
from typing import Any

from bot.errors import Refusal, worded_for_a_tap
from bot.play import rolling
from bot.play.core import lookup, rights
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, NotOnSheet
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.records.repeats import Repeat


def roll(table: Table, repeat: Repeat, character: Character | None = None) -> LogEntry:
    """Makes the roll once more. A `character` rolls it in place of the one that it names."""
    # Neither Again nor /saved roll has the options of the roll's own command.
    command, _ = repeat.options.as_typed()
    way_out = f"To roll it another way, use /{command} or /play."
    with worded_for_a_tap(instead_of_selects=way_out):
        character = character or _find_roller(table, repeat)
        if character:  # before the target is looked up, which may tell something of it
            rights.require_control(table, character, "roll for it")
        targets = [_require_still_here(table, sheet_id, "target") for sheet_id in repeat.target_ids]
        return roll_described(table, describe(repeat, character, targets))


def roll_described(table: Table, new_roll: NewRoll[Any]) -> LogEntry:
    """Makes a roll whose options were settled earlier, and so may name a stat that its target lacks."""
    try:
        return rolling.roll(table, new_roll)
    except NotOnSheet as missing:
        if missing.character is new_roll.character:
            raise
        raise Refusal(
            f"{missing.character.name} has no {missing.name} now.", if_tapped="Choose another target."
        ) from None


def fits(table: Table, new_roll: NewRoll[Any]) -> bool:
    """Says whether its character plays the roll's game, and has all that the roll names of it."""
    character = new_roll.character
    assert character
    if rolling.system_of(new_roll.options) not in (None, character.row.system):
        return False
    try:
        rolling.plan(table, new_roll)
    except NotOnSheet as missing:
        return missing.character is not character
    except Refusal:  # such as an empty pool, which a tap will explain
        return True
    return True


def is_known_here(table: Table, character: Character) -> bool:
    """Says whether the character exists for the caller. A hidden NPC is as good as deleted to a player."""
    return not character.is_deleted and (table.is_gm or not character.row.hidden)


def describe(repeat: Repeat, character: Character | None, targets: Iterable[Character]) -> NewRoll[Any]:
    """Returns the roll that a repeat stands for, with those characters."""
    return NewRoll(
        options=repeat.options,
        character=character,
        targets=tuple(targets),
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
