"""Who is in the campaign's fight, and in what order. A member is a character with an initiative."""

from collections.abc import Iterable, Mapping

from sqlalchemy import bindparam, select, text

from bot.errors import Refusal
from bot.play.core import log_write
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
    if not (fight := table.campaign.state.fight):
        raise Refusal(f"There is no fight in {table.campaign.name}. A GM starts one with /fight start.")
    return fight


def is_member(table: Table, character: Character) -> bool:
    fight, here = table.state.fight, character.in_party and not character.deleted
    return bool(fight and here and character.condition.initiative and character.row.system == fight.system)


def marked(table: Table) -> list[Character]:
    """The members, and whoever was one before being removed or deleted."""
    return [Character(*row) for row in table.session.execute(_MARKED, {"campaign": table.campaign.id})]


def members(table: Table) -> dict[int, Character]:
    return {character.row.id: character for character in marked(table) if is_member(table, character)}


def in_order(characters: Iterable[Character]) -> list[Fighter]:
    return order.in_order(
        Fighter(c.row.id, c.name, c.npc, initiative, c.condition.last_turn, not (c.condition.away or c.down))
        for c in characters
        if (initiative := c.condition.initiative)
    )


def set_turns(
    table: Table, characters: Mapping[int, Character], turns: Mapping[int, LastTurn | None]
) -> None:
    for sheet_id, last_turn in turns.items():
        character = characters[sheet_id]
        log_write.set_condition(table, character, character.condition.replace(last_turn=last_turn))


def begin_round(table: Table, fight: Fight) -> Character | None:
    """Initiative that was rolled again takes effect, and the first who can act begins and is returned."""
    characters = members(table)
    for character in characters.values():
        if initiative := character.condition.next_initiative:
            after = character.condition.replace(initiative=initiative, next_initiative=None)
            log_write.set_condition(table, character, after)
    turns = order.pass_turn(fight, in_order(characters.values()), None)
    set_turns(table, characters, turns)
    return next((characters[sheet_id] for sheet_id, turn in turns.items() if not turn.ended), None)
