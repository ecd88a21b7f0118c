"""Keeps what waits for a Save, Import or Delete button."""

from typing import TypeVar

from sqlalchemy import ColumnElement, and_, delete, select

from bot import limits
from bot.errors import Refusal
from bot.play.core.table import Table
from bot.records.drafts import TOO_LARGE, Draft
from bot.store.models import DraftRow

DraftT = TypeVar("DraftT", bound=Draft)


def keep(table: Table, draft: Draft) -> int:
    """Stores the draft and returns its id. The caller's oldest of that kind goes, if they have too many."""
    _check_size(draft)
    newest_first = select(DraftRow.id).where(_is_callers(table, draft.kind)).order_by(DraftRow.id.desc())
    table.session.execute(delete(DraftRow).where(DraftRow.id.in_(newest_first.offset(draft.MOST_KEPT - 1))))
    row = DraftRow(
        campaign_id=table.campaign.id,
        user_id=table.caller.user_id,
        kind=draft.kind,
        at=table.caller.now,
        draft=draft,
    )
    table.session.add(row)
    table.session.flush()
    return row.id


def find(table: Table, draft_id: int, kind: type[DraftT]) -> DraftT:
    """Returns the caller's draft, and switches the table to its campaign. Refuses anyone else's."""
    row = table.session.get(DraftRow, draft_id)
    if not row or not isinstance(row.draft, kind):
        raise Refusal(kind.GONE)
    if row.user_id != table.caller.user_id:
        raise Refusal("That is for whoever began it to confirm or cancel.")
    table.switch_campaign(row.campaign_id)
    return row.draft


def revise(table: Table, draft_id: int, draft: Draft) -> None:
    """Stores a changed copy of a draft that `find` has returned."""
    _check_size(draft)
    table.session.get_one(DraftRow, draft_id).draft = draft


def renew(table: Table, draft_id: int) -> None:
    """Counts the age of a draft that `find` has returned from now."""
    table.session.get_one(DraftRow, draft_id).at = table.caller.now


def own_id(table: Table, kind: str) -> int | None:
    """Returns the id of the caller's draft of that kind in this campaign, or None if they have none."""
    return table.session.scalar(select(DraftRow.id).where(_is_callers(table, kind)))


def take(table: Table, draft_id: int, kind: type[DraftT]) -> DraftT:
    """Finds the draft and deletes it, so that it is used only once."""
    draft = find(table, draft_id, kind)
    table.session.delete(table.session.get_one(DraftRow, draft_id))
    return draft


def _check_size(draft: Draft) -> None:
    if len(draft.model_dump_json().encode()) > limits.DRAFT_BYTES:
        raise Refusal(TOO_LARGE)


def _is_callers(table: Table, kind: str) -> ColumnElement[bool]:
    return and_(
        DraftRow.campaign_id == table.campaign.id,
        DraftRow.user_id == table.caller.user_id,
        DraftRow.kind == kind,
    )
