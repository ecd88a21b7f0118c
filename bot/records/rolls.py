"""What all rolls share. A stored roll names no character, so that one can be renamed or erased."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field

from bot.records.dice import DiceLine, DiceRoll
from bot.records.repeats import Repeat
from bot.records.repeats import Visibility as Visibility
from bot.rules import sums
from bot.rules.document import Document
from bot.rules.house import HouseRules
from bot.rules.sheets import Sheet, System

Outcome = Literal[
    "Success", "Failure", "Botch", "Sacrifice", "Triumph", "Hit", "Miss", "Win", "Loss", "Draw", "Waiting"
]
# What a roll's card offers next, each by a button.
Offer = Literal["defend", "defend_with", "injury", "luck"]


class Score(NamedTuple):
    """A `Named` as one viewer may see it."""

    name: str | None
    value: int | None  # None if it is for GMs only


class Named(Document):
    """A number from a sheet, or a plain one if it has no name."""

    value: int
    name: str | None = None

    @property
    def typed(self) -> str:
        """As an option would give it."""
        return self.name or str(self.value)

    def score(self, shown: bool) -> Score:
        return Score(self.name, self.value if shown else None)


class Plan(Document):
    """Everything that is settled before the dice fall."""

    rules: HouseRules  # as they were at the time, so that an old roll's card stays right
    npc: bool = False
    hidden_difficulty: bool = False  # an NPC's Power Level, or what a request keeps back
    forced: bool = False
    statuses: dict[str, int] = Field(default_factory=dict)  # what each one adds

    @property
    def has_gm_numbers(self) -> bool:
        """Some of its numbers are for GMs only."""
        return self.npc or self.hidden_difficulty

    def view(self, *, gm: bool = True) -> object:
        """What a card may say of it, to a GM or to the players."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class RollView:
    """All that a card may say of a roll. In the players' view, each number for GMs only is None."""

    type: System
    plan: Any  # the game's own view of it
    outcome: Outcome
    success: bool
    chance: float | None
    forced: bool
    has_gm_numbers: bool
    dice_shown: bool = True  # False where they would give a GM's number away
    undecided: bool = False  # it waits for its player's choice
    offers: tuple[Offer, ...] = ()
    choice: Literal["fail", "cost"] | None = None  # once that is made

    def view(self) -> Self:
        return self

    def for_players(self) -> Self:
        """Only the players' view is ever handed on, so there is nothing more to take out."""
        return self


class GameRoll(Document):
    """A stored roll of one of the games."""

    @abstractmethod
    def view(self, *, gm: bool = True) -> RollView: ...

    @property
    def succeeded_unaided(self) -> bool:
        """By the dice alone, which is what its chance is of."""
        return self.view().success

    @property
    def unsettled(self) -> bool:
        """Someone still owes it a tap."""
        return False

    @property
    def costs_its_roller(self) -> bool:
        """Its dice take something from whoever rolled them, as a failed Degree test does."""
        return False

    @property
    def has_consequences(self) -> bool:
        """Its dice change someone's condition."""
        return self.costs_its_roller

    def repeat(self) -> Repeat | None:
        """Its command and options, or None if they were not kept."""
        return None

    def for_players(self) -> RollView:
        return self.view(gm=False)

    def without_words(self) -> Self:
        """Returns a copy without any free text that was typed into its options."""
        return self

    def without_target(self) -> Self:
        """For /forget: a copy without the names of any stats from the target's sheet."""
        return self

    def without_names(self) -> Self:
        """The same, for a roll that the target made."""
        return self


class Lack(NamedTuple):
    """Something that a request asks for and a sheet is without, though it may still roll."""

    name: str
    penalty: int


class GameTask(Document):
    """What a request asks for, without its difficulty."""

    @property
    def has_picks(self) -> bool:
        """There are things to choose before answering, with Roll with…"""
        return False

    def lack(self, sheet: Sheet, rules: HouseRules) -> Lack | None:
        return None

    def without_words(self) -> Self:
        """Returns a copy without any free text that was typed into its options."""
        return self


class SumRoll(Document):
    """A `/roll` of the first release. A new one is a `DiceRoll`."""

    type: Literal["sum"] = "sum"
    result: sums.Result

    @property
    def lines(self) -> tuple[DiceLine, ...]:
        return (DiceLine(rolls=(self.result.rolled(),)),)

    @property
    def has_gm_numbers(self) -> bool:
        return False

    def for_players(self) -> Self:
        return self

    def without_words(self) -> Self:
        return self

    def repeat(self) -> Repeat:
        return DiceRoll(lines=self.lines).repeat()

    def dice(self) -> list[tuple[int, int]]:
        """The sides and face of each die."""
        return self.result.rolled().dice()
