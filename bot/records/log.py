"""A log entry, and how much of it each person may see."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from bot.records.changes import Change, SavedChange
from bot.records.concealment import Concealment
from bot.records.dice import DiceRoll, RolledAmount
from bot.records.exchanges import Challenge, Exchange, ExchangeView
from bot.records.games import AnyAsk, SystemRoll
from bot.records.rolls import GameRoll, GameTask, RollView, Visibility
from bot.rules.document import Document

Kind = Literal[
    "roll", "reveal", "apply", "choice", "ask", "close", "undo",
    "damage", "heal", "stabilize", "tag", "effect", "away", "turn", "combat", "rules", "board",
    "counter", "status", "defend", "injury", "luck", "saved_add", "saved_remove",
    "fight_start", "fight_add", "fight_remove", "fight_order", "fight_reroll", "fight_next", "fight_end",
    "create", "edit", "rename", "copy", "give", "delete", "use", "leave", "rejoin", "hide", "unhide",
    "import", "found", "bind", "unbind", "appoint", "dismiss",
]  # fmt: skip
# A follow-up refers to a roll, amends its detail and may change state. It is undone with its roll.
FOLLOW_UPS: tuple[Kind, ...] = ("reveal", "apply", "choice", "defend", "injury", "luck")
# These can be undone even when they changed no state.
UNDOABLE: tuple[Kind, ...] = ("ask", "close", "choice", "defend", "injury", "luck")
Roll = SystemRoll | Exchange | Challenge | DiceRoll


class Posted(Document):
    """Where a card is."""

    channel_id: int
    message_id: int


class Request(Document):
    type: Literal["request"] = "request"
    ask: AnyAsk
    hidden: bool
    sheet_ids: tuple[int, ...]

    @property
    def has_gm_numbers(self) -> bool:
        return self.hidden

    def for_players(self) -> "Request | HiddenRequest":
        return HiddenRequest(self.ask.task(), self.sheet_ids) if self.hidden else self

    def without_words(self) -> Self:
        return self.replace(ask=self.ask.without_words())


@dataclass(frozen=True)
class HiddenRequest:
    """The players' view of a request whose difficulty is kept from them."""

    ask: GameTask
    sheet_ids: tuple[int, ...]
    hidden = has_gm_numbers = True

    def for_players(self) -> Self:
        return self


Detail = Annotated[Roll | Request | RolledAmount, Field(discriminator="type")]


class Amendment(Document):
    """What a follow-up stores: its roll's detail, as it found it and as it left it."""

    type: Literal["amendment"] = "amendment"
    before: Annotated[Roll, Field(discriminator="type")]
    after: Annotated[Roll, Field(discriminator="type")]

    def without_words(self) -> Self:
        return self.replace(before=self.before.without_words(), after=self.after.without_words())

    def without_target(self) -> Self:
        sides = {side: roll.without_target() for side, roll in self if isinstance(roll, GameRoll)}
        return self.replace(**sides)


StoredDetail = Annotated[Detail | Amendment, Field(discriminator="type")]


class Person(NamedTuple):
    id: int
    name: str


class Viewer(NamedTuple):
    user_id: int | None
    gm: bool


EVERYONE = Viewer(user_id=None, gm=False)
ANY_GM = Viewer(user_id=None, gm=True)


class CharacterRef(NamedTuple):
    id: int
    name: str
    owner_id: int | None
    hidden: bool

    @property
    def npc(self) -> bool:
        return self.owner_id is None


class Changed(NamedTuple):
    who: CharacterRef | None  # None for the campaign itself
    change: Change

    def shown_to_player(self, user_id: int | None) -> bool:
        if isinstance(self.change, SavedChange):  # it may be of a secret roll
            return self.change.saved.shared or self.change.saved.saved_by == user_id
        return not (self.who and self.who.npc)

    def backwards(self) -> "Changed":
        return Changed(self.who, self.change.replace(before=self.change.after, after=self.change.before))


@dataclass(frozen=True, kw_only=True)
class LogEntry(Concealment):
    """An entry as `viewer` may see it. A roll made outside a server has no campaign, id or number."""

    kind: Kind
    at: int
    actor_id: int | None  # None once forgotten
    actor_name: str | None
    viewer: Viewer = ANY_GM
    id: int = 0
    number: int = 0
    campaign_id: int = 0
    campaign: str | None = None
    turn: int = 0
    visibility: Visibility = "public"
    gm_only: bool = False
    who: CharacterRef | None = None
    target: CharacterRef | None = None
    member_name: str | None = None  # who was appointed, dismissed or given a sheet
    note: str = ""
    detail: Detail | RollView | HiddenRequest | None = None  # for a follow-up, the roll as it left it
    changes: tuple[Changed, ...] = ()
    refers_to: int | None = None  # this and the next three are entry numbers
    revealed_in: int | None = None
    applied_in: int | None = None
    undone_by: int | None = None
    waiting: bool = False  # it is held, and is blind or has consequences
    named_a_hidden_npc: bool = False  # in the command that has just made it
    also_plays_in: tuple[str, ...] = ()

    @property
    def roll(self) -> Roll | RollView | None:
        return self.detail if isinstance(self.detail, Roll | RollView) else None

    @property
    def request(self) -> Request | HiddenRequest | None:
        return self.detail if isinstance(self.detail, Request | HiddenRequest) else None

    @property
    def game_roll(self) -> RollView | None:
        """Its roll, if that is of one of the games, as a card shows it."""
        return self.detail.view() if isinstance(self.detail, GameRoll | RollView) else None

    @property
    def exchange(self) -> bool:
        """It is an attack or a Degree contest."""
        return self.kind == "roll" and isinstance(self.detail, Exchange | Challenge | ExchangeView)

    @property
    def has_again(self) -> bool:
        """It is no answer to a request, and no Defend had or has a part in it."""
        view = self.game_roll
        defended = isinstance(view, ExchangeView) and (view.defended or view.outcome == "Waiting")
        return self.kind == "roll" and self.refers_to is None and not defended

    @property
    def undoable(self) -> bool:
        """Whether undoing it would mean anything. Ask a GM's copy, which has every change."""
        answers = self.kind == "roll" and self.refers_to is not None
        return bool(self.changes) or self.kind in UNDOABLE or answers or self.waiting or self.exchange

    @property
    def has_gm_numbers(self) -> bool:
        """Some of its numbers are for GMs only. A player's copy of the entry is without them."""
        return self.detail is not None and self.detail.has_gm_numbers

    def seen_by(self, viewer: Viewer) -> Self:
        """Without whatever is secret from that viewer. Every entry passes through here to leave `play`."""
        if viewer.gm:
            return replace(self, viewer=viewer)
        changes = tuple(changed for changed in self.changes if changed.shown_to_player(viewer.user_id))
        own_secret = self.visibility == "secret" and viewer.user_id and viewer.user_id == self.actor_id
        if self.concealed and not own_secret:
            dealt = changes if self.kind == "apply" else ()
            return replace(
                self, viewer=viewer, detail=None, target=None, note="", changes=dealt, waiting=False
            )
        target = None if self.target and self.target.hidden else self.target
        detail = self.detail.for_players() if self.detail and self.has_gm_numbers else self.detail
        return replace(self, viewer=viewer, detail=detail, target=target, changes=changes)

    def without_words(self) -> Self:
        """Returns a GM's copy of the entry without its note, or any other free text."""
        assert not isinstance(self.detail, RollView | HiddenRequest)
        return replace(self, note="", detail=self.detail and self.detail.without_words())
