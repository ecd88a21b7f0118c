"""One screen of the panel. It is built in the same way to be drawn and to take a tap."""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2s
from typing import NamedTuple, Self

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll
from bot.records.options import ActionOptions, RollOptions
from bot.records.panel import NONE, Item, Menu, Move, Result, joined, values_in
from bot.rules.sheets import Action
from bot.text.names import fold, same_name


@dataclass(frozen=True)
class PanelRoll:
    """The roll behind a button: a stat's, an action's or a saved one."""

    name: str
    new_roll: NewRoll[RollOptions]
    needs_target: bool = False
    is_saved: bool = False

    @property
    def options(self) -> RollOptions:
        """Its options, which for a saved roll may be those of `/roll`."""
        return self.new_roll.options

    @property
    def action(self) -> Action | None:
        """The action or weapon that it uses, or None if it is another kind of roll."""
        character = self.new_roll.character
        if not (character and isinstance(self.options, ActionOptions)):
            return None
        actions = character.row.sheet.all_actions()
        return actions.get(same_name(self.options.weapon or "", actions) or "")

    @property
    def may_be_for_its_actor(self) -> bool:
        """Says whether it is an action that is no attack."""
        return self.action is not None and not self.action.is_attack

    @property
    def has_dice_to_change(self) -> bool:
        """Says whether a modifier or a boost can count in it, which none can in an action with no roll."""
        return self.action is None or self.action.is_rolled

    def aimed_at(self, targets: Iterable[Character]) -> Self:
        """Returns the same roll with those targets."""
        return replace(self, new_roll=replace(self.new_roll, targets=tuple(targets)))

    def with_options(self, options: RollOptions) -> Self:
        """Returns the same roll with those options."""
        return replace(self, new_roll=replace(self.new_roll, options=options))

    def cannot_take(self, what: str, neutral_label: str) -> Refusal:
        """Returns the refusal of a choice that means nothing to this roll. The label undoes that choice."""
        return Refusal(f"{self.name} takes no {what}. Choose {neutral_label}, then tap it again.")


# Returns a roll as one menu's choice changes it, or refuses a roll that can't take that choice.
Adjustment = Callable[[PanelRoll], PanelRoll]


class OfferedMove(NamedTuple):
    """A button of the screen, with the roll that it makes or what else it does."""

    move: Move
    action: PanelRoll | Callable[[], Result] | None  # None if it opens another screen
    is_drawn: bool  # if not, only a panel that is already posted can have it


class Screen:
    """Gathers a screen's menus, which are selects, and its moves, which are buttons.

    Each menu has a letter, by which posted controls and the panel's memory know it. No button reads the
    menus for itself: every roll goes through every adjustment, so none can pass over a choice.
    """

    def __init__(self, name: str, wanted: Mapping[str, str]) -> None:
        self.name = name
        self.prompt = ""  # the question that it asks, unless it is the screen of attacks or of rolls
        self.menus: dict[str, Menu] = {}  # one with no items is not drawn
        self.offers: dict[str, OfferedMove] = {}
        self._adjustments: list[Adjustment] = []
        self._wanted = wanted

    def menu(self, letter: str, name: str, items: list[Item], default: str = NONE, *, most: int = 1) -> str:
        """Adds a select, and returns its value: of those wanted, as many as are still among the items."""
        wanted = values_in(self._wanted.get(letter, default))
        chosen = joined([item.value for item in items if item.value in wanted][:most]) or default
        self.menus[letter] = Menu(letter, name, items, chosen, default, most)
        return chosen

    def offer(
        self, kind: str, label: str, action: PanelRoll | Callable[[], Result] | None, *, is_drawn: bool = True
    ) -> None:
        """Adds a button.

        Its `kind` tells apart two moves of one label. `ui/panel/pages.py` also places and draws a move by
        its kind, if that is "action", "stat", "standard" (a stat that the sheet does not list) or "saved".
        """
        key = key_of(kind, label)
        self.offers[key] = OfferedMove(Move(key, label, kind, opens=action is None), action, is_drawn)

    def offer_roll(self, kind: str, roll: PanelRoll, *, is_drawn: bool = True) -> None:
        """Adds a button that makes a roll, with all that the menus have chosen."""
        self.offer(kind, roll.name, roll, is_drawn=is_drawn)

    def adjust_rolls(self, adjustment: Adjustment) -> None:
        """Has a menu's choice count in every roll of this screen that has dice to change."""

        def if_rolled(roll: PanelRoll) -> PanelRoll:
            return adjustment(roll) if roll.has_dice_to_change else roll

        self._adjustments.append(if_rolled)

    def aim_rolls(self, adjustment: Adjustment) -> None:
        """Has a choice of targets count in every roll of this screen."""
        self._adjustments.append(adjustment)

    def adjusted(self, roll: PanelRoll) -> PanelRoll:
        """Returns the roll with the choice of each menu so far, or refuses it."""
        for adjustment in self._adjustments:
            roll = adjustment(roll)
        return roll

    @property
    def drawn_offers(self) -> list[OfferedMove]:
        """The moves that have a button."""
        return [offer for offer in self.offers.values() if offer.is_drawn]

    @property
    def rolls(self) -> list[PanelRoll]:
        """The rolls that have a button, before any choice is applied."""
        return [offer.action for offer in self.drawn_offers if isinstance(offer.action, PanelRoll)]

    @property
    def drawn_menus(self) -> list[Menu]:
        """The menus that have something to choose."""
        return [menu for menu in self.menus.values() if menu.items]

    @property
    def chosen(self) -> dict[str, str]:
        """The value of each menu that is drawn, by its letter."""
        return {menu.letter: menu.chosen for menu in self.drawn_menus}


def key_of(kind: str, name: str) -> str:
    """Returns a move's key, which fits in a control's id and stays the same as the sheet changes."""
    digest = blake2s(f"{kind} {fold(name)}".encode(), digest_size=6).digest()
    return urlsafe_b64encode(digest).decode()


def short_key_of(kind: str, name: str) -> str:
    """Returns a key of four characters, for where an id has no room for a whole one."""
    return key_of(kind, name)[:4]
