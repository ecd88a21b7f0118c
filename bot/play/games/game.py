"""What the shared use cases need of a game. Each game's package fills in one `Game`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.play.actions.game_part import ActionRules
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.rolls import NewRoll, TypedRoll
from bot.play.core.screen import Screen
from bot.play.core.table import Table
from bot.play.panel.characters import PanelCharacters
from bot.records.games import SystemAsk
from bot.records.log import LogEntry
from bot.records.options import ActionOptions, RollOptions
from bot.rules.order import Fight, Initiative
from bot.rules.sheets import System
from bot.store.models import EntryRow

Options = TypeVar("Options", bound=RollOptions)


@dataclass(frozen=True, kw_only=True)
class RollCommand(Generic[Options]):
    """The steps of one kind of roll."""

    resolve: Callable[[Table, TypedRoll[Options]], NewRoll[Options]]
    """Finds the characters and the whole names that a slash command meant. Nothing else matches a prefix."""

    usual_roller: Callable[[Table, Options], Character | None]
    """Returns the caller's character that makes a saved roll which names none, or None if none is needed."""

    plan: Callable[[Table, NewRoll[Options]], object]
    """Settles all but the dice, and changes nothing."""

    roll: Callable[[Table, NewRoll[Options]], LogEntry]
    """Plans it, rolls it, deals what follows, and logs it."""


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game's part in rolls, requests, fights and the panel. `Any` stands for that game's own record."""

    system: System

    commands: Mapping[type[RollOptions], RollCommand[Any]]
    """Each kind of roll, by the class of its options."""

    options_of_answer: Callable[[Table, Any, Character], RollOptions]
    """Returns the options with which a character answers what a request asks."""

    settle_held_roll: Callable[[Table, Any, Character, EntryRow], Any]
    """Deals what waited for Reveal or Apply, and returns the roll as that leaves it."""

    actions: ActionRules
    """Its roll and its damage, for an action or a weapon."""

    roll_initiative: Callable[[Table, Character, Sequence[Character]], Initiative]
    """Returns one fighter's initiative among all of them. It has no value yet if its player must roll it."""

    plain_attack: ActionOptions
    """The options with which a weapon's button attacks, before its weapon and any choice are filled in."""

    offer_rolls: Callable[[Screen, Character], None]
    """Adds a button for each roll on the sheet that is no attack, or those of a screen that one opens."""

    offer_choices: Callable[[Table, Screen, Character, PanelCharacters], None]
    """Adds the menus for a screen's rolls, saved ones included, each with what its choice does to a roll."""

    offer_requests: Callable[[Table, Screen, NewRequest], None]
    """Adds what a GM can ask of those characters from the panel."""

    ask_for_initiative: Callable[[Sequence[Character], Fight, int], SystemAsk] | None = None
    """Returns what players are asked for a round's initiative. Only a game whose players roll it has one."""

    is_still_asked: Callable[[Table, Any, Character], bool] | None = None
    """Says whether an open request still has a point for a character. Without it, each always has."""

    spend_action: Callable[[Table, Character], None] | None = None
    """Uses up one of a fighter's actions without a roll. Only a game that counts actions has it."""
