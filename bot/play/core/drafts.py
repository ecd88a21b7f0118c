"""Keeps an import between its preview and its Import button. Each person has one in a campaign."""

from sqlalchemy import delete

from bot.errors import Refusal
from bot.play.core.table import Table
from bot.records.drafts import Draft
from bot.store.models import DraftRow


def keep(table: Table, draft: Draft) -> int:
    """Stores the draft in place of the caller's last one, and returns its id."""
    campaign_id = table.campaign.id
    user_id = table.caller.user_id
    table.session.execute(
        delete(DraftRow).where(DraftRow.campaign_id == campaign_id, DraftRow.user_id == user_id)
    )
    row = DraftRow(campaign_id=campaign_id, user_id=user_id, at=table.caller.now, draft=draft)
    table.session.add(row)
    table.session.flush()
    return row.id


def find(table: Table, draft_id: int) -> DraftRow:
    """Returns the caller's draft, and switches the table to its campaign. Refuses anyone else's."""
    row = table.session.get(DraftRow, draft_id)
    if not row:
        raise Refusal(
            "That preview was used, cancelled or replaced, or has expired. "
            "Use /sheet import or /campaign import again."
        )
    if row.user_id != table.caller.user_id:
        raise Refusal("That import is for whoever uploaded the file to confirm or cancel.")
    table.switch_campaign(row.campaign_id)
    return row


def take(table: Table, draft_id: int) -> Draft:
    """Finds the draft and deletes it, so that it is used only once."""
    row = find(table, draft_id)
    table.session.delete(row)
    return row.draft
