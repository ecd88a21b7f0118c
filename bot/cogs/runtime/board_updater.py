"""Edits reserve boards in the background. Changes that come close together share one edit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot.cogs.runtime import messages
from bot.errors import StorageDown
from bot.play import boards
from bot.store.database import Database
from bot.ui import reserves

log = logging.getLogger(__name__)
TellGm = Callable[[], Awaitable[None]]

GATHER = 0.5  # seconds
_ARCHIVED_THREAD = 50083


class BoardUpdater:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._due: dict[int, TellGm | None] = {}  # by campaign, with a way to reach a GM who just acted
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def refresh(self, server_id: int, campaign_id: int, tell_gm: TellGm | None = None) -> None:
        self._due[campaign_id] = tell_gm or self._due.get(campaign_id)
        if campaign_id not in self._tasks:
            self._tasks[campaign_id] = asyncio.create_task(self._keep_up(server_id, campaign_id))

    async def finish(self) -> None:
        await asyncio.gather(*self._tasks.values())

    async def _keep_up(self, server_id: int, campaign_id: int) -> None:
        while campaign_id in self._due:
            await asyncio.sleep(GATHER)
            try:
                await self._edit(server_id, campaign_id, self._due.pop(campaign_id))
            except (StorageDown, discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("The board of campaign %d stays stale until the next try: %s", campaign_id, error)
            except Exception:
                log.exception("Could not update the board of campaign %d", campaign_id)
        del self._tasks[campaign_id]

    async def _edit(self, server_id: int, campaign_id: int, tell_gm: TellGm | None) -> None:
        if not (board := await self._database.read(lambda session: boards.current(session, campaign_id))):
            return
        channel = self._client.get_partial_messageable(board.card.channel_id)
        try:
            posted = channel.get_partial_message(board.card.message_id)
            await posted.edit(**messages.edited_message(reserves.board_card(board.party)))
        except discord.HTTPException as error:
            if not isinstance(error, discord.NotFound | discord.Forbidden) and error.code != _ARCHIVED_THREAD:
                raise
            told = False
            if tell_gm:
                with suppress(discord.HTTPException):
                    await tell_gm()
                    told = True
            await self._database.write(
                server_id, lambda s: boards.mark_lost(s, campaign_id, board, told=told)
            )
        else:
            await self._database.write(
                server_id, lambda session: boards.mark_shown(session, campaign_id, board)
            )
