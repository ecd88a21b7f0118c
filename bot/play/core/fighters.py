"""Who is in the campaign's fight, and in what order. A member is a character with an initiative."""

from collections.abc import Iterable, Mapping

from sqlalchemy import bindparam, select, text

from bot.errors import Refusal
from bot.play.core import state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.rules import order
from bot.rules.order import Fight, Fighter, LastTurn
from bot.store.models import IN_FIGHT, Membership, SheetRow

_MARKED = (
    select(SheetRow, Membership)
    .join(Membership)
    .where(Membership.campaign_id == bindparam("campaign"), text(IN_FIGHT))
    .order_by(Membership.sheet_id)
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
    """Returns everyone whose condition has an initiative or a last turn.

    Those are the fight's members, and whoever was one before being removed or deleted.
    """
    rows = table.session.execute(_MARKED, {"campaign": table.campaign.id})
    return [Character(*row) for row in rows]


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
            able=not (condition.away or character.is_down),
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


def begin_round(table: Table, fight: Fight) -> Character | None:
    """Begins the turn of the first member who can act, and returns that member, or None if nobody can.

    Any initiative that was rolled again takes effect first.
    """
    characters = members(table)
    for character in characters.values():
        _take_next_initiative(table, character)
    turns = order.pass_turn(fight, in_order(characters.values()), None)
    set_turns(table, characters, turns)
    for sheet_id, last_turn in turns.items():
        if not last_turn.ended:
            return characters[sheet_id]
    return None


def _take_next_initiative(table: Table, character: Character) -> None:
    condition = character.condition
    if condition.next_initiative:
        after = condition.replace(initiative=condition.next_initiative, next_initiative=None)
        state_write.set_condition(table, character, after)
