"""The rows of saved rolls. Each change to one is logged with the next entry."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import func, select

from bot import limits
from bot.errors import Refusal
from bot.play.core.table import Table
from bot.records.changes import SavedChange
from bot.records.log import Changed
from bot.records.saved import EVERYONES, SavedRoll
from bot.store.models import SavedRow


def in_reach(table: Table) -> list[SavedRow]:
    """The caller's own and then the shared ones, each by name."""
    owners = SavedRow.owner_id.in_((table.caller.user_id, EVERYONES))
    rows = table.session.scalars(select(SavedRow).where(SavedRow.campaign_id == table.campaign.id, owners))
    return sorted(rows, key=lambda row: (row.saved.shared, row.folded))


def of_campaign(table: Table) -> list[SavedRow]:
    here = SavedRow.campaign_id == table.campaign.id
    return list(table.session.scalars(select(SavedRow).where(here).order_by(SavedRow.id)))


def find(table: Table, key: tuple[int, str]) -> SavedRow | None:
    named = SavedRow.owner_id == key[0], SavedRow.folded == key[1]
    return table.session.scalar(select(SavedRow).where(SavedRow.campaign_id == table.campaign.id, *named))


def require_room(table: Table, saved: SavedRoll) -> None:
    owners = SavedRow.campaign_id == table.campaign.id, SavedRow.owner_id == saved.key[0]
    if (table.session.scalar(select(func.count()).where(*owners)) or 0) >= limits.SAVED_ROLLS:
        whose = "A campaign has" if saved.shared else "In a campaign, each player has"
        kind = "shared" if saved.shared else "saved"
        raise Refusal(f"{whose} at most {limits.SAVED_ROLLS} {kind} rolls. Make room with /saved remove.")


def add(table: Table, saved: SavedRoll) -> None:
    owner_id, folded = saved.key
    table.session.add(SavedRow(campaign_id=table.campaign.id, owner_id=owner_id, folded=folded, saved=saved))
    table.unlogged.append(Changed(None, SavedChange(before=None, after=saved)))


def add_missing(table: Table, rolls: Iterable[SavedRoll]) -> None:
    """Those whose names are free."""
    taken = {row.saved.key for row in of_campaign(table)}
    new = {saved.key: saved for saved in rolls if saved.key not in taken}
    if max(Counter(owner for owner, _ in [*taken, *new]).values(), default=0) > limits.SAVED_ROLLS:
        raise Refusal(
            f"That would make more than {limits.SAVED_ROLLS} saved rolls for one player, or shared ones. "
            "Leave some out of the file, or make room with /saved remove."
        )
    for saved in new.values():
        add(table, saved)


def remove(table: Table, row: SavedRow) -> None:
    table.unlogged.append(Changed(None, SavedChange(before=row.saved, after=None)))
    table.session.delete(row)
    table.session.flush()


def apply(table: Table, change: SavedChange) -> None:
    """For undo, which has made sure that nothing has touched that name since."""
    if row := find(table, change.saved.key):
        remove(table, row)
    if change.after:
        require_room(table, change.after)
        add(table, change.after)
