"""What a player decides after an Effort roll: a Sacrifice, and whether to spend Luck."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.play.core import log_read, log_write, lookup, rights, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.effort import blows, initiative, rolls
from bot.records.effort import Choice, EffortRoll
from bot.records.exchanges import Exchange
from bot.records.log import Kind, LogEntry
from bot.rules.effort import with_luck
from bot.rules.fights.effort import LUCK
from bot.store.models import EntryRow


class _TappedRoll(NamedTuple):
    entry: EntryRow
    roll: EffortRoll
    character: Character | None  # who rolled, which against an NPC's attack is its target


def choose(table: Table, entry_id: int, choice: Choice) -> LogEntry:
    """Decides a Sacrifice, and returns its roll."""
    tapped = _find_roll(table, entry_id, "That Sacrifice is for the character's player, or a GM, to decide.")
    if tapped.roll.choice:
        decided = "Fail" if tapped.roll.choice == "fail" else "Succeed at a cost"
        raise Refusal(f"That Sacrifice is already decided: {decided}.")
    if not tapped.roll.undecided:
        raise Refusal(
            "That roll is no Sacrifice now, so there is nothing to decide. Its card has the outcome."
        )
    return _log_change(table, "choice", tapped, tapped.roll.replace(choice=choice))


def spend_luck(table: Table, entry_id: int) -> LogEntry:
    """Spends a point of Luck to raise a roll's outcome, and returns the roll."""
    tapped = _find_roll(table, entry_id, "That Luck is for the character's player, or a GM, to spend.")
    entry, roll, character = tapped
    lucky_result = with_luck(roll.plan.attempt, roll.result)
    if not (roll.offers_luck and character and lucky_result):
        why = "its Sacrifice is decided" if roll.result.lucky is None else "Luck was spent on it"
        raise Refusal(f"That roll stands as it is, since {why}. A GM can undo that.")
    luck = character.condition.reserve_called(character.row.sheet, LUCK)
    if not luck or luck.points <= _count_luck_owed(table, character):
        raise Refusal(f"{character.name} has no Luck left. A GM gives it back with /reserve heal.")
    roll = roll.replace(result=lucky_result)
    if entry.is_held:  # if it were paid now, the board would show that the dice had fallen short
        roll = roll.replace(luck_owed=True)
    else:
        roll = rolls.pay(table, roll, character, LUCK, 1)
    return _log_change(table, "luck", tapped, roll)


def _count_luck_owed(table: Table, character: Character) -> int:
    """Counts the points that it has spent on secret rolls, which are still in its pool."""
    owed = 0
    for entry in waiting.with_consequences(table):
        roll = _roll_in(entry)
        if _roller_id(entry) == character.row.id and roll and roll.luck_owed:
            owed += 1
    return owed


def _roll_in(entry: EntryRow) -> EffortRoll | None:
    """Returns the entry's Effort roll. An attack has just one, and none while it waits for Defend."""
    roll = entry.detail
    if isinstance(roll, Exchange):
        roll = roll.rolls[0]
    return roll if isinstance(roll, EffortRoll) else None


def _is_a_defense(entry: EntryRow) -> bool:
    """Says whether the entry is an NPC's attack, in which only the target rolls."""
    return isinstance(entry.detail, Exchange) and entry.detail.attack is None


def _roller_id(entry: EntryRow) -> int | None:
    return entry.target_id if _is_a_defense(entry) else entry.sheet_id


def _find_roll(table: Table, entry_id: int, not_theirs: str) -> _TappedRoll:
    """Returns the roll whose button was tapped, if the caller may decide on it now."""
    entry = log_read.tapped_entry(table, entry_id)
    character = None
    if entry.sheet_id is None and not _is_a_defense(entry):
        is_their_own = entry.actor_id == table.caller.user_id
    else:
        character = lookup.by_id(table, _roller_id(entry))
        is_their_own = rights.owns(table, character)
    if not (is_their_own or table.is_gm):
        raise Refusal(not_theirs)
    roll = _roll_in(entry)
    still_blind = entry.visibility == "blind" and entry.is_concealed
    # Apply leaves a blind roll concealed, but no longer held. Its choice is then the GM's.
    gm_may_decide = table.is_gm and not entry.is_held
    if still_blind and not gm_may_decide:
        raise Refusal("A blind roll's consequences wait for a GM's Reveal or Apply.")
    if entry.undone_by:
        raise Refusal(f"That roll was undone in #{entry.undone_by}, so there is nothing to decide.")
    if roll is None:
        raise Refusal("That attack waits for Defend again, so there is nothing to decide yet.")
    return _TappedRoll(entry, roll, character)


def _log_change(table: Table, kind: Kind, tapped: _TappedRoll, changed: EffortRoll) -> LogEntry:
    """Stores the roll as a choice or Luck has changed it, and updates its initiative or its attack."""
    entry = tapped.entry
    if tapped.character:
        _update_initiative(table, tapped.roll, changed, tapped.character)
    if isinstance(entry.detail, Exchange):
        log_write.follow_up(table, kind, entry, blows.with_changed_roll(table, entry, entry.detail, changed))
    else:
        log_write.follow_up(table, kind, entry, changed)
    return log_read.recall_one(table, entry)


def _update_initiative(table: Table, before: EffortRoll, changed: EffortRoll, character: Character) -> None:
    """Moves the character in the order, if the roll was for initiative. Refuses if that is past."""
    initiative_for = changed.plan.initiative
    if initiative_for is None:
        return
    if initiative.still_counts(table, initiative_for, character):
        initiative.place_in_order(table, changed, character)
    elif changed.choice != "fail":
        way_out = "Tap Fail to settle it." if before.undecided else "/fight show has the order."
        raise Refusal(f"That initiative no longer counts, so nothing would be gained. {way_out}")
