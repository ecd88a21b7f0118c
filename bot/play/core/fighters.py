"""Who is in the campaign's fight, and in what order. A member is a character with an initiative."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import bindparam, func, select, text

from bot.errors import Refusal
from bot.play.core import state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.rules import order
from bot.rules.flux import Chain
from bot.rules.order import Fight, Fighter, LastTurn
from bot.store.models import IN_FIGHT, EntryRow, Membership, SheetRow

_MARKED = (
    select(SheetRow, Membership)
    .join(Membership)
    .where(Membership.campaign_id == bindparam("campaign"), text(IN_FIGHT))
)


def require_fight(table: Table) -> Fight:
    """Returns the campaign's fight, and refuses if there is none."""
    fight = table.campaign.state.fight
    if fight is None:
        raise Refusal(f"There is no fight in {table.campaign.name}. A GM starts one with /fight start.")
    return fight


def is_member(table: Table, character: Character) -> bool:
    """Says whether the character is in the fight: it is here, plays that game and has an initiative."""
    fight = table.state.fight
    if fight is None or character.is_deleted or not character.in_party:
        return False
    return character.condition.initiative is not None and character.row.system == fight.system


def with_fight_state(table: Table) -> list[Character]:
    """Returns the fight's members, and whoever was one before being removed or deleted."""
    if table.loaded.fighters is None:
        rows = table.session.execute(_MARKED, {"campaign": table.campaign.id})
        table.loaded.fighters = {row.id: (row, membership) for row, membership in rows}
    # Sorted here, because an ORDER BY makes SQLite read the whole party by its primary key.
    return [Character(*table.loaded.fighters[sheet_id]) for sheet_id in sorted(table.loaded.fighters)]


def members(table: Table) -> dict[int, Character]:
    """Returns the characters who are in the fight, by sheet id."""
    return {
        character.row.id: character for character in with_fight_state(table) if is_member(table, character)
    }


def in_order(characters: Iterable[Character]) -> list[Fighter]:
    """Returns the characters who have an initiative as fighters, in the order of their turns."""
    fighters = []
    for character in characters:
        condition = character.condition
        if condition.initiative is None:
            continue
        fighter = Fighter(
            id=character.row.id,
            name=character.name,
            npc=character.npc,
            initiative=condition.initiative,
            last_turn=condition.last_turn,
            first_round=condition.first_round or 1,
            able=not (condition.away or character.is_down),
            hidden=character.row.hidden,
        )
        fighters.append(fighter)
    return order.in_order(fighters)


def set_turns(
    table: Table, characters: Mapping[int, Character], turns: Mapping[int, LastTurn | None]
) -> None:
    """Stores each last turn in its character's condition. Both mappings are by sheet id."""
    for sheet_id, last_turn in turns.items():
        character = characters[sheet_id]
        state_write.set_condition(table, character, character.condition.replace(last_turn=last_turn))


def clear(table: Table) -> None:
    """Takes the order and the action chains off every condition. From now on each turn runs statuses down."""
    for character in with_fight_state(table):
        condition = character.condition.without_the_fight().replace(chain=Chain())
        state_write.set_condition(table, character, condition.with_durations_counted_from(table.state.turn))


def place_newcomers(table: Table, fight: Fight, newcomer_ids: Collection[int]) -> None:
    """Gives each its first round, so that one who is above the turn in play waits for the next."""
    characters = members(table)
    fighters = in_order(characters.values())
    for sheet_id, character in characters.items():
        if sheet_id in newcomer_ids:
            first_round = order.first_round_of(sheet_id, fight, fighters)
            state_write.set_condition(table, character, character.condition.replace(first_round=first_round))


def first_turn_that_counts(table: Table, character: Character) -> int:
    """Returns the first of the campaign's turns whose end runs down a duration that is set now.

    A round counts only if the character's turn in it has not ended. Outside a fight all count, which is 0.
    """
    fight = table.state.fight
    if fight is None or not is_member(table, character):
        return 0
    [fighter] = in_order([character])
    if fighter.is_waiting(fight):
        return table.state.turn
    return table.state.turn + 1


def has_acted(table: Table, fight: Fight, character: Character) -> bool:
    """Says whether the fighter has rolled or spent an action in this round."""
    if character.condition.chain.actions:
        return True
    return last_rounds_rolled(table, fight, [character.row.id]).get(character.row.id) == fight.round


def last_rounds_rolled(table: Table, fight: Fight, among: Collection[int]) -> dict[int, int]:
    """Returns by sheet id the last round in which each has rolled, other than to answer a request."""
    last_turns = (
        select(EntryRow.sheet_id, func.max(EntryRow.turn))
        .where(EntryRow.sheet_id.in_(among), EntryRow.campaign_id == table.campaign.id)
        .where(EntryRow.number > fight.started_in, EntryRow.undone_by.is_(None))
        .where(EntryRow.kind == "roll", EntryRow.refers_to.is_(None))
        .group_by(EntryRow.sheet_id)
    )
    turns_before_the_fight = table.state.turn - fight.round
    rows = table.session.execute(last_turns)
    return {sheet_id: turn - turns_before_the_fight for sheet_id, turn in rows if sheet_id}


def give_back_hidden_turn(table: Table, character: Character) -> None:
    """Lets an NPC that is revealed take the turn that passed over it in this round, unless it has acted."""
    fight = table.state.fight
    if fight is None or character.condition.last_turn != order.passed_over(fight, "hidden"):
        return
    if not (character.row.hidden or has_acted(table, fight, character)):
        state_write.set_condition(table, character, character.condition.replace(last_turn=None))
