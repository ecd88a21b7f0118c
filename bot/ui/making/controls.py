"""The controls of the walk that makes a character, and of Add… and Change…."""

from dataclasses import dataclass

from bot.records.editing import WhichSheet
from bot.records.walks import Way
from bot.rules.sheets import System
from bot.ui.card import Button
from bot.ui.controls import Control


class MakeCharacter(Control, word="make"):
    """Begins a walk in this channel's campaign, or resumes the one that was left halfway."""

    npc: bool = False


MAKE_CHARACTER = MakeCharacter().button("Make a character", "primary")
MAKE_NPC = MakeCharacter(npc=True).button("Make an NPC")


class ChooseGame(Control, word="make_game"):
    """Sets the game of a walk that has no name yet."""

    walk_id: int
    system: System


class ShowWalk(Control, word="make_show"):
    """Draws a walk's card."""

    walk_id: int


class OpenScores(Control, word="make_ask"):
    """Opens the form of the name and the scores."""

    walk_id: int
    way: Way


class SubmitScores(Control, word="make_scores"):
    """Takes that form, and rolls the scores if that is its way."""

    walk_id: int
    way: Way


class OpenDice(Control, word="make_ask_dice"):
    """Opens the game's form of dice, such as Effort's Talents."""

    walk_id: int


class SubmitDice(Control, word="make_dice"):
    """Takes that form."""

    walk_id: int


class SaveWalk(Control, word="make_save"):
    """Makes the character."""

    walk_id: int
    hidden: bool = False


class StartOver(Control, word="make_anew"):
    """Asks whether to throw the walk away, or if that is `sure` does so. Its dice are kept."""

    walk_id: int
    sure: bool = False


@dataclass(frozen=True)
class _OnASheet:
    """Holds which sheet a control acts on."""

    campaign_id: int
    sheet_id: int
    walk_id: int

    @property
    def subject(self) -> WhichSheet:
        return WhichSheet(self.campaign_id, self.sheet_id, self.walk_id)


class ShowKinds(_OnASheet, Control, word="add"):
    """Shows the kinds of entry that can be added, or with `of_actions` what a new action can start from."""

    of_actions: bool = False


class ShowEntries(_OnASheet, Control, word="change"):
    """Shows the select of entries to change."""


class PickEntry(_OnASheet, Control, word="entry"):
    """Shows what can be done to the entry that is chosen in its select."""


class OpenEntry(_OnASheet, Control, word="entry_ask"):
    """Opens the form of a kind: for the entry with that key, or with no key for a new one."""

    kind: str
    key: str = ""
    part: str = ""  # which of an action's forms


class PickKind(_OnASheet, Control, word="entry_kind"):
    """Opens, for the entry with that key, the form of the kind that is chosen in its select."""

    key: str


class SubmitEntry(_OnASheet, Control, word="entry_save"):
    """Takes the form that `OpenEntry` opened."""

    kind: str
    key: str = ""
    part: str = ""


class RemoveEntry(_OnASheet, Control, word="entry_remove"):
    """Takes an entry off, unless the sheet has changed since that revision."""

    key: str
    revision: int


def edit_buttons(subject: WhichSheet) -> list[Button]:
    """Returns Add… and Change…."""
    return [ShowKinds(*subject).button("Add…"), ShowEntries(*subject).button("Change…")]
