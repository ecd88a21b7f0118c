"""What this process remembers of live cards: what each message shows, and the work under way on it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.play.core.table import Caller
from bot.records.live import CardPlace, LiveKind, Subject
from bot.ui.card import Card

# Tells a GM that a card of that kind can't be edited any more, and says whether that got through.
TellGm = Callable[[LiveKind], Awaitable[bool]]

_TOKEN_LASTS = 14 * 60  # seconds, of the 15 minutes that Discord allows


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
    _card_hash: int | None = None  # of the card that it shows, if that is known for sure

    def is_showing(self, card: Card) -> bool:
        return self._card_hash == _hash(card)

    def remember_card(self, card: Card) -> None:
        self._card_hash = _hash(card)

    @contextmanager
    def being_edited(self, card: Card) -> Iterator[None]:
        """Remembers the card if the block succeeds, and otherwise that nobody knows what is showing."""
        self._card_hash = None  # an edit that fails may still have been applied
        yield
        self.remember_card(card)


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
    failures: int = 0  # in a row
    tell_gm: TellGm | None = None  # a way to reach a GM who has just acted

    @property
    def is_being_redrawn(self) -> bool:
        """Says whether a redraw is under way or waits for its retry."""
        return bool(self.task or self.retry or self.editing.locked())

    def messages_needing_rows(self) -> list[FollowedMessage]:
        return [message for message in self.messages.values() if message.needs_row]

    def private_places(self) -> list[tuple[CardPlace, Caller]]:
        """Returns the place and the viewer of each private message."""
        return [(message.place, message.viewer) for message in self.messages.values() if message.viewer]

    def cancel_retry(self) -> None:
        if self.retry:
            self.retry.cancel()
            self.retry = None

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
