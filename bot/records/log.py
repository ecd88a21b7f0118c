"""Describes a log entry, and how much of it each person may see."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from bot.records.actions import ActionRoll, ActionView
from bot.records.changes import Change, SavedChange, StateChange
from bot.records.concealment import Concealment
from bot.records.dice import DiceRoll, RolledAmount
from bot.records.entry_number import EntryNumber
from bot.records.games import AnyAsk, SystemRoll
from bot.records.gms import GmRole
from bot.records.rests import Rest
from bot.records.rolls import GameRoll, GameTask, RollView, Visibility
from bot.rules.document import Document

Kind = Literal[
    "roll", "reveal", "apply", "choice", "ask", "close", "undo",
    "damage", "heal", "stabilize", "tag", "effect", "away", "turn", "combat", "rules", "board",
    "counter", "status", "defend", "injury", "luck", "saved_add", "saved_remove", "rest",
    "fight_start", "fight_add", "fight_remove", "fight_order", "fight_reroll", "fight_end",
    "fight_next", "fight_pass",
    "create", "edit", "rename", "copy", "give", "delete", "use", "leave", "rejoin", "hide", "unhide",
    "import", "found", "bind", "unbind", "appoint", "dismiss",
]  # fmt: skip
# A follow-up refers to a roll, amends its detail and may change state. It is undone with its roll.
FOLLOW_UPS: tuple[Kind, ...] = ("reveal", "apply", "choice", "defend", "injury", "luck")
# These can be undone even when they changed no state.
UNDOABLE: tuple[Kind, ...] = ("ask", "close", "choice", "defend", "injury", "luck")
Roll = SystemRoll | ActionRoll | DiceRoll


class Request(Document):
    """Holds a GM's request for rolls: what to roll, and which characters are asked."""

    type: Literal["request"] = "request"
    ask: AnyAsk
    hidden: bool  # its difficulty is kept from the players
    sheet_ids: tuple[int, ...]

    @property
    def has_gm_numbers(self) -> bool:
        return self.hidden

    def for_players(self) -> "Request | HiddenRequest":
        """Returns the request as players may see it, which is without its difficulty if that is hidden."""
        if self.hidden:
            return HiddenRequest(self.ask.task(), self.sheet_ids)
        return self

    def without_words(self) -> Self:
        """Returns the request without any free text."""
        return self.replace(ask=self.ask.without_words())


@dataclass(frozen=True)
class HiddenRequest:
    """Holds what players see of a request whose difficulty is kept from them."""

    ask: GameTask
    sheet_ids: tuple[int, ...]
    hidden: ClassVar[bool] = True
    has_gm_numbers: ClassVar[bool] = True

    def for_players(self) -> Self:
        return self


Detail = Annotated[Roll | Request | RolledAmount | Rest | GmRole, Field(discriminator="type")]


class Amendment(Document):
    """Holds what a follow-up stores: its roll's detail, as it found it and as it left it."""

    type: Literal["amendment"] = "amendment"
    before: Annotated[Roll, Field(discriminator="type")]
    after: Annotated[Roll, Field(discriminator="type")]

    def without_words(self) -> Self:
        """Returns it without any free text in either copy of the roll."""
        return self.replace(before=self.before.without_words(), after=self.after.without_words())

    def without_targets(self, positions: Collection[int]) -> Self:
        """Returns it without those targets' stats in either copy of the roll."""
        if isinstance(self.before, GameRoll) and isinstance(self.after, GameRoll):
            before = self.before.without_targets(positions)
            return self.replace(before=before, after=self.after.without_targets(positions))
        return self


StoredDetail = Annotated[Detail | Amendment, Field(discriminator="type")]


def shown_detail(stored: Detail | Amendment | None) -> Detail | None:
    """Returns the detail that an entry shows. For a follow-up, that is its roll as it left it."""
    if isinstance(stored, Amendment):
        return stored.after
    return stored


class Person(NamedTuple):
    """Holds a Discord user's id and display name."""

    id: int
    name: str


class Viewer(NamedTuple):
    """Says who is reading an entry. With no `user_id` it stands for any player, or for any GM."""

    user_id: int | None
    gm: bool


EVERYONE = Viewer(user_id=None, gm=False)
ANY_GM = Viewer(user_id=None, gm=True)


class CharacterRef(NamedTuple):
    """Names a character on an entry or a card, without any of its numbers."""

    id: int
    name: str
    owner_id: int | None
    hidden: bool

    @property
    def npc(self) -> bool:
        return self.owner_id is None


class Changed(NamedTuple):
    """Pairs a change with the character that it was made to."""

    who: CharacterRef | None  # None for the campaign itself
    change: Change

    def shown_to_player(self, user_id: int | None) -> bool:
        """Says whether that player may see the change, which is not so for an NPC or another's saved roll."""
        if isinstance(self.change, SavedChange):  # it may be of a secret roll
            return self.change.saved.shared or self.change.saved.saved_by == user_id
        return not (self.who and self.who.npc)

    def backwards(self) -> "Changed":
        """Returns the change that undoes this one."""
        return Changed(self.who, self.change.replace(before=self.change.after, after=self.change.before))


