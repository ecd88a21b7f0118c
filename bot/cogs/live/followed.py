"""What this process remembers of live cards: what each shows, and what the database has yet to be told."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.play.core.table import Caller
from bot.records.live import CardPlace, LiveKind, Subject
from bot.ui.card import Card

TellGm = Callable[[LiveKind], Awaitable[None]]

_TOKEN_LASTS = 14 * 60  # seconds, of the 15 minutes that Discord allows


@dataclass(slots=True)
class Token:
    """An interaction's own way to edit its messages. It needs no permission, and works on private ones."""

    edit: Callable[..., Awaitable[object]]
    viewer: Caller | None  # of a private message
    expires: float = field(default_factory=lambda: time.monotonic() + _TOKEN_LASTS)

    @property
    def expired(self) -> bool:
        return time.monotonic() > self.expires


@dataclass(slots=True)
class Message:
    place: CardPlace
    token: Token | None = None
    unsaved: bool = False  # the database may not know of it
    shown: CardPlace | None = None  # as last brought up to date, until the database is told
    _showing: int | None = None  # a hash of its card, if that is known for sure

    @property
    def viewer(self) -> Caller | None:
        return self.token.viewer if self.token else None

    def shows(self, card: Card) -> bool:
        return self._showing == _hash(card)

    def was_sent(self, card: Card) -> None:
        self._showing = _hash(card)

    @contextmanager
    def being_edited(self, card: Card) -> Iterator[None]:
        self._showing = None  # an edit that fails may still have been applied
        yield
        self.was_sent(card)


@dataclass(slots=True, weakref_slot=True)
class Followed:
    """One subject, and the messages that show it."""

    server_id: int
    subject: Subject
    messages: dict[int, Message] = field(default_factory=dict)
    changed_at: int = 0  # by `CardUpdater.commits`
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)  # held from reading the state to showing it
    due: bool = False  # it has changed since the last read began
    task: asyncio.Task[None] | None = None
    retry: asyncio.TimerHandle | None = None
    failures: int = 0
    tell_gm: TellGm | None = None  # a way to reach a GM who has just acted

    @property
    def idle(self) -> bool:
        return not (self.task or self.retry or self.editing.locked())

    def forget_expired_tokens(self) -> None:
        for message_id, message in list(self.messages.items()):
            if message.token and message.token.expired:
                if message.viewer:
                    del self.messages[message_id]
                message.token = None


def _hash(card: Card) -> int:
    return hash(repr(replace(card, replaces=False) if card.replaces else card))
