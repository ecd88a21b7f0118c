"""Reads what it takes to find a card that was sent and never stored: where to look, and whose it is."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import literal_column, select
from sqlalchemy.orm import Session

from bot.records.live import Live, LiveKind, Subject
from bot.store.models import Campaign, EntryRow

_ENTRIES_READ = 2_000


class LastPlay(NamedTuple):
    """Names a channel, and the interaction of its newest entry. A public thread counts as its channel."""

    server_id: int
    channel_id: int
    interaction_id: int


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
    return list(by_channel.values())


def of_entry(session: Session, server_id: int, kind: LiveKind, entry_id: int) -> Live | None:
    """Returns that kind of card for the entry, or None if the server has no such entry."""
    on_server = (
        select(EntryRow.campaign_id, EntryRow.number)
        .join(Campaign, Campaign.id == EntryRow.campaign_id)
        .where(EntryRow.id == entry_id, Campaign.server_id == server_id)
    )
    row = session.execute(on_server).first()
    if row is None:
        return None
    return Live(kind, Subject(*row))


def of_campaign(session: Session, server_id: int, kind: LiveKind, campaign_id: int) -> Live | None:
    """Returns that kind of card for the campaign, or None if the server has no such campaign."""
    campaign = session.get(Campaign, campaign_id)
    if campaign is None or campaign.server_id != server_id:
        return None
    return Live(kind, Subject(campaign_id))
