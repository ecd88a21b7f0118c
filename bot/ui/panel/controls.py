"""The panel's controls. Ids of 19 digits leave the longest of them at just Discord's 100 characters."""

from dataclasses import dataclass

from bot.records.panel import PanelState, Reply
from bot.ui.controls import Control

MORE = ">"  # starts the value of an option that turns a select's page


@dataclass(frozen=True)
class _OnAScreen:
    """Holds the panel's whole state, for a control that acts on what one screen showed."""

    campaign_id: int
    sheet_id: int
    screen: str
    choices: str
    key: str

    @property
    def state(self) -> PanelState:
        return PanelState(self.campaign_id, self.sheet_id, self.screen, self.choices, self.key)


class MakeMove(_OnAScreen, Control, word="do"):
    """Makes the move that `key` names, with what the menus had chosen."""


class Show(_OnAScreen, Control, word="go"):
    """Shows a screen, at the page that holds the move `key`."""


class TurnTo(_OnAScreen, Control, word="to"):
    """Shows the page of moves that is chosen in its select."""


class Choose(_OnAScreen, Control, word="set"):
    """Sets the menu with that letter to what is chosen in its select."""

    letter: str


@dataclass(frozen=True)
class _OnAPanel:
    """Holds only the campaign and the character, for a control that leads to the main screen."""

    campaign_id: int
    sheet_id: int

    @property
    def state(self) -> PanelState:
        return PanelState(self.campaign_id, self.sheet_id)


class Switch(_OnAPanel, Control, word="play"):
    """Gives the panel to the character that is chosen in its select."""


class Refresh(_OnAPanel, Control, word="refresh"):
    """Draws the panel again, as things stand."""


class Settle(_OnAPanel, Control, word="owed"):
    """Answers a request, or a roll that waits for a tap."""

    entry_id: int
    how: Reply


class EndTurn(_OnAPanel, Control, word="end"):
    """Ends a turn in a fight. Its fields say which turn the panel showed."""

    step: int
    turn_of: int


class PassTime(_OnAPanel, Control, word="pass"):
    """Passes a turn outside a fight. `turn` is the one that the panel showed."""

    turn: int


class GoBack(_OnAPanel, Control, word="unend"):
    """Takes back the last move of a fight's turn. `step` is the `Fight.step` that the panel showed."""

    step: int
