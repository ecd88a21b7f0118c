"""The panel's controls. Ids of 19 digits leave the longest of them just under Discord's 100 characters."""

from dataclasses import dataclass

from bot.records.panel import PanelState, Reply
from bot.ui.controls import Control

MORE = ">"  # starts the value of an option that turns a select's page


@dataclass(frozen=True)
class _OnAScreen:
    campaign_id: int
    sheet_id: int
    screen: str
    choices: str
    key: str

    @property
    def state(self) -> PanelState:
        return PanelState(self.campaign_id, self.sheet_id, self.screen, self.choices, self.key)


class MakeMove(_OnAScreen, Control, word="do"):
    pass


class Show(_OnAScreen, Control, word="go"):
    pass


class TurnTo(_OnAScreen, Control, word="to"):
    """The select of pages."""


class Choose(_OnAScreen, Control, word="set"):
    letter: str


@dataclass(frozen=True)
class _OnAPanel:
    campaign_id: int
    sheet_id: int

    @property
    def state(self) -> PanelState:
        return PanelState(self.campaign_id, self.sheet_id)


class Switch(_OnAPanel, Control, word="play"):
    pass


class Refresh(_OnAPanel, Control, word="refresh"):
    pass


class Settle(_OnAPanel, Control, word="owed"):
    entry_id: int
    how: Reply


class EndTurn(_OnAPanel, Control, word="end"):
    step: int
    turn_of: int


class PassTime(_OnAPanel, Control, word="pass"):
    turn: int
