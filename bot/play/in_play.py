"""Which of a player's characters is in play, once they have made another."""

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import log_write, lookup, rights
from bot.play.core.character import EXISTS, Character
from bot.play.core.table import Table
from bot.records.log import CharacterRef, LogEntry
from bot.records.typed import InPlay
from bot.rules.sheets import System
from bot.store.models import SheetRow


def keep(table: Table, system: System) -> None:
    """Before the caller makes a sheet. Their only one of that game here stays in play, as if chosen."""
    if len(own := lookup.candidates(table, system, 2)) == 1:
        membership = own[0].membership
        if membership and membership.in_party and not membership.chosen_in:
            log_write.make_usual(table, own[0])


def beside(table: Table, sheet_id: int) -> InPlay | None:
    """None for an NPC, and for a player's only sheet."""
    new = lookup.by_id(table, sheet_id)
    others = select(SheetRow.id).where(
        SheetRow.server_id == table.caller.server_id,
        SheetRow.owner_id == table.caller.user_id,
        SheetRow.id != sheet_id,
        EXISTS,
    )
    if new.npc or not table.session.scalar(others.limit(1)):
        return None
    for_rolls, otherwise = (_only(lookup.candidates(table, system, 2)) for system in (new.row.system, None))
    return InPlay(table.campaign.id, new.who, new.row.system, for_rolls, otherwise)


def switch(table: Table, campaign_id: int, sheet_id: int) -> LogEntry:
    table.switch_campaign(campaign_id)
    character = lookup.by_id(table, sheet_id)
    if not rights.owns(table, character):
        raise Refusal(f"That button chooses among your own sheets, and {character.name} is not one.")
    if character.membership and character.membership.chosen_in:
        chosen = lookup.usual(table, None)
        if chosen and chosen.row is character.row:
            raise Refusal(f"{character.name} is already in play. /sheet use chooses another.")
    log_write.make_usual(table, character)
    return log_write.log(table, "use", character)


def _only(characters: list[Character]) -> CharacterRef | None:
    return characters[0].who if len(characters) == 1 else None
