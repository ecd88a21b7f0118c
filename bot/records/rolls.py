"""What the games' rolls and requests share.

A stored roll names no character, so that one can be renamed or erased. It holds every number. A card is
worded from its view, which for players leaves out the numbers that only GMs may see.
"""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from pydantic import Field

from bot.records.options import RollOptions
from bot.records.options import Visibility as Visibility
from bot.rules.document import Document
from bot.rules.house import HouseRules
from bot.rules.sheets import Sheet, System

T = TypeVar("T")

# An action's target is Skipped if it was down or gone by the time that the action reached it.
Outcome = Literal[
    "Success", "Failure", "Botch", "Sacrifice", "Triumph", "Hit", "Miss", "Win", "Loss", "Draw",
    "Waiting", "Skipped",
]  # fmt: skip
# What a roll's card offers next, each by a button.
Offer = Literal["defend", "defend_with", "defend_rest", "injury", "luck"]


def shown_if(may_see: bool, value: T) -> T | None:
    """Returns the value for a view, or None if that view's reader may not see it."""
    return value if may_see else None


class Score(NamedTuple):
    """A `Named` number as one viewer may see it."""

    name: str | None
    value: int | None  # None if it is for GMs only


class Named(Document):
    """A number from a sheet, or a plain one if it has no name."""

    value: int
    name: str | None = None

    @property
    def as_option(self) -> str:
        """The text that would give it in a roll's options."""
        return self.name or str(self.value)

    def score(self, *, shown: bool) -> Score:
        """Returns it for a view: always with its name, and with its value only if that is shown."""
        return Score(self.name, shown_if(shown, self.value))


class Plan(Document):
    """Everything that is settled about a roll before the dice fall."""

    rules: HouseRules  # as they were at the time, so that an old roll's card stays right
    npc: bool = False
    hidden_difficulty: bool = False  # an NPC's Power Level, or what a request keeps back
    forced: bool = False
    statuses: dict[str, int] = Field(default_factory=dict)  # what each one adds

    @property
    def has_gm_numbers(self) -> bool:
        """Says whether some of its numbers are for GMs only."""
        return self.npc or self.hidden_difficulty

    def view(self, *, gm: bool = True) -> object:
        """Returns what a card may say of it, to a GM or to the players."""
        raise NotImplementedError

    def statuses_shown(self, *, gm: bool) -> dict[str, int]:
        """Returns the statuses for a view. Players don't see what an NPC's add."""
        if self.npc and not gm:
            return {}
        return self.statuses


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
    was_raised: bool = False  # after the dice fell, as Luck does

    def view(self) -> Self:
        """Returns itself, so that a view can stand wherever a stored roll can."""
        return self

    def for_players(self) -> Self:
        """Returns itself. `LogEntry.seen_by` alone puts a view into an entry, and only the players' view."""
        return self


class GameRoll(Document):
    """A stored roll of one of the games.

    What is not abstract here is right for the plainest roll, and a game overrides what differs.
    """

    # None for one side of an exchange, and where they were erased or never kept.
    options: RollOptions | None = None

    @abstractmethod
    def view(self, *, gm: bool = True) -> RollView:
        """Returns what a card may say of it, to a GM or to the players."""

    def for_players(self) -> RollView:
        return self.view(gm=False)

    @property
    def succeeded_unaided(self) -> bool:
        """Says whether it succeeded by the dice alone, which is what its chance is of.

        That is its plain success, unless the game lets a player raise it afterwards, as Effort's Luck does.
        """
        return self.view().success

    @property
    def unsettled(self) -> bool:
        """Says whether someone still owes it a tap, such as Defend or a Sacrifice's choice. By default no."""
        return False

    @property
    def costs_its_roller(self) -> bool:
        """Says whether its dice take something from whoever rolled them, as a failed Degree test does.

        By default they don't.
        """
        return False

    @property
    def has_consequences(self) -> bool:
        """Says whether its dice change anyone's condition."""
        return self.costs_its_roller

    def without_words(self) -> Self:
        """Returns a copy without any free text that was typed into its options."""
        if self.options is None:
            return self
        return self.replace(options=self.options.without_words())

    def without_targets(self, positions: Collection[int]) -> Self:
        """Takes out all that names the stats of the targets at those positions, when their sheets are erased.

        By default a roll has nothing of the kind.
        """
        return self

    def without_names(self) -> Self:
        """Takes out the names of its roller's stats, when it is a defense and the defender is erased.

        Only a game whose targets roll to defend must override this.
        """
        return self


class SingleRoll(GameRoll):
    """One character's dice in one game, as opposed to an exchange between two."""

    # In an action with several targets. By default the actor's dice fall once for them all.
    FALLS_FOR_EACH_TARGET: ClassVar[bool] = False

    plan: Plan

    @property
    def has_gm_numbers(self) -> bool:
        """Says whether some of its numbers are for GMs only."""
        return self.plan.has_gm_numbers

    @abstractmethod
    def dice(self) -> list[tuple[int, int]]:
        """Returns the sides and face of each die, for /luck."""


class Lack(NamedTuple):
    """Something that a request asks for and a sheet is without, though it may still roll."""

    name: str
    penalty: int


class GameTask(Document):
    """What a request asks for, without its difficulty, so that players can be shown it when that is hidden.

    Each game also has an ask: a subclass of its task and of `GameAsk`, which adds the difficulty.
    """

    system: System

    @property
    def has_picks(self) -> bool:
        """Says whether there are things to choose before answering, on "Roll with…". By default no."""
        return False

    def lack(self, sheet: Sheet, rules: HouseRules) -> Lack | None:
        """Returns what that sheet lacks for this task, if it may roll all the same. By default nothing."""
        return None

    def without_words(self) -> Self:
        """Takes out any free text, such as a reason. By default a task has none."""
        return self


class GameAsk(Document):
    """All that a request asks for."""

    @abstractmethod
    def task(self) -> GameTask:
        """Returns it without its difficulty."""
