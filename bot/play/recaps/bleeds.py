"""Finds who still bleeds as a session ends, even by a bleed from an earlier one."""

from sqlalchemy import Select, select

from bot.play.core import lookup
from bot.play.core.character import EXISTS
from bot.play.core.table import Table
from bot.play.recaps import sessions
from bot.records.changes import Change, ConditionChange
from bot.records.log import CharacterRef
from bot.rules.pools import AnyReserve
from bot.store.models import ChangeRow, EntryRow, Membership, SheetRow
from bot.text.names import fold

_MOST_CHANGES_READ = 500  # of one character, in search of the last public change to a bleed


def at_the_end(table: Table, played: sessions.PlayedSession) -> dict[CharacterRef, list[AnyReserve]]:
    """Returns the party's bleeds that were seen in public, and that nothing had stopped by then."""
    last_entry_id = _last_entry_id(table, played)
    bleeding = _bleeding_names(table, last_entry_id)
    bleeds = {}
    for sheet_id, character in sorted(lookup.by_ids(table, bleeding).items()):
        bleeds[character.who] = _as_last_seen(table, sheet_id, bleeding[sheet_id], last_entry_id)
    return {who: reserves for who, reserves in bleeds.items() if reserves}


def _last_entry_id(table: Table, played: sessions.PlayedSession) -> int:
    statement = (
        select(EntryRow.id)
        .where(EntryRow.campaign_id == table.campaign.id, EntryRow.number <= played.last_number)
        .order_by(EntryRow.number.desc())
        .limit(1)
    )
    return table.session.execute(statement).scalar_one()


def _bleeding_names(table: Table, last_entry_id: int) -> dict[int, set[str]]:
    """Returns by sheet id the folded names of what bled in the party just after that entry, seen or not."""
    last_change = (
        _changes_up_to(table, last_entry_id)
        .where(ChangeRow.sheet_id == Membership.sheet_id)
        .limit(1)
        .scalar_subquery()
    )
    party = (
        select(Membership.sheet_id, last_change)
        .join(SheetRow)
        .where(Membership.campaign_id == table.campaign.id, Membership.in_party)
        .where(SheetRow.owner_id.is_not(None), EXISTS)
    )
    names = {}
    for sheet_id, change in table.session.execute(party):
        if isinstance(change, ConditionChange) and change.after.is_bleeding:
            names[sheet_id] = {name for name, loss in change.after.losses.items() if loss.bleed}
    return names


def _changes_up_to(table: Table, last_entry_id: int) -> Select[Change]:
    """Selects the campaign's changes to conditions up to that entry, newest first."""
    return (
        select(ChangeRow.change)
        .join(EntryRow)
        .where(EntryRow.campaign_id == table.campaign.id, ChangeRow.entry_id <= last_entry_id)
        .where(ChangeRow.is_of_type("condition"))
        .order_by(ChangeRow.entry_id.desc())
    )


def _as_last_seen(table: Table, sheet_id: int, names: set[str], last_entry_id: int) -> list[AnyReserve]:
    """Returns those reserves as their last public change left them, if that showed them bleeding."""
    newest_first = (
        _changes_up_to(table, last_entry_id)
        .add_columns(sessions.may_be_told(table))
        .where(ChangeRow.sheet_id == sheet_id)
        .limit(_MOST_CHANGES_READ)
    )
    seen: dict[str, AnyReserve] = {}
    with table.session.connection().execute(newest_first) as rows:
        for change, is_public in rows:
            for _, reserve in change.changed_reserves:
                if is_public and fold(reserve.name) in names:
                    seen.setdefault(fold(reserve.name), reserve)
            if len(seen) == len(names):
                break
    return [reserve for reserve in seen.values() if reserve.bleed]
