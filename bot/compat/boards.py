"""The first release's calls for reserve boards, over the live cards that took their place."""

import random
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from sqlalchemy.orm import Session

from bot.cogs.runtime import messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.card_updater import CardUpdater
from bot.cogs.runtime.services import Services
from bot.play import campaigns
from bot.play.core import stale_cards
from bot.play.core.table import Table
from bot.play.live import boards, live_cards
from bot.records.live import Live, Place, Subject
from bot.records.log import Posted
from bot.records.views import Board
from bot.store.database import Database
from bot.store.models import Campaign
from bot.ui.card import Card

TellGm = Callable[[], Awaitable[None]]


class Boards:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self.updater = CardUpdater(client, database, random.SystemRandom(), {})

    def refresh(self, server_id: int, campaign_id: int, tell_gm: TellGm | None = None) -> None:
        board = {Subject(campaign_id)}
        stale = stale_cards.Stale(server_id, board, board, campaign_id)
        self.updater.changed(stale, (lambda _: tell_gm()) if tell_gm else None)

    async def finish(self) -> None:
        await self.updater.finish()


def _boards_of(services: Services) -> Boards:
    old = Boards.__new__(Boards)
    old.updater = services.live_cards
    return old


boards_of = property(_boards_of)


async def amend(self: Answer, posted: Posted, card: Card) -> None:
    channel = self.interaction.client.get_partial_messageable(posted.channel_id)
    with suppress(*messages.UNREACHABLE):
        await channel.get_partial_message(posted.message_id).edit(**messages.edited_message(card))


async def tell_board_is_lost(self: Answer) -> None:
    await self.tell_lost("board")


def mark_boards(table: Table, *, everywhere: bool = False) -> None:
    stale_cards.note_entry(table, None)
    for campaign in campaigns.by_name(table).values() if everywhere else ():
        stale_cards.mark(table, campaign.id)


def stale(session: Session) -> list[tuple[int, int]]:
    return [
        (server, subject.campaign_id) for server, subject in live_cards.stale(session) if not subject.number
    ]


def current(session: Session, campaign_id: int) -> Board | None:
    if not (campaign := session.get(Campaign, campaign_id)):
        return None
    table = Table(session, live_cards.nobody(campaign.server_id), random.SystemRandom(), writing=False)
    if not (card := boards.place(table, campaign_id)):
        return None
    places = live_cards.places(session, campaign.server_id, Subject(campaign_id))
    return Board(boards.party(table), card, next(p.due for p in places if p.message_id == card.message_id))


def mark_shown(session: Session, campaign_id: int, board: Board) -> None:
    if campaign := session.get(Campaign, campaign_id):
        live_cards.save(session, campaign.server_id, [], [_place(campaign_id, board)])


def mark_lost(session: Session, campaign_id: int, board: Board, *, told: bool) -> None:
    if campaign := session.get(Campaign, campaign_id):
        live_cards.drop(session, campaign.server_id, _place(campaign_id, board), tell_a_gm=not told)


def _place(campaign_id: int, board: Board) -> Place:
    return Place(Live("board", Subject(campaign_id)), board.card.channel_id, board.card.message_id, board.due)
