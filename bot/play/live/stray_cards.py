"""Reads what it takes to find a card that was sent and never stored: where to look, and whose it is."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import literal_column, select
from sqlalchemy.orm import Session

from bot.records.log import Kind
from bot.store.models import Campaign, EntryRow

_ENTRIES_READ = 2_000
_MOST_CHANNELS = 200


class LastPlay(NamedTuple):
    """Names a channel, and the interaction of its newest entry. A public thread counts as its channel."""

    server_id: int
    channel_id: int
    interaction_id: int


class NamedCampaign(NamedTuple):
    id: int
    name: str


class NumberedEntry(NamedTuple):
    id: int
    kind: Kind
    interaction_id: int | None


def last_plays(session: Session, shard_count: int | None, shard_ids: Sequence[int] | None) -> list[LastPlay]:
    """Returns the channels that were played in last, newest first: on those shards, or else on all."""
    newest = (
        select(Campaign.server_id, EntryRow.channel_id, EntryRow.interaction_id)
        .join(Campaign, Campaign.id == EntryRow.campaign_id)
        .where(EntryRow.interaction_id.is_not(None))
        .order_by(EntryRow.interaction_id.desc())
        .limit(_ENTRIES_READ)
    )
    if shard_count and shard_ids:
        shard_id = Campaign.server_id.bitwise_rshift(literal_column("22")) % shard_count  # Discord's formula
        newest = newest.where(shard_id.in_(shard_ids))
    by_channel: dict[int, LastPlay] = {}
    for server_id, channel_id, interaction_id in session.execute(newest):
        if channel_id and interaction_id:
            by_channel.setdefault(channel_id, LastPlay(server_id, channel_id, interaction_id))
    return list(by_channel.values())[:_MOST_CHANNELS]


def campaigns(session: Session, server_id: int) -> list[NamedCampaign]:
    rows = session.execute(select(Campaign.id, Campaign.name).where(Campaign.server_id == server_id))
    return [NamedCampaign(*row) for row in rows]


def numbered_entry(session: Session, campaign_id: int, number: int) -> NumberedEntry | None:
    columns = select(EntryRow.id, EntryRow.kind, EntryRow.interaction_id)
    found = columns.where(EntryRow.campaign_id == campaign_id, EntryRow.number == number)
    row = session.execute(found).first()
    if row is None:
        return None
    return NumberedEntry(*row)
