"""Reads what it takes to find a card that was sent and never stored: where to look, and whose it is."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import literal_column, select
from sqlalchemy.orm import Session

from bot.play.live import live_cards
from bot.records.live import Live, LiveKind, Subject
from bot.store.models import Campaign, EntryRow

_ENTRIES_READ = 2_000


class LastPlay(NamedTuple):
    """Names a channel, and the interaction of its newest entry. A public thread counts as its channel."""

    server_id: int
    channel_id: int
    interaction_id: int


class Clue(NamedTuple):
    """What a card's buttons tell of it."""

    kind: LiveKind
    row_id: int  # of a tracker's campaign, or else of the card's entry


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


def identify(session: Session, server_id: int, message_id: int, clue: Clue | None) -> Live | None:
    """Returns the kind and subject of a message's card, unless it is unknown, or stored and up to date."""
    place = live_cards.stored_place(session, server_id, message_id)
    if place and place.is_stale:
        return place.live
    if place or clue is None:
        return None
    on_server = select(Campaign.id).where(Campaign.server_id == server_id)
    if clue.kind == "tracker":
        row = session.execute(on_server.where(Campaign.id == clue.row_id)).first()
    else:
        entries = on_server.add_columns(EntryRow.number).join(EntryRow, EntryRow.campaign_id == Campaign.id)
        row = session.execute(entries.where(EntryRow.id == clue.row_id)).first()
    if row is None:
        return None
    return Live(clue.kind, Subject(*row))
