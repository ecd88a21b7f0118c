"""Reads and writes the rows of saved rolls. Each change to one is logged with the next entry."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import bindparam, func, select

from bot import limits
from bot.errors import Refusal
from bot.play.core.table import Table
from bot.records.changes import SavedChange
from bot.records.log import Changed
from bot.records.saved import EVERYONES, SavedRoll
from bot.store.models import SavedRow

_IN_REACH = select(SavedRow).where(
    SavedRow.campaign_id == bindparam("campaign"),
    (SavedRow.owner_id == bindparam("user")) | (SavedRow.owner_id == EVERYONES),
)


def in_reach(table: Table) -> list[SavedRow]:
    """Returns the caller's own saved rolls and then the shared ones, each sorted by name."""
    rows = table.session.scalars(_IN_REACH, table.query_keys())
    return sorted(rows, key=lambda row: (row.saved.shared, row.folded))


def of_campaign(table: Table) -> list[SavedRow]:
    """Returns every saved roll of this campaign, whoever saved it."""
    statement = select(SavedRow).where(SavedRow.campaign_id == table.campaign.id).order_by(SavedRow.id)
    return list(table.session.scalars(statement))


def find(table: Table, key: tuple[int, str]) -> SavedRow | None:
    """Returns the saved roll with that `SavedRoll.key`, or None if there is none."""
    owner_id, folded = key
    statement = select(SavedRow).where(
        SavedRow.campaign_id == table.campaign.id, SavedRow.owner_id == owner_id, SavedRow.folded == folded
    )
    return table.session.scalar(statement)


def require_room(table: Table, saved: SavedRoll) -> None:
    """Refuses a new saved roll if its owner, or for a shared one the campaign, has the most allowed."""
    owner_id, _ = saved.key
    statement = select(func.count()).where(
        SavedRow.campaign_id == table.campaign.id, SavedRow.owner_id == owner_id
    )
    if table.session.execute(statement).scalar_one() < limits.SAVED_ROLLS:
        return
    way_out = "Make room with /saved remove."
    if saved.shared:
        raise Refusal(f"A campaign has at most {limits.SAVED_ROLLS} shared rolls. {way_out}")
    raise Refusal(f"In a campaign, each player has at most {limits.SAVED_ROLLS} saved rolls. {way_out}")


def add(table: Table, saved: SavedRoll) -> None:
    """Stores a saved roll. Its name must be free, and there must be room for it."""
    owner_id, folded = saved.key
    table.session.add(SavedRow(campaign_id=table.campaign.id, owner_id=owner_id, folded=folded, saved=saved))
    table.unlogged.append(Changed(None, SavedChange(before=None, after=saved)))


def add_missing(table: Table, rolls: Iterable[SavedRoll]) -> None:
    """Stores those of the rolls whose names are free. Refuses them all if anyone would have too many."""
    taken = {row.saved.key for row in of_campaign(table)}
    new = {saved.key: saved for saved in rolls if saved.key not in taken}
    counts_by_owner = Counter(owner_id for owner_id, _ in [*taken, *new])
    if any(count > limits.SAVED_ROLLS for count in counts_by_owner.values()):
        raise Refusal(
            f"That would make more than {limits.SAVED_ROLLS} saved rolls for one player, or shared ones. "
            "Leave some out of the file, or make room with /saved remove."
        )
    for saved in new.values():
        add(table, saved)


def remove(table: Table, row: SavedRow) -> None:
    """Deletes a saved roll at once, so that its name is free in this same transaction."""
    table.unlogged.append(Changed(None, SavedChange(before=row.saved, after=None)))
    table.session.delete(row)
    table.session.flush()


def apply(table: Table, change: SavedChange) -> None:
    """Makes a saved roll what the change's `after` says, which may be that there is none.

    Undo calls this with the change already reversed, once sure that nothing has touched that name since.
    """
    row = find(table, change.saved.key)
    if row:
        remove(table, row)
    if change.after:
        require_room(table, change.after)
        add(table, change.after)
