"""Keeps every live card equal to the database.

A commit marks the cards that it puts out of date, and then calls `changed`. Each subject has at most one
task, which waits a moment for more changes, reads the committed state and edits what differs. The marks stay
in the database until the edit is made, so whatever a fault or a stop leaves undone is found by `catch_up`.
"""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.cogs.live import kinds as live_kinds
from bot.cogs.live.card_notes import CardNotes
from bot.cogs.live.followed import Followed, Message, TellGm, Token
from bot.cogs.runtime import messages
from bot.errors import StorageDown
from bot.play.core.stale_cards import Stale
from bot.play.live import live_cards
from bot.records.live import CardPlace, Subject
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.ui.card import Card

log = logging.getLogger(__name__)

GATHER = 0.5  # seconds
PAUSES = (
    1,
    2,
    5,
    15,
    30,
    60,
    120,
    300,
    600,
    900,
)  # seconds before each retry; then the hourly tidying's turn
_REMEMBERED = 2_000  # subjects
_ARCHIVED_THREAD = 50083


class CardUpdater:
    def __init__(
        self, client: discord.Client, database: Database, dice: Dice, emojis: Mapping[str, str]
    ) -> None:
        self.commits = 0  # so far. A card drawn at one count is current until its subject has a later one
        self._client = client
        self._database = database
        self._dice = dice
        self._emojis = emojis
        self._notes = CardNotes(database)
        self._followed: OrderedDict[Subject, Followed] = OrderedDict()
        self._private: WeakValueDictionary[int, Followed] = WeakValueDictionary()  # by message
        self._closing = False

    def changed(self, stale: Stale, tell_gm: TellGm | None = None) -> None:
        """The write path calls this after each commit."""
        self.commits += 1
        for subject in stale.subjects:
            if subject.number or subject in stale.stored:
                followed = self.of(stale.server_id, subject)
                followed.changed_at = self.commits
                if tell_gm and subject == Subject(stale.gm_of or 0):
                    followed.tell_gm = tell_gm
                if subject in stale.stored or followed.messages:
                    self.redraw(followed)

    def of(self, server_id: int, subject: Subject) -> Followed:
        if subject not in self._followed:
            self._make_room()
            self._followed[subject] = Followed(server_id, subject)
        self._followed.move_to_end(subject)
        return self._followed[subject]

    def follow(self, followed: Followed, place: CardPlace, token: Token | None) -> Message:
        """For a message that has just been sent or tapped."""
        if not (message := followed.messages.get(place.message_id)):
            message = followed.messages[place.message_id] = Message(place, token)
            message.unsaved = not message.viewer
        message.place, message.token = place, token or message.token
        if message.viewer:
            self._private[place.message_id] = followed
        elif message.unsaved:
            self._notes.save_later(followed)
        return message

    def unfollow_private(self, message_id: int) -> None:
        """For a private message that is about to hold another card."""
        if followed := self._private.pop(message_id, None):
            followed.messages.pop(message_id, None)

    def redraw(self, followed: Followed) -> None:
        if followed.retry:
            followed.retry.cancel()
        followed.due, followed.retry = True, None
        followed.task = followed.task or asyncio.create_task(self._keep_up(followed))

    async def catch_up(self, ours: Callable[[int], bool], server_id: int | None = None) -> None:
        """Redraws what is still marked, on that server or on all that are this process's."""
        for server, subject in await self._database.read(partial(live_cards.stale, server_id=server_id)):
            if ours(server):
                self.redraw(self.of(server, subject))

    async def finish(self) -> None:
        """What fails now stays marked, for the next start."""
        self._closing = True
        await asyncio.gather(*(each.task for each in self._followed.values() if each.task))
        for followed in self._followed.values():
            if followed.retry:
                followed.retry.cancel()
        await self._notes.finish()

    async def _keep_up(self, followed: Followed) -> None:
        while followed.due:
            await asyncio.sleep(GATHER)
            try:
                async with followed.editing:
                    followed.due = False
                    await self._bring_up_to_date(followed)
                followed.failures = 0
            except (StorageDown, *messages.UNREACHABLE) as error:
                log.warning("A card of campaign %d stays as it was for now: %s", followed.subject[0], error)
                if not (followed.due or self._closing) and followed.failures < len(PAUSES):
                    pause, loop = PAUSES[followed.failures], asyncio.get_running_loop()
                    followed.retry = loop.call_later(pause, self.redraw, followed)
                followed.failures += 1
            except Exception:
                log.exception("Could not update a card of campaign %d", followed.subject.campaign_id)
        followed.task = None

    async def _bring_up_to_date(self, followed: Followed) -> None:
        tell_gm, followed.tell_gm = followed.tell_gm, None
        followed.forget_expired_tokens()
        if any(message.unsaved for message in followed.messages.values()):
            await self._notes.save(followed.server_id, [followed])
        failure = None
        for place, card, last in await self._draw(followed):
            if not (message := followed.messages.get(place.message_id)):
                continue
            try:
                if card and not message.shows(card):
                    with message.being_edited(card):
                        await self._edit(message, card)
            except (discord.NotFound, discord.Forbidden):
                await self._drop(followed, place, lost=not last, tell_gm=tell_gm)
            except messages.UNREACHABLE as error:
                # An archived thread takes no edits. `Lifecycle` catches up when it is opened again.
                failure = failure if getattr(error, "code", None) == _ARCHIVED_THREAD else error
            else:
                if last:
                    await self._drop(followed, place)
                elif not message.viewer:
                    message.shown = place
                    self._notes.save_later(followed)
        if failure:
            raise failure

    async def _draw(self, followed: Followed) -> list[tuple[CardPlace, Card | None, bool]]:
        private = [(each.place, each.viewer) for each in followed.messages.values() if each.viewer]
        drawn = await self._database.read(
            lambda session: [
                (place, *live_kinds.draw(table, place))
                for place, table in live_cards.tables(
                    session, followed.server_id, followed.subject, private, self._dice
                )
            ],
            followed.server_id,
        )
        for place, _, _ in drawn[len(private) :]:
            followed.messages.setdefault(place.message_id, Message(place))
        return drawn

    async def _edit(self, message: Message, card: Card) -> None:
        channel = self._client.get_partial_messageable(message.place.channel_id)
        edit = (
            message.token.edit
            if message.token
            else channel.get_partial_message(message.place.message_id).edit
        )
        await edit(**messages.edited_message(card, self._emojis))

    async def _drop(
        self, followed: Followed, place: CardPlace, *, lost: bool = False, tell_gm: TellGm | None = None
    ) -> None:
        if not (message := followed.messages.pop(place.message_id, None)) or message.viewer:
            return
        untold = lost and bool(live_kinds.LIVE_KINDS[place.live.kind].lost)
        if untold and tell_gm:
            with suppress(*messages.UNREACHABLE):
                await tell_gm(place.live.kind)
                untold = False
        work = partial(live_cards.drop, server_id=followed.server_id, place=place, tell_a_gm=untold)
        await self._database.write(followed.server_id, work)

    def _make_room(self) -> None:
        """Looks at the two oldest, so that what a burst left behind shrinks again."""
        for _ in range(2):
            if len(self._followed) >= _REMEMBERED:
                subject, oldest = self._followed.popitem(last=False)
                if not oldest.idle or oldest in self._notes:
                    self._followed[subject] = oldest
