"""What a player decides after an Effort roll: a Sacrifice, and whether to spend Luck."""

from collections.abc import Callable
from typing import NamedTuple

from bot.errors import Refusal
from bot.play.core import log_read, log_write, rights, unsettled, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.effort import initiative, late_changes, rolls
from bot.records.actions import ActionRoll
from bot.records.effort import Choice, EffortRoll
from bot.records.log import Kind, LogEntry
from bot.rules.effort import with_luck_for_all
from bot.rules.fights.effort import LUCK
from bot.store.models import EntryRow

_BUTTONS: dict[Choice, str] = {"fail": "Fail", "cost": "Succeed at a cost"}


class _Throw(NamedTuple):
    """One character's dice in an entry. An action's actor has one throw, scored against each target."""

    sheet_id: int | None
    rolls: dict[int, EffortRoll]  # by the target's position, which for a plain roll is 0
    character: Character | None = None

    @property
    def first(self) -> EffortRoll:
        return next(iter(self.rolls.values()))

    @property
    def undecided(self) -> bool:
        return any(roll.undecided for roll in self.rolls.values())

    @property
    def offers_luck(self) -> bool:
        return any(roll.offers_luck for roll in self.rolls.values())


def choose(table: Table, entry_id: int, choice: Choice) -> LogEntry:
    """Decides the Sacrifices of the caller's characters in a roll, and returns its entry."""
    entry = log_read.tapped_entry(table, entry_id)
    throws = _find_throws(table, entry, "That Sacrifice is for the character's player, or a GM, to decide.")
    undecided = _tapped_for(table, throws, lambda throw: throw.undecided)
    if not undecided:
        made = throws[0].first.choice
        if made:
            raise Refusal(f"That Sacrifice is already decided: {_BUTTONS[made]}.")
        raise Refusal(
            "That roll is no Sacrifice now, so there is nothing to decide. Its card has the outcome."
        )
    changed = {}
    for throw in undecided:
        for position, roll in throw.rolls.items():
            changed[position] = roll.replace(choice=choice)
    return _log_change(table, "choice", entry, undecided[0], changed)


def spend_luck(table: Table, entry_id: int) -> LogEntry:
    """Spends a point of Luck to raise a roll's outcome, and returns its entry."""
    entry = log_read.tapped_entry(table, entry_id)
    throws = _find_throws(table, entry, "That Luck is for the character's player, or a GM, to spend.")
    offered = _tapped_for(table, throws, lambda throw: throw.offers_luck)
    if not offered:
        why = "its Sacrifice is decided" if throws[0].first.result.lucky is None else "Luck was spent on it"
        raise Refusal(f"That roll stands as it is, since {why}. A GM can undo that.")
    throw = offered[0]
    character = throw.character
    assert character
    if len(offered) > 1 and not rights.plays(table, character.who):
        raise Refusal("Several characters could spend Luck there, so each one's player must tap it.")
    results = with_luck_for_all([(roll.plan.attempt, roll.result) for roll in throw.rolls.values()])
    if results is None:
        raise Refusal("Luck on any one die would cost that roll a target, so none was spent.")
    luck = character.condition.reserve_called(character.row.sheet, LUCK)
    if not luck or luck.points <= _count_luck_owed(table, character):
        raise Refusal(f"{character.name} has no Luck left. A GM gives it back with /reserve heal.")
    paid = throw.first.paid
    if not entry.is_held:  # if it were paid now, the board would show that the dice had fallen short
        paid = rolls.pay(table, throw.first, character, LUCK, 1).paid
    changed = {}
    for (position, roll), result in zip(throw.rolls.items(), results, strict=True):
        changed[position] = roll.replace(result=result, paid=paid, luck_owed=entry.is_held)
    return _log_change(table, "luck", entry, throw, changed)


def _count_luck_owed(table: Table, character: Character) -> int:
    """Counts the points that it has spent on secret rolls, which are still in its pool."""
    owed = 0
    for entry in waiting.with_consequences(table):
        for throw in _throws_in(entry):
            if throw.sheet_id == character.row.id and throw.first.luck_owed:
                owed += 1
    return owed


def _throws_in(entry: EntryRow) -> list[_Throw]:
    """Returns the entry's Effort dice: a plain roll's, or an actor's and then each defender's."""
    roll = entry.detail
    if isinstance(roll, EffortRoll):
        return [_Throw(entry.sheet_id, {0: roll})]
    if not isinstance(roll, ActionRoll):
        return []
    attacks = {}
    defenses = []
    for position, exchange in enumerate(roll.exchanges):
        if isinstance(exchange.attack, EffortRoll):
            attacks[position] = exchange.attack
        if isinstance(exchange.defense, EffortRoll):
            defenses.append(_Throw(entry.target_ids[position], {position: exchange.defense}))
    if attacks:
        return [_Throw(entry.sheet_id, attacks), *defenses]
    return defenses


def _find_throws(table: Table, entry: EntryRow, not_theirs: str) -> list[_Throw]:
    """Returns the throws of a tapped entry that the caller may decide on now, and refuses if it has none."""
    characters = unsettled.sides_of(table, [entry])
    existing = {sheet_id: character for sheet_id, character in characters.items() if not character.is_deleted}
    throws = _throws_in(entry)
    if entry.sheet_id is None:  # a roll with no sheet, which is its roller's own
        is_their_own = entry.actor_id == table.caller.user_id
    elif throws:
        throws = [
            throw._replace(character=existing[throw.sheet_id])
            for throw in throws
            if throw.sheet_id in existing
        ]
        if not throws:
            raise Refusal("That character has been deleted. /sheet list shows the others.")
        if not table.is_gm:
            throws = [throw for throw in throws if throw.character and rights.owns(table, throw.character)]
        is_their_own = bool(throws)
    else:
        is_their_own = any(rights.owns(table, character) for character in characters.values())
    if not (is_their_own or table.is_gm):
        raise Refusal(not_theirs)
    still_blind = entry.visibility == "blind" and entry.is_concealed
    # Apply leaves a blind roll concealed, but no longer held. Its choice is then the GM's.
    gm_may_decide = table.is_gm and not entry.is_held
    if still_blind and not gm_may_decide:
        raise Refusal("A blind roll's consequences wait for a GM's Reveal or Apply.")
    if entry.undone_by:
        raise Refusal(f"That roll was undone in #{entry.undone_by}, so there is nothing to decide.")
    if not throws:
        raise Refusal("That waits for Defend again, so there is nothing to decide yet.")
    return throws


def _tapped_for(table: Table, throws: list[_Throw], is_open: Callable[[_Throw], bool]) -> list[_Throw]:
    """Returns the open throws that a shared button acts for. A roll with no sheet has just one."""
    open_throws = [throw for throw in throws if is_open(throw)]
    rollers = {place: throw.character for place, throw in enumerate(open_throws) if throw.character}
    if not rollers:
        return open_throws
    return [open_throws[place] for place in rights.tapped_for(table, rollers)]


def _log_change(
    table: Table, kind: Kind, entry: EntryRow, throw: _Throw, changed: dict[int, EffortRoll]
) -> LogEntry:
    """Stores the rolls as a choice or Luck has changed them, and updates their action or initiative."""
    if isinstance(entry.detail, ActionRoll):
        action = late_changes.with_changed_rolls(table, entry, entry.detail, changed)
        log_write.follow_up(table, kind, entry, action)
    else:
        if throw.character:
            _update_initiative(table, throw.first, changed[0], throw.character)
        log_write.follow_up(table, kind, entry, changed[0])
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
