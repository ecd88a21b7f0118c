"""Effort on the panel: its buttons, and the menus of the target number, the quality and the tool."""

from functools import partial

from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import PanelRoll, Screen, short_key_of
from bot.play.core.table import Table
from bot.play.games.effort import boost_menu
from bot.play.games.effort.requests import SAVE, UNTRAINED_CATEGORY
from bot.play.panel import targets
from bot.play.panel.characters import PanelCharacters
from bot.records.dice import DiceOptions
from bot.records.effort import EffortActionOptions, EffortAsk, EffortOptions
from bot.records.panel import ATTACKS, NONE, Item
from bot.rules.effort import MAX_TARGET, TARGETS
from bot.rules.sheets import EffortSheet
from bot.text.names import listed
from bot.text.numbers import signed

# The letters of its menus.
_TARGET_NUMBER = "n"
_ACTIONS_TARGET_NUMBER = "o"
_QUALITY = "q"
_TOOL = "k"
_REQUESTS_TARGET_NUMBER = "N"

_MODERATE = 4  # the target number that a menu starts at
# Where a saved roll is on offer, the menu starts at an item that leaves it alone, and has a 4 that does not.
_USUAL_TARGET_NUMBER = Item(str(_MODERATE), f"Target number {_MODERATE}, or as saved")
_FOR_SAVED_ROLLS_TOO = "x"  # starts the value of that other 4
_LEFT_OFF = "-"  # the value of No quality and No tool


def offer_rolls(screen: Screen, character: Character) -> None:
    """Offers each ability, a save, and an untrained attempt."""

    def offer(kind: str, label: str, options: EffortOptions) -> None:
        screen.offer_roll(kind, PanelRoll(label, NewRoll(options=options, character=character)))

    for name in character.sheet(EffortSheet).abilities:
        offer("stat", name, EffortOptions(tn=_MODERATE, ability=name))
    offer("plain", SAVE, EffortOptions(tn=_MODERATE, command="effort save"))
    offer("plain", "Untrained", EffortOptions(tn=_MODERATE, category=UNTRAINED_CATEGORY))


def offer_choices(table: Table, screen: Screen, character: Character, characters: PanelCharacters) -> None:
    """Offers a target number where one is wanted, a quality, a tool, a boost, and targets for actions."""
    sheet = character.sheet(EffortSheet)
    if screen.name != ATTACKS:
        _offer_target_number(screen)
    elif any(_lacks_target_number(roll) for roll in screen.rolls):
        _offer_target_number_for_actions(screen)
    qualities = sheet.qualities
    tools = sheet.tools
    if table.state.rules.mode == "basic":
        qualities = {}
        tools = {}
    _offer_modifier(screen, _QUALITY, "quality", qualities)
    _offer_modifier(screen, _TOOL, "tool", tools)
    boost_menu.offer(table, screen, character)
    targets.offer(screen, character, characters)


def offer_requests(table: Table, screen: Screen, request: NewRequest) -> None:
    """Offers a save, and each ability with its category, so that those who lack it can try untrained."""
    tn = int(screen.menu(_REQUESTS_TARGET_NUMBER, "target number", _target_numbers(), str(_MODERATE)))
    asks = [EffortAsk(ability=SAVE, tn=tn, save=True)]
    for character in request.characters:
        for name, ability in character.sheet(EffortSheet).abilities.items():
            asks.append(EffortAsk(ability=name, tn=tn, category=ability.category))
    for asked in asks:
        screen.offer("ask", asked.ability, partial(new_request.post, table, request, asked))


def _target_numbers() -> list[Item]:
    items = []
    for tn in range(1, MAX_TARGET + 1):
        label = f"Target number {tn}"
        if tn in TARGETS:
            label += f" · {TARGETS[tn]}"
        items.append(Item(str(tn), label))
    return items


def _offer_target_number(screen: Screen) -> None:
    """Adds the menu. Any number but the one that it starts at also takes the place of a saved roll's."""
    usual = _USUAL_TARGET_NUMBER
    items = _target_numbers()
    if any(roll.is_saved for roll in screen.rolls):
        items[_MODERATE - 1] = items[_MODERATE - 1]._replace(value=_FOR_SAVED_ROLLS_TOO + usual.value)
        items.insert(0, usual)
    chosen = screen.menu(_TARGET_NUMBER, "target number", items, usual.value)
    if chosen != usual.value:
        screen.adjust_rolls(partial(_with_target_number, int(chosen.removeprefix(_FOR_SAVED_ROLLS_TOO))))


def _lacks_target_number(roll: PanelRoll) -> bool:
    """Says whether it is an action that is rolled, and that is against no number or stat of its own."""
    action = roll.action
    if action is None or action.is_attack or not action.is_rolled or action.against is not None:
        return False
    return isinstance(roll.options, EffortActionOptions) and roll.options.tn is None


def _offer_target_number_for_actions(screen: Screen) -> None:
    """Adds a menu for just the actions that lack a target number. Each item names them."""
    names = listed((roll.name for roll in screen.rolls if _lacks_target_number(roll)), most=3)
    items = [item._replace(description=f"For {names}") for item in _target_numbers()]
    tn = int(screen.menu(_ACTIONS_TARGET_NUMBER, "target number", items, str(_MODERATE)))

    def where_lacking(roll: PanelRoll) -> PanelRoll:
        return _with_target_number(tn, roll) if _lacks_target_number(roll) else roll

    screen.adjust_rolls(where_lacking)


def _with_target_number(tn: int, roll: PanelRoll) -> PanelRoll:
    if isinstance(roll.options, DiceOptions):
        raise roll.cannot_take("target number", f"“{_USUAL_TARGET_NUMBER.label}”")
    return roll.with_options(roll.options.replace(tn=tn))


def _offer_modifier(screen: Screen, letter: str, option: str, known: dict[str, int]) -> None:
    """Adds the menu of the sheet's qualities or tools, if it has any. `option` says which."""
    names_by_value = {short_key_of(option, name): name for name in known}
    items = []
    if known:
        items = [Item(NONE, f"Usual {option}"), Item(_LEFT_OFF, f"No {option}")]
    for value, name in names_by_value.items():
        items.append(Item(value, f"{option.title()}: {name} {signed(known[name])}"))
    chosen = screen.menu(letter, option, items)
    if chosen == _LEFT_OFF:
        screen.adjust_rolls(partial(_without_modifier, option))
    elif chosen != NONE:
        screen.adjust_rolls(partial(_with_modifier, option, names_by_value[chosen]))


def _with_modifier(option: str, name: str, roll: PanelRoll) -> PanelRoll:
    if not _takes_modifier(option, roll):
        raise roll.cannot_take(option, f"Usual {option}")
    return roll.with_options(roll.options.replace(**{option: name}))


def _without_modifier(option: str, roll: PanelRoll) -> PanelRoll:
    if not _takes_modifier(option, roll):
        return roll
    return roll.with_options(roll.options.replace(**{option: "0"}))


def _takes_modifier(option: str, roll: PanelRoll) -> bool:
    """Says whether the roll's command has that option. A save takes a quality, but no tool."""
    options = roll.options
    if isinstance(options, EffortOptions) and options.is_save:
        return option == "quality"
    return not isinstance(options, DiceOptions)
