"""The private panel of /play: where it stands, what it offers, and what it remembers."""

from typing import Literal, NamedTuple

from pydantic import Field

from bot.records.fights import FightShown, Picking, Tracker
from bot.records.log import LogEntry
from bot.records.views import Answered, CharacterView, Tally, TurnPassed
from bot.rules.document import Document

NONE = "0"  # the value of a menu that is left alone, or is not shown
TARGET = "t"  # the letter of that menu, in every game
# Posted panels carry these. Any other screen is named by the key of the move that opens it.
MAIN, SPEND, DAMAGE, HEAL, ASK = "", "spend", "damage", "heal", "ask"

Reply = Literal["roll", "defend", "fail", "cost", "luck", "apply", "reveal"]  # to something that is owed
Result = LogEntry | Tally | Answered | Picking | FightShown | TurnPassed


class PanelMemory(Document):
    """One person's habits with one character."""

    choices: dict[str, str] = Field(default_factory=dict)  # by each menu's letter
    uses: dict[str, int] = Field(default_factory=dict)  # by each move's key
    fight: int | None = None  # the entry that started the one in which its target was chosen


class PanelState(NamedTuple):
    """All that a panel's controls carry, so that a tap does what that panel showed."""

    campaign_id: int
    sheet_id: int = 0
    screen: str = MAIN
    choices: str = ""  # each menu's letter and value, split by points
    key: str = ""  # the page that holds this move is shown

    @property
    def chosen(self) -> dict[str, str]:
        return {choice[0]: choice[1:] for choice in self.choices.split(".") if choice}


class Item(NamedTuple):
    value: str
    label: str
    description: str = ""


class Menu(NamedTuple):
    letter: str
    name: str
    items: list[Item]
    chosen: str


class Move(NamedTuple):
    """Something that one tap does."""

    key: str
    label: str
    kind: str
    uses: int = 0
    opens: bool = False  # a screen of its own, for one more choice


class Panel(NamedTuple):
    state: PanelState
    character: CharacterView | None  # a GM may have none
    others: list[Item]  # whom else the panel can play
    owed: list[LogEntry]
    prompt: str  # what any screen but the main one is for
    subject: CharacterView | None  # whose pools are shown
    menus: list[Menu]
    moves: list[Move]
    tracker: Tracker
    turn: int
    gm: bool
    may_end_turn: bool
    has_party: bool


class Tapped(NamedTuple):
    panel: Panel
    result: Result