@dataclass(frozen=True, kw_only=True)
class LogEntry(Concealment):
    """Holds an entry as `viewer` may see it.

    A roll made outside a server has no campaign, and its ids and its number are 0.
    """

    kind: Kind
    at: int
    actor_id: int | None  # None once forgotten
    actor_name: str | None
    viewer: Viewer = ANY_GM
    id: int = 0
    number: EntryNumber = 0
    campaign_id: int = 0
    campaign: str | None = None
    turn: int = 0
    visibility: Visibility = "public"
    gm_only: bool = False
    who: CharacterRef | None = None
    targets: tuple[CharacterRef | None, ...] = ()  # None for one that is erased, or hidden from the viewer
    member_name: str | None = None  # who was appointed, dismissed or given a sheet
    note: str = ""
    detail: Detail | RollView | HiddenRequest | None = None  # for a follow-up, the roll as it left it
    changes: tuple[Changed, ...] = ()
    refers_to: EntryNumber | None = None
    revealed_in: EntryNumber | None = None
    applied_in: EntryNumber | None = None
    undone_by: EntryNumber | None = None
    waiting: bool = False  # it is held, and is blind or has consequences
    named_a_hidden_npc: bool = False  # in the command that has just made it
    also_plays_in: tuple[str, ...] = ()

    @property
    def roll(self) -> Roll | RollView | None:
        """Returns its detail if that is a roll, or else None."""
        if isinstance(self.detail, Roll | RollView):
            return self.detail
        return None

    @property
    def request(self) -> Request | HiddenRequest | None:
        """Returns its detail if that is a request, or else None."""
        if isinstance(self.detail, Request | HiddenRequest):
            return self.detail
        return None

    @cached_property  # one card asks for it many times
    def game_roll(self) -> RollView | None:
        """Returns its roll as a card shows it, or None unless that is a roll of one of the games."""
        if isinstance(self.detail, GameRoll | RollView):
            return self.detail.view()
        return None

    @property
    def round_after(self) -> int | None:
        """Returns the round that it left a fight in, or None if it did not change a fight's state."""
        for _, change in self.changes:
            if isinstance(change, StateChange) and change.after.fight:
                return change.after.fight.round
        return None

    @property
    def is_action(self) -> bool:
        """Says whether it is the use of an action or a weapon, or a Degree contest."""
        return self.kind == "roll" and isinstance(self.detail, ActionRoll | ActionView)

    @property
    def named_targets(self) -> list[CharacterRef]:
        """Returns those of its targets that the viewer may know of."""
        return [target for target in self.targets if target]

    @property
    def has_again(self) -> bool:
        """Says whether its card offers Again: it is a roll that answers no request and involves no Defend."""
        if self.kind != "roll" or self.refers_to is not None:
            return False
        if isinstance(self.detail, DiceRoll):
            return not self.detail.once
        if isinstance(self.detail, ActionRoll | ActionView):
            return not self.detail.waited
        return True

    @property
    def is_undoable(self) -> bool:
        """Says whether undoing it would mean anything. Ask a GM's copy, which has every change."""
        answers_request = self.kind == "roll" and self.refers_to is not None
        return (
            bool(self.changes) or self.kind in UNDOABLE or answers_request or self.waiting or self.is_action
        )

    @property
    def has_gm_numbers(self) -> bool:
        """Says whether some of its numbers are for GMs only. A player's copy of the entry is without them."""
        return self.detail is not None and self.detail.has_gm_numbers

    def seen_by(self, viewer: Viewer) -> Self:
        """Returns the entry without whatever is secret from that viewer.

        Every entry passes through here to leave `play`.
        """
        if viewer.gm:
            return replace(self, viewer=viewer)
        changes = tuple(changed for changed in self.changes if changed.shown_to_player(viewer.user_id))
        if self.is_concealed and not self._is_own_secret(viewer):
            if self.kind != "apply":  # an Apply shows what the roll dealt, though not its dice
                changes = ()
            return replace(
                self, viewer=viewer, detail=None, targets=(), note="", changes=changes, waiting=False
            )
        targets = tuple(None if target and target.hidden else target for target in self.targets)
        detail = self.detail
        if detail and self.has_gm_numbers:
            detail = detail.for_players()
        return replace(self, viewer=viewer, detail=detail, targets=targets, changes=changes)

    def without_words(self) -> Self:
        """Returns a GM's copy of the entry without its note, or any other free text."""
        assert not isinstance(self.detail, RollView | HiddenRequest)
        if self.detail is None:
            return replace(self, note="")
        return replace(self, note="", detail=self.detail.without_words())

    def _is_own_secret(self, viewer: Viewer) -> bool:
        """Says whether the viewer rolled it in secret. A forgotten roller's None matches no viewer."""
        return self.visibility == "secret" and viewer.user_id is not None and viewer.user_id == self.actor_id
