"""Finds who still bleeds as a session ends, even by a bleed from an earlier one."""

from collections.abc import Sequence

from sqlalchemy import Select, select

from bot.play.core import lookup
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.recaps import sessions
from bot.records.changes import Change, ConditionChange
from bot.records.log import CharacterRef
from bot.records.recaps import CharacterStory
from bot.rules.pools import AnyReserve
from bot.store.models import ChangeRow, EntryRow, Membership, SheetRow
from bot.text.names import fold

_CHANGES_READ = 500  # of one character. Each turn changes a bleed, so the search seldom needs more than a few


def at_the_end(
    table: Table, played: sessions.PlayedSession, stories: Sequence[CharacterStory]
) -> dict[CharacterRef, list[AnyReserve]]:
    """Returns the party's bleeds that were seen in public, and that nothing had stopped by then."""
    last_entry_id = _last_entry_id(table, played)
    sheet_ids = {story.who.id for story in stories if any(last.bleed for _, last in story.reserves)}
    sheet_ids |= _bleeding_ids(table, last_entry_id)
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


def _bleeding_ids(table: Table, last_entry_id: int) -> set[int]:
    """Returns who in the party was bleeding just after that entry, by the last change to each condition."""
    last_change = (
        _changes_up_to(table, last_entry_id)
        .where(ChangeRow.sheet_id == Membership.sheet_id, ChangeRow.change.startswith('{"type":"condition"'))
        .limit(1)
        .scalar_subquery()
    )
    party = (
        select(Membership.sheet_id, last_change)
        .join(SheetRow)
        .where(
            Membership.campaign_id == table.campaign.id, Membership.in_party, SheetRow.owner_id.is_not(None)
        )
    )
    return {
        sheet_id
        for sheet_id, change in table.session.execute(party)
        if isinstance(change, ConditionChange) and change.after.is_bleeding
    }


def _changes_up_to(table: Table, last_entry_id: int) -> Select[Change]:
    """Selects the campaign's changes up to that entry, newest first."""
    return (
        select(ChangeRow.change)
        .join(EntryRow)
        .where(EntryRow.campaign_id == table.campaign.id, ChangeRow.entry_id <= last_entry_id)
        .order_by(ChangeRow.entry_id.desc())
    )


def _bleeds_of(table: Table, character: Character, last_entry_id: int) -> list[AnyReserve]:
    """Returns each reserve that bled after its last change, as its last public change showed it bleeding."""
    newest_first = (
        _changes_up_to(table, last_entry_id)
        .add_columns(sessions.may_be_told(table))
        .where(ChangeRow.sheet_id == character.row.id, EntryRow.undone_by.is_(None), EntryRow.kind != "undo")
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
