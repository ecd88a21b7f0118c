"""Describes the private panel of /play: where it stands, what it offers, and what it remembers."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Self

from pydantic import Field

from bot.records.entry_number import EntryNumber
from bot.records.fights import FightShown, Picking, Tracker
from bot.records.log import CharacterRef, LogEntry
from bot.records.views import Answered, CharacterView, Tally, TurnPassed
from bot.rules.document import Document

NONE = "0"  # the value of a menu that is left alone, or is not shown
TARGET = "t"  # the letter of the menu of targets, in every game
# The letters of the menus whose choice holds for one move.
BOOST = "b"  # what to spend on a roll
RESTING = "z"
RAISED = "u"
PAID_FROM = "c"
FOR_ONE_MOVE = (BOOST, RESTING, RAISED, PAID_FROM)
TICKET = "#"  # is no menu: see `PanelState.ticket`

# The screens, as posted panels name them. Any other screen is named by the key of the move that opens it.
MAIN = ""  # whichever of the next two the panel opens on
ATTACKS = "a"  # weapons and actions
ROLLS = "r"
SPEND = "spend"
DAMAGE = "damage"
HEAL = "heal"
ASK = "ask"
FIGHT = "fight"
REST = "rest"
RAISE = "raise"
SELDOM_REPEATED = (FIGHT, REST, RAISE)  # a second tap does not bring these back
TOOLS = (SPEND, DAMAGE, HEAL, ASK, *SELDOM_REPEATED)

OwedTap = Literal["defend", "injury", "choice"]
Reply = Literal["roll", "defend", "injury", "fail", "cost", "luck", "apply", "reveal"]  # to what is owed
Result = LogEntry | Tally | Answered | Picking | FightShown | TurnPassed


def values_in(chosen: str) -> list[str]:
    """Returns each of the values that are chosen in a menu."""
    return chosen.split(",")


def joined(values: Iterable[str]) -> str:
    """Writes the values that are chosen in a menu as one text."""
    return ",".join(values)


class PanelMemory(Document):
    """Holds one person's last choices and most used moves with one character."""

    choices: dict[str, str] = Field(default_factory=dict)  # by each menu's letter
    uses: dict[str, int] = Field(default_factory=dict)  # by each move's key
    fight: EntryNumber | None = None  # the start of the fight in which its target was chosen
    used_tickets: tuple[str, ...] = ()  # the latest, oldest first


class PanelState(NamedTuple):
    """Holds all that a panel's controls carry, so that a tap does what that panel showed."""

    campaign_id: int
    sheet_id: int = 0  # 0 for no character, since a button's id needs a number
    screen: str = MAIN
    choices: str = ""  # each menu's letter and value, and the ticket, split by full stops
    key: str = ""  # the page that holds this move is shown

    @property
    def chosen(self) -> dict[str, str]:
        """Returns the value that is chosen in each menu, by the menu's letter."""
        return {letter: value for letter, value in self._unpacked().items() if letter != TICKET}

    @property
    def ticket(self) -> str:
        """Returns the code that is good for one move, which is how a second tap is told from a second move.

        A panel keeps its ticket while its choices change, and is drawn with a new one after the move.
        Panels of earlier releases have none.
        """
        return self._unpacked().get(TICKET, "")

    def showing(self, chosen: Mapping[str, str], ticket: str) -> Self:
        """Returns a copy with those choices and that ticket."""
        values = {**chosen, TICKET: ticket}
        return self._replace(choices=".".join(letter + value for letter, value in values.items()))

    def _unpacked(self) -> dict[str, str]:
        return {choice[0]: choice[1:] for choice in self.choices.split(".") if choice}


class Item(NamedTuple):
    """Holds one option of a menu."""

    value: str
    label: str
    description: str = ""


class Menu(NamedTuple):
    """Holds one select of the panel, and the value that is chosen in it."""

    letter: str
    name: str
    items: list[Item]
    chosen: str  # one value, or several as `joined` writes them
    default: str
    most: int = 1  # that can be chosen at once


class Selection(NamedTuple):
    """Holds what someone has just picked in one page of a select."""

    picked: list[str]
    page: list[str]  # every value that was on offer
    takes_several: bool

    def applied_to(self, chosen: str) -> str:
        """Returns the menu's new value. One that takes several keeps what is chosen on its other pages."""
        kept = []
        if self.takes_several:
            kept = [value for value in values_in(chosen) if value not in (NONE, *self.page)]
        return joined([*kept, *self.picked]) or NONE


class Move(NamedTuple):
    """Holds one button of the panel, which is something that one tap does."""

    key: str
    label: str
    kind: str
    uses: int = 0
    opens: bool = False  # a screen of its own, for one more choice


class Owed(NamedTuple):
    """Holds an entry that waits for a tap. `asked` are the caller's characters that it waits for."""

    logged: LogEntry
    asked: tuple[CharacterRef, ...] = ()
    tap: OwedTap | None = None  # of a roll, unless it waits only for Reveal or Apply


class Panel(NamedTuple):
    """Holds all that one screen of the panel shows."""

    state: PanelState
    character: CharacterView | None  # None if the caller has nobody to play
    others: list[Item]  # whom else the panel can play
    owed: list[Owed]
    prompt: str  # what any screen but those of the attacks and the rolls is for
    subject: CharacterView | None  # whose pools are shown
    menus: list[Menu]
    moves: list[Move]
    tracker: Tracker
    turn: int
    gm: bool
    may_end_turn: bool
    has_party: bool
    may_use_actions: bool  # so it has the screen of weapons and actions
    may_edit: bool  # its character's sheet, from this screen
    may_act: tuple[CharacterRef, ...]  # for a GM: the hidden NPCs whose place has come
    round_began: LogEntry | None  # for a GM, if someone else began it and so they were not shown its ticks


class Tapped(NamedTuple):
    """Holds what a tap on the panel did, and the panel as that leaves it."""

    panel: Panel
    result: Result
