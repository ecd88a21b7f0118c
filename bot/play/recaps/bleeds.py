"""Finds who still bleeds as a session ends, even by a bleed from an earlier one."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.play.core import lookup
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.recaps import sessions
from bot.records.changes import ConditionChange
from bot.records.log import CharacterRef
from bot.records.recaps import CharacterStory
from bot.rules.pools import AnyReserve
from bot.store.models import ChangeRow, EntryRow
from bot.text.names import fold

_CHANGES_READ = 500  # of one character. Each turn changes a bleed, so the search seldom needs more than a few


def at_the_end(
    table: Table, played: sessions.PlayedSession, stories: Sequence[CharacterStory]
) -> dict[CharacterRef, list[AnyReserve]]:
    """Returns the party's bleeds that were seen in public, and that nothing had stopped by then."""
    sheet_ids = {story.who.id for story in stories if any(last.bleed for _, last in story.reserves)}
    sheet_ids |= {sheet_id for sheet_id, now in lookup.conditions(table).items() if now.is_bleeding}
    if not sheet_ids:
        return {}
    last_entry_id = _last_entry_id(table, played)
    bleeds = {}
    for _, character in sorted(lookup.by_ids(table, sheet_ids).items()):
        if character.in_party and not (character.npc or character.is_deleted):
            bleeds[character.who] = _bleeds_of(table, character, last_entry_id)
    return {who: bleeding for who, bleeding in bleeds.items() if bleeding}


def _last_entry_id(table: Table, played: sessions.PlayedSession) -> int:
    statement = (
        select(EntryRow.id)
        .where(EntryRow.campaign_id == table.campaign.id, EntryRow.number <= played.last_number)
        .order_by(EntryRow.number.desc())
        .limit(1)
    )
    return table.session.execute(statement).scalar_one()


def _bleeds_of(table: Table, character: Character, last_entry_id: int) -> list[AnyReserve]:
    """Returns each reserve that bled after its last change, as its last public change showed it bleeding."""
    newest_first = (
        select(ChangeRow.change, sessions.may_be_told(table))
        .join(EntryRow)
        .where(ChangeRow.sheet_id == character.row.id, ChangeRow.entry_id <= last_entry_id)
        .where(
            EntryRow.campaign_id == table.campaign.id, EntryRow.undone_by.is_(None), EntryRow.kind != "undo"
        )
        .order_by(ChangeRow.entry_id.desc())
        .limit(_CHANGES_READ)
    )
    in_truth: dict[str, AnyReserve] = {}
    in_public: dict[str, AnyReserve] = {}
    for change, is_public in table.session.execute(newest_first):
        if isinstance(change, ConditionChange):
            for _, reserve in change.reserves:
                in_truth.setdefault(fold(reserve.name), reserve)
                if is_public:
                    in_public.setdefault(fold(reserve.name), reserve)
    return [reserve for name, reserve in in_public.items() if reserve.bleed and in_truth[name].bleed]
