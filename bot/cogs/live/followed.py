"""What this process remembers of live cards: what each message shows, and the work under way on it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.play.core.table import Caller
from bot.records.live import CardPlace, Subject
from bot.ui.card import Card

# Sends a GM a private card, and says whether that got through.
TellGm = Callable[[Card], Awaitable[bool]]

# In seconds.
SLOW_EDIT = 1  # discord.py waits this long before it repeats a request, and does not tell that it has
LANDS_WITHIN = 120  # an edit that seemed to fail may still take effect for this long
_TOKEN_LASTS = 14 * 60  # of the 15 minutes that Discord allows


@dataclass(slots=True)
class EditToken:
    """An interaction's own way to edit its messages. It needs no permission, and works on private ones."""

    edit: Callable[..., Awaitable[object]]
    expires: float = field(default_factory=lambda: time.monotonic() + _TOKEN_LASTS)

    @property
    def has_expired(self) -> bool:
        return time.monotonic() > self.expires


@dataclass(slots=True)
class FollowedMessage:
    """A message that holds a live card. A public one also has a row; a private one is known only here."""

    place: CardPlace
    token: EditToken | None = None
    viewer: Caller | None = None  # who sees it, if it is private
    needs_row: bool = False  # it is public, and its row may not have been written yet
    gm_was_told: bool = False  # that the bot is not in its thread
    _card_hash: int | None = None  # of the card that it shows, if that is known for sure
    # For each edit that may yet land, its card's hash and when it no longer can.
    _late_edits: dict[int, float] = field(default_factory=dict)

    @property
    def may_be_overwritten(self) -> bool:
        """Says whether an edit to some other card may land on top of the one that it shows."""
        return any(card_hash != self._card_hash for card_hash in self._late_edits)

    def is_showing(self, card: Card) -> bool:
        return self._card_hash == _hash(card)

    def remember_card(self, card: Card) -> None:
        self._card_hash = _hash(card)

    def forget_card(self) -> None:
        """Has the next redraw edit the message, whatever it was thought to show."""
        self._card_hash = None
        now = time.monotonic()
        # The edit to come lands after any that has run out of time.
        self._late_edits = {card_hash: end for card_hash, end in self._late_edits.items() if end > now}

    def expect_late_edit(self, card: Card) -> None:
        """Remembers that an edit to that card may land after newer edits."""
        self._late_edits[_hash(card)] = time.monotonic() + LANDS_WITHIN

    @contextmanager
    def being_edited(self, card: Card) -> Iterator[None]:
        """Remembers the card if the block succeeds, and otherwise that nobody knows what is showing."""
        self.forget_card()  # an edit that fails may still have been applied
        began = time.monotonic()
        yield
        self.remember_card(card)
        if time.monotonic() - began >= SLOW_EDIT:
            self.expect_late_edit(card)


@dataclass(slots=True, weakref_slot=True)
class FollowedSubject:
    """One subject, and the messages that show it."""

    server_id: int
    subject: Subject
    messages: dict[int, FollowedMessage] = field(default_factory=dict)  # by their ids
    changed_at: int = 0  # what `CardUpdater.commits` was at its latest change
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)  # held from reading the state to showing it
    is_due: bool = False  # it has changed since the last read began
    task: asyncio.Task[None] | None = None
    retry: asyncio.TimerHandle | None = None
    recheck: asyncio.TimerHandle | None = None  # for a message that a late edit may overwrite
    is_recheck_due: bool = False
    failures: int = 0  # in a row
    tell_gm: TellGm | None = None  # a way to reach a GM who has just acted

    @property
    def is_being_redrawn(self) -> bool:
        """Says whether a redraw is under way or waits for its retry."""
        return bool(self.task or self.retry or self.recheck or self.editing.locked())

    def messages_needing_rows(self) -> list[FollowedMessage]:
        return [message for message in self.messages.values() if message.needs_row]

    def messages_at_risk(self) -> list[FollowedMessage]:
        """Returns the messages that a late edit may overwrite."""
        return [message for message in self.messages.values() if message.may_be_overwritten]

    def private_places(self) -> list[tuple[CardPlace, Caller]]:
        """Returns the place and the viewer of each private message."""
        return [(message.place, message.viewer) for message in self.messages.values() if message.viewer]

    def cancel_retry(self) -> None:
        if self.retry:
            self.retry.cancel()
            self.retry = None

    def cancel_recheck(self) -> None:
        if self.recheck:
            self.recheck.cancel()
            self.recheck = None

    def forget_expired_tokens(self) -> None:
        """Forgets each token that has expired, and with it a private message, which nothing else can edit."""
        for message_id, message in list(self.messages.items()):
            if message.token and message.token.has_expired:
                message.token = None
                if message.viewer:
                    del self.messages[message_id]


def _hash(card: Card) -> int:
    """Returns a hash of what the card shows, which is the same whether it was posted or replaced another."""
    if card.replaces:
        card = replace(card, replaces=False)
    return hash(repr(card))
