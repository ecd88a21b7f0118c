"""Passes the turn of a fight on. Nothing else ends a fighter's turn or begins the next one's."""

from sqlalchemy import exists, select, text

from bot.play.core import fighters, log_write, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import ConditionChange, SheetChange
from bot.records.log import CharacterRef, LogEntry
from bot.rules import order
from bot.rules.order import Fight
from bot.store.models import UNSETTLED, EntryRow


def holder(table: Table, fight: Fight) -> Character | None:
    """Returns whoever holds the turn, even if it has just left the fight."""
    begun = order.begun(fight)
    everyone = fighters.with_fight_state(table)
    in_mid_turn = [character for character in everyone if character.condition.last_turn == begun]
    if not in_mid_turn:
        return None
    # An import or an undo of old entries can leave several, and then the tracker's choice holds.
    members = {
        character.row.id: character for character in in_mid_turn if fighters.is_member(table, character)
    }
    fighter = order.whose_turn(fight, fighters.in_order(members.values()))
    if fighter:
        return members[fighter.id]
    return in_mid_turn[0]


def why_it_cannot_go_on(table: Table, character: Character) -> str | None:
    """Returns what keeps the character from holding the turn, such as "down", or None if nothing does."""
    if not fighters.is_member(table, character):
        return "out of the fight"
    if character.is_down:
        return "down"
    if character.condition.away:
        return "away"
    if character.row.hidden:
        return "hidden"
    return None


def end_the_turn(table: Table, fight: Fight) -> None:
    """Ends the turn in play, if there is one, and gives it to nobody."""
    ending = holder(table, fight)
    if ending:
        state_write.set_condition(table, ending, ending.condition.replace(last_turn=order.ended(fight)))


def give_the_turn(table: Table, fight: Fight) -> bool:
    """Begins the turn of the next fighter who can act in this round, and says whether there was one."""
    members = fighters.members(table)
    last_turns = order.give_the_turn(fight, fighters.in_order(members.values()))
    fighters.set_turns(table, members, last_turns)
    return bool(last_turns)


def give_an_unused_first_turn_again(table: Table, fight: Fight) -> None:
    """Gives the fight's first turn to whoever is now first, unless its holder has acted or ended it."""
    if fight.round > 1 or fight.last_next:
        return
    members = fighters.members(table)
    in_order = fighters.in_order(members.values())
    first = order.whose_turn(fight, in_order)
    has_any_ended = any(fighter.last_turn == order.ended(fight) for fighter in in_order)
    if first is None or has_any_ended or fighters.has_acted(table, fight, members[first.id]):
        return
    afresh = [fighter._replace(last_turn=None) for fighter in in_order]
    last_turns = order.give_the_turn(fight, afresh)
    fighters.set_turns(table, members, {sheet_id: last_turns.get(sheet_id) for sheet_id in members})


def note_the_move(table: Table, fight: Fight) -> None:
    """Records on the fight that the next entry passes the turn on, so that Back can find it."""
    moved_on = fight.replace(last_next=table.next_number, awaits_initiative=False)
    state_write.set_state(table, table.state.replace(fight=moved_on))


def take_new_initiatives(table: Table) -> bool:
    """Puts each initiative that was rolled again into effect, and says whether any was."""
    rolled_again = [member for member in fighters.members(table).values() if member.condition.next_initiative]
    for character in rolled_again:
        condition = character.condition
        after = condition.replace(initiative=condition.next_initiative, next_initiative=None)
        state_write.set_condition(table, character, after)
    return bool(rolled_again)


def pass_if_due(table: Table) -> None:
    """Moves the turn where nobody needs to tap Next: its holder can't go on, or all have rolled initiative.

    The move is an entry of its own, so that undoing what caused it leaves the turn where it is.
    """
    if not table.new_entries:
        return
    fight = table.state.fight
    if fight is None:
        return
    if fight.awaits_initiative:
        _begin_if_all_have_rolled(table, fight)
    elif _may_have_stopped_the_holder(table, fight):
        _pass_if_stopped(table, fight)


def who_stopped(logged: LogEntry) -> CharacterRef | None:
    """Returns the holder from whom the turn passed by itself in that entry, if it did."""
    if logged.kind != "fight_pass":
        return None
    for who, change in logged.changes:
        if not isinstance(change, ConditionChange):
            continue
        turn = change.before.last_turn
        if turn and not turn.ended:
            return who
    return None


def have_all_rolled(table: Table) -> bool:
    """Says whether every fighter who can act has rolled initiative."""
    in_order = fighters.in_order(fighters.members(table).values())
    return all(fighter.initiative.value is not None for fighter in in_order if fighter.able)


def _begin_if_all_have_rolled(table: Table, fight: Fight) -> None:
    if not have_all_rolled(table) or _has_an_undecided_answer(table, fight):
        return
    state_write.set_state(table, table.state.replace(fight=fight.replace(awaits_initiative=False)))
    give_the_turn(table, fight)
    log_write.log(table, "fight_pass", gm_only=False)


def _has_an_undecided_answer(table: Table, fight: Fight) -> bool:
    """Says whether a roll that was asked for in this fight waits for a choice, which may change the order."""
    undecided = exists().where(
        EntryRow.campaign_id == table.campaign.id,
        text(UNSETTLED),
        EntryRow.number > fight.started_in,
        EntryRow.kind == "roll",
        EntryRow.refers_to.is_not(None),
        EntryRow.undone_by.is_(None),
    )
    return bool(table.session.scalar(select(undecided)))


def _may_have_stopped_the_holder(table: Table, fight: Fight) -> bool:
    """Says whether the use case changed the holder, a sheet or the party. Most don't, and need no read."""
    if table.party_changed:
        return True
    for logged in table.new_entries:
        for _, change in logged.changes:
            if isinstance(change, SheetChange):
                return True
            if isinstance(change, ConditionChange) and change.after.last_turn == order.begun(fight):
                return True
    return False


def _pass_if_stopped(table: Table, fight: Fight) -> None:
    """Passes the turn from a holder who can't go on. It ends no round, whose ticks would block an undo."""
    character = holder(table, fight)
    if character is None:
        return
    why_not = why_it_cannot_go_on(table, character)
    if why_not is None:
        return
    # One who has not acted is passed over, so that an undo or a reveal can give it the turn back.
    if fighters.has_acted(table, fight, character):
        last_turn = order.ended(fight)
    elif why_not == "hidden":
        last_turn = order.passed_over(fight, "hidden")
    else:
        last_turn = order.passed_over(fight, "unable")
    state_write.set_condition(table, character, character.condition.replace(last_turn=last_turn))
    give_the_turn(table, fight)
    note_the_move(table, fight)
    log_write.log(table, "fight_pass", gm_only=False)
