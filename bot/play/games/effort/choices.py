"""What a player decides after an Effort roll: a Sacrifice, and whether to spend Luck."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.play.core import log_read, log_write, lookup, rights, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.effort import blows as effort_blows
from bot.play.games.effort import rolls as effort
from bot.records.effort import Choice, EffortRoll
from bot.records.exchanges import Exchange
from bot.records.log import Kind, LogEntry
from bot.rules.effort import with_luck
from bot.rules.fights.effort import LUCK
from bot.store.models import EntryRow


class _Opened(NamedTuple):
    entry: EntryRow
    roll: EffortRoll
    character: Character | None  # who rolled, which against an NPC's attack is its target


def choose(table: Table, entry_id: int, choice: Choice) -> LogEntry:
    """Decides a Sacrifice, and returns its roll."""
    opened = _open(table, entry_id, "That Sacrifice is for the character's player, or a GM, to decide.")
    if opened.roll.choice:
        decided = "Fail" if opened.roll.choice == "fail" else "Succeed at a cost"
        raise Refusal(f"That Sacrifice is already decided: {decided}.")
    if not opened.roll.undecided:
        raise Refusal(
            "That roll is no Sacrifice now, so there is nothing to decide. Its card has the outcome."
        )
    return _follow_up(table, "choice", opened, opened.roll.replace(choice=choice))


def spend_luck(table: Table, entry_id: int) -> LogEntry:
    opened = _open(table, entry_id, "That Luck is for the character's player, or a GM, to spend.")
    roll, character = opened.roll, opened.character
    if not (roll.offers_luck and character and (lucky := with_luck(roll.plan.attempt, roll.result))):
        why = "Luck was spent on it" if roll.result.lucky is not None else "its Sacrifice is decided"
        raise Refusal(f"That roll stands as it is, since {why}. A GM can undo that.")
    luck = character.condition.reserve_called(character.row.sheet, LUCK)
    if not luck or luck.points <= _luck_owed(table, character):
        raise Refusal(f"{character.name} has no Luck left. A GM gives it back with /reserve heal.")
    if opened.entry.held:  # the board would show that the dice had fallen short
        roll = roll.replace(result=lucky, luck_owed=True)
    else:
        roll = effort.pay(table, roll.replace(result=lucky), character, LUCK, 1)
    return _follow_up(table, "luck", opened, roll)


def _luck_owed(table: Table, character: Character) -> int:
    """Counts the points that it has spent on secret rolls, which are still in its pool."""
    owed = 0
    for entry in waiting.with_consequences(table):
        roll, sheet_id = _roll_and_roller(entry)
        if sheet_id == character.row.id and isinstance(roll, EffortRoll) and roll.luck_owed:
            owed += 1
    return owed


def _roll_and_roller(entry: EntryRow) -> tuple[object, int | None]:
    """Returns an entry's roll and the id of who rolled it, which against an NPC's attack is its target."""
    detail = entry.detail
    if not isinstance(detail, Exchange):
        return detail, entry.sheet_id
    if detail.attack:
        return detail.rolls[0], entry.sheet_id
    # No sheet has the id 0, so an erased target is refused as deleted. None would mean a roll with no sheet.
    return detail.rolls[0], entry.target_id or 0


def _open(table: Table, entry_id: int, not_theirs: str) -> _Opened:
    entry = log_read.clicked(table, entry_id)
    roll, sheet_id = _roll_and_roller(entry)
    character = None if sheet_id is None else lookup.by_id(table, sheet_id)
    its_player = rights.owns(table, character) if character else entry.actor_id == table.caller.user_id
    if not (its_player or table.is_gm):
        raise Refusal(not_theirs)
    still_blind = entry.visibility == "blind" and entry.concealed
    gm_may_decide = table.is_gm and not entry.held
    if still_blind and not gm_may_decide:
        raise Refusal("A blind roll's consequences wait for a GM's Reveal or Apply.")
    if entry.undone_by:
        raise Refusal(f"That roll was undone in #{entry.undone_by}, so there is nothing to decide.")
    if not isinstance(roll, EffortRoll):
        raise Refusal("That attack waits for Defend again, so there is nothing to decide yet.")
    return _Opened(entry, roll, character)


def _follow_up(table: Table, kind: Kind, opened: _Opened, roll: EffortRoll) -> LogEntry:
    entry, before, character = opened.entry, opened.entry.detail, opened.character
    if character and (counts_in := roll.plan.initiative):
        if effort.stands_on_initiative(table, counts_in, character):
            effort.place_in_order(table, roll, character)
        elif roll.choice != "fail":
            way_out = "Tap Fail to settle it." if opened.roll.undecided else "/fight show has the order."
            raise Refusal(f"That initiative no longer counts, so nothing would be gained. {way_out}")
    after = effort_blows.with_roll(table, entry, before, roll) if isinstance(before, Exchange) else roll
    log_write.follow_up(table, kind, entry, after)
    return log_read.recall_one(table, entry)
