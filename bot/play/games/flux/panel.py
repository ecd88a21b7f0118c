"""Flux on the panel.

A menu's value is a letter and a number: `n3` needs 3, `a50` is against 50,
`d1` adds a die, and `s1` adds a success.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from bot import limits
from bot.errors import Refusal
from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import PanelRoll, Screen
from bot.play.core.table import Table
from bot.play.games.flux.rolls import MAX_BONUS
from bot.play.panel import targets
from bot.play.panel.characters import PanelCharacters
from bot.play.panel.rollable import is_rolled
from bot.records.flux import FluxActionOptions, FluxAsk, FluxOptions
from bot.records.panel import ATTACKS, NONE, Item
from bot.records.views import Tally
from bot.rules.flux import MILESTONES, NEED_CAP
from bot.rules.sheets import FluxSheet
from bot.text.numbers import signed

# The letters of its menus.
_DIFFICULTY = "n"
_MODIFIER = "m"
_REQUESTS_DIFFICULTY = "N"

_MODIFIER_STEPS = (3, 2, 1, -1, -2, -3)
_NO_MODIFIER = "No modifier"
_USUAL_DIFFICULTY = "Usual difficulty"


def offer_rolls(screen: Screen, character: Character) -> None:
    """Offers a plain check, and a contest with each Power Level."""
    check = NewRoll(options=FluxOptions(command="flux check"), character=character)
    screen.offer_roll("plain", PanelRoll("Check", check))
    sheet = character.sheet(FluxSheet)
    for power in sheet.powers_to_roll():
        contest = NewRoll(options=FluxOptions(command="flux contest", power=power), character=character)
        screen.offer_roll(
            "stat", PanelRoll(power, contest, needs_target=True), is_drawn=is_rolled(power, sheet)
        )


def offer_choices(table: Table, screen: Screen, character: Character, characters: PanelCharacters) -> None:
    """Offers a modifier and a target, and for all but attacks a difficulty."""
    if screen.name == ATTACKS:
        _offer_modifier(screen)
        targets.offer(screen, character, characters)
        return
    need, against = _difficulty_menu(screen, _DIFFICULTY, _USUAL_DIFFICULTY)
    if need is not None:
        screen.adjust_rolls(partial(_with_need, need))
    _offer_modifier(screen)
    if against is None:
        targets.offer(screen, character, characters, or_else="a number to roll against")
    else:
        screen.adjust_rolls(partial(_against_a_number, against))


def offer_requests(table: Table, screen: Screen, request: NewRequest) -> None:
    """Offers a plain check, and a contest with each Power Level on those characters' sheets."""
    need, against = _difficulty_menu(screen, _REQUESTS_DIFFICULTY, "Need 1")

    def ask_for_check() -> Tally:
        if against is not None:
            raise Refusal("Check takes no number to roll against. Choose a need, or tap a stat.")
        return new_request.post(table, request, FluxAsk(need=need or 1))

    def ask_for_contest(power: str) -> Tally:
        if against is None:
            raise Refusal(f"Choose a number to roll against, then tap {power}.")
        return new_request.post(table, request, FluxAsk(power=power, against=against))

    screen.offer("plain", "Check", ask_for_check)
    for character in request.characters:
        sheet = character.sheet(FluxSheet)
        for power in sheet.powers_to_roll():
            screen.offer("ask", power, partial(ask_for_contest, power), is_drawn=is_rolled(power, sheet))


def _with_need(need: int, roll: PanelRoll) -> PanelRoll:
    if not isinstance(roll.options, FluxOptions):
        raise roll.cannot_take("difficulty", _USUAL_DIFFICULTY)
    return roll.with_options(roll.options.replace(need=need))


def _against_a_number(against: int, roll: PanelRoll) -> PanelRoll:
    """Returns a contest with that number as its other side, in place of any target."""
    if not isinstance(roll.options, FluxOptions) or roll.options.power is None:
        raise roll.cannot_take("number to roll against", _USUAL_DIFFICULTY)
    new_roll = replace(roll.new_roll, options=roll.options.replace(against=str(against)), targets=())
    return replace(roll, new_roll=new_roll, needs_target=False)


def _with_modifier(dice: int, bonus: int, roll: PanelRoll) -> PanelRoll:
    """Returns the roll with those dice and successes added to any of its own."""
    options = roll.options
    if not isinstance(options, FluxOptions | FluxActionOptions):
        raise roll.cannot_take("successes or dice, as it is no Flux roll", _NO_MODIFIER)
    options = options.replace(dice=options.dice + dice, bonus=options.bonus + bonus)
    if abs(options.dice) > limits.DICE or abs(options.bonus) > MAX_BONUS:
        raise roll.cannot_take("more than its own modifier", _NO_MODIFIER)
    return roll.with_options(options)


def _difficulty_menu(screen: Screen, letter: str, usual_label: str) -> tuple[int | None, int | None]:
    """Adds the menu, and returns the need and the number to roll against, of which one at most is chosen."""
    items = [Item(NONE, usual_label)]
    items += [Item(f"n{need}", f"Need {need}") for need in range(2, NEED_CAP + 1)]
    # Only a Power Level's tier counts, so each tier's lowest number stands for it.
    for lowest, next_tier in pairwise((1, *MILESTONES)):
        items.append(Item(f"a{lowest}", f"Against {lowest:,} to {next_tier - 1:,}"))
    items.append(Item(f"a{MILESTONES[-1]}", f"Against {MILESTONES[-1]:,} or more"))
    chosen = screen.menu(letter, "difficulty", items)
    return _number_after("n", chosen), _number_after("a", chosen)


def _offer_modifier(screen: Screen) -> None:
    """Adds the menu of the successes or dice to add."""
    items = [Item(NONE, _NO_MODIFIER)]
    for letter, one, several in (("s", "success", "successes"), ("d", "die", "dice")):
        for step in _MODIFIER_STEPS:
            noun = one if abs(step) == 1 else several
            items.append(Item(f"{letter}{step}", f"{signed(step)} {noun}"))
    chosen = screen.menu(_MODIFIER, "modifier", items)
    if chosen != NONE:
        dice = _number_after("d", chosen) or 0
        bonus = _number_after("s", chosen) or 0
        screen.adjust_rolls(partial(_with_modifier, dice, bonus))


def _number_after(letter: str, value: str) -> int | None:
    """Returns the number in a menu's value, if the value starts with that letter."""
    if value.startswith(letter):
        return int(value.removeprefix(letter))
    return None
