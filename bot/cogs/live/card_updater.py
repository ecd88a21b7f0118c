"""Decides when each live card is redrawn, so that all end equal to the database.

A commit marks the cards that it puts out of date, and then calls `note_commit`. Each subject has at most one
task, which waits a moment for more changes and then redraws. The marks stay in the database until the edit is
made, so whatever a fault or a stop leaves undone is found by `catch_up`.

An edit that failed may yet land, on top of a newer one. While that can happen, its message stays marked and
is edited again now and then.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.cogs.live.card_rows import CardRows
from bot.cogs.live.editing import EditFailed, EditMessage
from bot.cogs.live.followed import EditToken, FollowedMessage, FollowedSubject, TellGm
from bot.cogs.live.redrawing import Redrawer
from bot.errors import StorageDown
from bot.play.core.stale_cards import StaleCards
from bot.play.core.table import Caller
from bot.play.live import live_cards
from bot.records.live import CardPlace, Subject
from bot.rules.dice import Dice
from bot.store.database import Database

log = logging.getLogger(__name__)

GATHER = 0.5  # seconds to wait for more changes
# Seconds before each retry. After the last, the hourly tidying takes over.
PAUSES = (1, 2, 5, 15, 30, 60, 120, 300, 600, 900)
RECHECK = 30  # seconds between the edits of a message that a late one may overwrite
_SUBJECTS_REMEMBERED = 2_000


class CardUpdater:
    """Follows the messages that hold live cards, and redraws them when their subjects change."""

    def __init__(self, database: Database, dice: Dice, edit_message: EditMessage) -> None:
        self.commits = 0  # so far. A card drawn at one count is current until its subject has a later one
        self._database = database
        self._redrawer = Redrawer(database, dice, edit_message)
        self._rows = CardRows(database, try_again=self.redraw)
        # A subject is remembered while it is among the latest used, or a task or a retry holds it.
        self._subjects: WeakValueDictionary[Subject, FollowedSubject] = WeakValueDictionary()
        self._latest: LRUCache[Subject, FollowedSubject] = LRUCache(_SUBJECTS_REMEMBERED)
        self._by_message: WeakValueDictionary[int, FollowedSubject] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False

    def note_commit(self, stale: StaleCards, *, tell_gm: TellGm) -> None:
        """Starts redrawing what a commit has put out of date. `tell_gm` reaches whoever made the commit."""
        self.commits += 1
        for subject in stale.subjects:
            is_stored = subject in stale.stored
            if not (is_stored or subject.is_entry or subject in self._subjects):
                continue  # a campaign with no board or tracker
            followed = self.followed_subject(stale.server_id, subject)
            followed.changed_at = self.commits
            if is_stored and not subject.is_entry and subject.campaign_id == stale.gm_campaign_id:
                followed.tell_gm = tell_gm
            if is_stored or followed.messages:
                self.redraw(followed)

    def followed_subject(self, server_id: int, subject: Subject) -> FollowedSubject:
        """Returns what is remembered of a subject, which starts empty."""
        followed = self._subjects.get(subject)
        if followed is None:
            followed = FollowedSubject(server_id, subject)
            self._subjects[subject] = followed
        self._latest[subject] = followed
        return followed

    def follow(
        self, followed: FollowedSubject, place: CardPlace, *, token: EditToken | None, viewer: Caller | None
    ) -> FollowedMessage:
        """Follows a message that has just been sent or tapped. It has a `viewer` if it is private."""
        message = followed.messages.get(place.message_id)
        if message is None:
            message = FollowedMessage(place, needs_row=viewer is None)
            followed.messages[place.message_id] = message
        message.place = place
        message.viewer = viewer
        if token:
            message.token = token
        self._by_message[place.message_id] = followed
        if message.needs_row:
            self._rows.start_writing(followed, message)
        return message

    def followed_message(self, message_id: int) -> FollowedMessage | None:
        """Returns what is remembered of a message that was sent or tapped lately, if anything is."""
        followed = self._by_message.get(message_id)
        if followed is None:
            return None
        return followed.messages.get(message_id)

    def unfollow_private(self, message_id: int) -> None:
        """Stops following a private message, which is about to hold another card."""
        message = self.followed_message(message_id)
        if message and message.viewer:
            followed = self._by_message.pop(message_id)
            del followed.messages[message_id]

    def redraw(self, followed: FollowedSubject) -> None:
        """Has the subject's messages brought up to date shortly."""
        followed.cancel_retry()
        followed.is_due = True
        if followed.task is None:
            followed.task = asyncio.create_task(self._redraw_while_due(followed))
            self._tasks.add(followed.task)
            followed.task.add_done_callback(self._tasks.discard)

    async def catch_up(self, is_ours: Callable[[int], bool], *, server_id: int | None = None) -> None:
        """Redraws what is still marked, on that server or on all that are this process's."""
        self._retry_unwritten_rows()
        marked = await self._database.read(partial(live_cards.stale_subjects, server_id=server_id))
        for its_server_id, subject in marked:
            if is_ours(its_server_id):
                self.redraw(self.followed_subject(its_server_id, subject))

    async def finish(self) -> None:
        """Waits for the rows and redraws under way. An edit that fails stays marked, for the next start."""
        self._is_closing = True
        await self._rows.finish()
        self._retry_unwritten_rows()
        await asyncio.gather(*self._tasks)
        for followed in self._subjects.values():
            followed.cancel_retry()
            followed.cancel_recheck()

    def _retry_unwritten_rows(self) -> None:
        for followed in list(self._subjects.values()):
            if followed.messages_needing_rows():
                self.redraw(followed)

    async def _redraw_while_due(self, followed: FollowedSubject) -> None:
        campaign_id = followed.subject.campaign_id
        while followed.is_due:
            await asyncio.sleep(GATHER)
            try:
                await self._redraw_once(followed)
                followed.failures = 0
                self._recheck_later(followed)
            except (StorageDown, EditFailed) as error:
                log.warning("A card of campaign %d stays as it was for now: %s", campaign_id, error)
                self._retry_later(followed)
                followed.failures += 1
            except Exception:
                log.exception("Could not update a card of campaign %d", campaign_id)
        followed.task = None

    async def _redraw_once(self, followed: FollowedSubject) -> None:
        async with followed.editing:
            followed.is_due = False
            if followed.is_recheck_due:
                followed.is_recheck_due = False
                for message in followed.messages_at_risk():
                    message.forget_card()
            for message in followed.messages_needing_rows():  # public cards are found by their rows
                await self._rows.write(followed.server_id, [(followed, message)])
            shown = await self._redrawer.redraw(followed)
        if shown and not followed.is_due:  # if it is due again, the next redraw clears the marks
            mark_shown = partial(live_cards.mark_shown, server_id=followed.server_id, shown=shown)
            await self._database.write(followed.server_id, mark_shown)

    def _retry_later(self, followed: FollowedSubject) -> None:
        if followed.is_due or self._is_closing or followed.failures >= len(PAUSES):
            return
        pause = PAUSES[followed.failures]
        followed.retry = asyncio.get_running_loop().call_later(pause, self.redraw, followed)

    def _recheck_later(self, followed: FollowedSubject) -> None:
        if followed.messages_at_risk() and not (followed.recheck or self._is_closing):
            followed.recheck = asyncio.get_running_loop().call_later(RECHECK, self._recheck, followed)

    def _recheck(self, followed: FollowedSubject) -> None:
        """Edits again each message that a late edit may have overwritten."""
        followed.recheck = None
        followed.is_recheck_due = True
        self.redraw(followed)
