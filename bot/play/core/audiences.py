"""Keeps what was done in one channel from those who can't view that channel.

This picks which entries someone may browse. `LogEntry.seen_by` then takes the secrets out of each.
A public card needs no check when it is redrawn, since its readers are those of its own channel.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select, true

from bot.play.core import log_read
from bot.play.core.table import Table
from bot.records.log import ANY_GM, LogEntry
from bot.store.models import Channel, EntryRow


def sees_every_channel(table: Table) -> bool:
    """Says whether the caller may browse all of this campaign's log.

    The default campaign takes in every unbound channel, so being its GM opens none of them.
    """
    return table.is_gm and not table.campaign.is_default


def may_browse(table: Table) -> ColumnElement[bool]:
    """Selects the entries that the caller may look up."""
    if sees_every_channel(table):
        return true()
    return (EntryRow.actor_id == table.caller.user_id) | made_in_view(table, EntryRow)


def made_in_view(table: Table, entry: type[EntryRow]) -> ColumnElement[bool]:
    """Selects the entries from channels that the caller can view. A private thread counts only inside."""
    return entry.channel_id.is_(None) | entry.channel_id.in_(table.channels_in_view)


def may_read_words(table: Table, entry: EntryRow) -> bool:
    """Says whether the caller gets its note, labels and reason. An unknown channel may have been private."""
    return entry.channel_id is not None or entry.actor_id == table.caller.user_id or sees_every_channel(table)


def recall(table: Table, entries: Sequence[EntryRow], about: int | None = None) -> list[LogEntry]:
    """Reads back entries that the caller is browsing."""
    logs = []
    for entry, logged in zip(entries, log_read.recall(table, entries, ANY_GM, about), strict=True):
        allowed = logged if may_read_words(table, entry) else logged.without_words()
        logs.append(allowed.seen_by(table.viewer))
    return logs


def recall_roll(table: Table, entry: EntryRow) -> LogEntry:
    """Reads back one roll that the caller is browsing, with what it dealt."""
    [logged] = recall(table, [entry])
    return log_read.with_what_it_dealt(table, logged)


def recall_to_post(table: Table, entry: EntryRow) -> LogEntry:
    """Reads back an entry that a new public card will speak of."""
    logged = log_read.recall_one(table, entry, ANY_GM)
    if entry.channel_id is None:
        logged = logged.without_words()
    return logged.seen_by(table.viewer)


def is_known_here(table: Table, entry: EntryRow) -> bool:
    """Says whether all who read this channel could view the entry's."""
    if entry.channel_id is None:
        return False
    return entry.channel_id == table.caller.audience_id or table.caller.channels.is_open(entry.channel_id)


def is_known_to_the_table(table: Table, entry: EntryRow) -> bool:
    """Says whether all who read any of the campaign's channels could view the entry's."""
    if entry.channel_id is None:
        return False
    if table.caller.channels.is_open(entry.channel_id):
        return True
    bound = table.session.scalars(select(Channel.id).where(Channel.campaign_id == table.campaign.id)).all()
    return not table.campaign.is_default and bound == [entry.channel_id]
