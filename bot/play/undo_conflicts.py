"""Whether a later entry stands in the way of an undo."""

from typing import NamedTuple

from sqlalchemy import exists, select
from sqlalchemy.orm import aliased

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import Change, ConditionChange, SceneChange, SheetChange, altered, differing
from bot.records.log import Changed
from bot.store.models import Campaign, ChangeRow, Entry

_referred = aliased(Entry)
_RESTORES = exists().where(
    _referred.campaign_id == Entry.campaign_id, _referred.number == Entry.refers_to, _referred.kind == "undo"
)
# An undo of an undo does the action over, and so counts as an action from then on.
STANDS = Entry.undone_by.is_(None) & ((Entry.kind != "undo") | _RESTORES)
_CHANGES = (
    select(Entry, STANDS, Campaign.name, ChangeRow.sheet_id, ChangeRow.change)
    .select_from(ChangeRow)
    .join(Entry)
    .join(Campaign)
)


class _Later(NamedTuple):
    entry: Entry
    stands: bool
    campaign: str
    sheet_id: int | None
    change: Change


def require_unblocked(
    table: Table,
    asked: int,
    entry: Entry,
    changes: tuple[Changed, ...],
    characters: dict[int, Character],
    *,
    restoring: bool,
) -> None:
    """`entry` made the changes, and `asked` is the number that the GM gave for them."""
    ours: dict[int | None, list[Change]] = {}
    for who, change in changes:
        ours.setdefault(who.id if who else None, []).append(change)
    for later, stands, campaign, sheet_id, theirs in _later_changes(table, entry, ours):
        same_campaign = later.campaign_id == entry.campaign_id
        character = characters[sheet_id] if sheet_id else None
        # Several undos are reversed one after another, and each of those clears the way for the next.
        in_way = stands and not (restoring and later.kind == "undo")
        for change in ours[sheet_id]:
            if _clashes(change, theirs, same_campaign) and (in_way or _moved_on(table, character, change)):
                blocker = f"#{later.number}" + ("" if same_campaign else f" in {campaign}")
                did = "deleted" if _deletes(theirs) else "changed the same thing for"
                raise Refusal(
                    f"#{asked} can't be undone, because {blocker} {did} "
                    f"{character.name if character else 'the campaign'} afterwards. Undo {blocker} first."
                )


def require_unanswered(table: Table, asked: int, roll: Entry) -> None:
    """A character answers a request once, so an undone answer can't come back beside a newer one."""
    newer = table.session.scalar(
        select(Entry.number).where(
            Entry.campaign_id == roll.campaign_id,
            Entry.refers_to == roll.refers_to,
            Entry.sheet_id == roll.sheet_id,
            Entry.undone_by.is_(None),
        )
    )
    if newer:
        raise Refusal(
            f"#{asked} can't be undone, because #{newer} answered the request again. Undo #{newer} first."
        )


def _later_changes(table: Table, entry: Entry, ours: dict[int | None, list[Change]]) -> list[_Later]:
    """To the same characters or campaign, with the best one to name first."""
    sheet_ids = [sheet_id for sheet_id in ours if sheet_id]
    theirs = _CHANGES.where(ChangeRow.sheet_id.in_(sheet_ids), ChangeRow.entry_id > entry.id)
    found = [_Later(*row) for row in table.session.execute(theirs)]
    if None in ours:
        # Found from this campaign's entries, since every campaign's turns share a sheet_id of NULL.
        since = _CHANGES.where(Entry.campaign_id == entry.campaign_id, Entry.number > entry.number)
        found += [_Later(*row) for row in table.session.execute(since) if not row.sheet_id]

    def rank(later: _Later) -> tuple[bool, bool, bool, int]:
        came_and_went = (later.entry.refers_to or 0) > entry.number
        return (
            not later.stands,
            bool(later.entry.undone_by),
            not later.stands and came_and_went,
            -later.entry.id,
        )

    return sorted(found, key=rank)


def _deletes(change: Change) -> bool:
    return isinstance(change, SheetChange) and change.after is None


def _clashes(ours: Change, theirs: Change, same_campaign: bool) -> bool:
    if isinstance(ours, SheetChange):
        # Undoing a creation deletes the character, and would take whatever befell it since.
        return isinstance(theirs, SheetChange) or ours.before is None
    if isinstance(theirs, SheetChange):
        return _deletes(theirs)
    return same_campaign and bool(altered(ours) & altered(theirs))


def _moved_on(table: Table, character: Character | None, change: Change) -> bool:
    """Whether things are no longer as the change left them, which undoing an older entry brings about."""
    if isinstance(change, SceneChange):
        return bool(altered(change) & differing(table.scene, change.after))
    assert character
    if isinstance(change, ConditionChange):
        return character.deleted or bool(altered(change) & differing(character.condition, change.after))
    return change.after != (None if character.deleted else character.snapshot)
