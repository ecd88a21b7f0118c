"""Brings the messages of one subject up to date: reads the committed state, and edits those that differ."""

from functools import partial

from bot.cogs.live.editing import EditFailed, EditMessage, MessageLost, ShutOutOfThread, ThreadClosed
from bot.cogs.live.followed import FollowedMessage, FollowedSubject, TellGm
from bot.cogs.live.kinds import LIVE_KINDS, DrawnCard, draw_card
from bot.play.live import live_cards
from bot.records.live import CardPlace
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.ui import refusals


class Redrawer:
    """Does one redraw at a time for the `CardUpdater`, which decides when."""

    def __init__(self, database: Database, dice: Dice, edit_message: EditMessage) -> None:
        self._database = database
        self._dice = dice
        self._edit_message = edit_message

    async def redraw(self, followed: FollowedSubject) -> list[CardPlace]:
        """Edits the subject's messages, and returns the places whose marks can be cleared.

        An edit that fails does not hold back the others. Its `EditFailed` is raised after them.
        """
        tell_gm = followed.tell_gm
        followed.tell_gm = None
        followed.forget_expired_tokens()
        shown = []
        failure = None
        for drawn in await self._draw_cards(followed):
            try:
                await self._show(followed, drawn)
            except MessageLost:
                await self._drop_lost(followed, drawn, tell_gm)
            except ThreadClosed:
                continue  # it stays marked, and `Lifecycle` catches up when the thread is opened again
            except ShutOutOfThread:  # likewise, when the bot is let in
                await self._tell_of_private_thread(followed, drawn, tell_gm)
            except EditFailed as error:
                failure = error
            else:
                if drawn.card and _may_be_overwritten(followed, drawn.place):
                    continue  # it keeps its row and its mark until it is edited for the last time
                if drawn.is_final:
                    await self._drop(followed, drawn.place)
                elif drawn.place.is_stale:
                    shown.append(drawn.place)
        if failure:
            raise failure
        return shown

    async def _draw_cards(self, followed: FollowedSubject) -> list[DrawnCard]:
        """Draws the subject's private cards for their viewers, and then its stored ones for everyone."""
        private = followed.private_places()
        read_tables = partial(
            live_cards.tables,
            server_id=followed.server_id,
            subject=followed.subject,
            private=private,
            dice=self._dice,
        )
        drawn_cards = await self._database.read(
            lambda session: [draw_card(table, place) for place, table in read_tables(session)],
            followed.server_id,
        )
        for drawn in drawn_cards[len(private) :]:
            followed.messages.setdefault(drawn.place.message_id, FollowedMessage(drawn.place))
        return drawn_cards

    async def _show(self, followed: FollowedSubject, drawn: DrawnCard) -> None:
        """Edits the message, unless it shows that card already or has since been given to another."""
        message = followed.messages.get(drawn.place.message_id)
        if message is None or drawn.card is None or message.is_showing(drawn.card):
            return
        try:
            with message.being_edited(drawn.card):
                await self._edit_message(message, drawn.card)
        except EditFailed:
            message.expect_late_edit(drawn.card)
            raise

    async def _tell_of_private_thread(
        self, followed: FollowedSubject, drawn: DrawnCard, tell_gm: TellGm | None
    ) -> None:
        """Tells a GM who has just acted why a board or a tracker has stopped, unless one has been told."""
        message = followed.messages.get(drawn.place.message_id)
        if tell_gm and message and not (message.gm_was_told or drawn.is_final):
            message.gm_was_told = await tell_gm(refusals.shut_out_of(drawn.place.channel_id))

    async def _drop_lost(self, followed: FollowedSubject, drawn: DrawnCard, tell_gm: TellGm | None) -> None:
        """Drops a message that can't be edited. A GM is told of a board or tracker, at once or later."""
        notice = LIVE_KINDS[drawn.place.live.kind].lost_notice
        must_tell = bool(notice) and not drawn.is_final
        if must_tell and tell_gm:
            must_tell = not await tell_gm(refusals.refused(notice))
        await self._drop(followed, drawn.place, tell_a_gm=must_tell)

    async def _drop(self, followed: FollowedSubject, place: CardPlace, *, tell_a_gm: bool = False) -> None:
        """Stops following a message, and deletes its row if it is public."""
        message = followed.messages.pop(place.message_id, None)
        if message is None or message.viewer:
            return
        drop = partial(live_cards.drop, server_id=followed.server_id, place=place, tell_a_gm=tell_a_gm)
        await self._database.write(followed.server_id, drop)


def _may_be_overwritten(followed: FollowedSubject, place: CardPlace) -> bool:
    message = followed.messages.get(place.message_id)
    return message is not None and message.may_be_overwritten
