"""Flux on the panel.

A menu's value is a letter and a number: `n3` needs 3, `a50` is against 50,
`d1` adds a die, and `s1` adds a success.
"""

from functools import partial
from itertools import pairwise

from bot.errors import Refusal
from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import Screen
from bot.play.core.table import Table
from bot.play.panel.characters import PanelCharacters
from bot.records.flux import FluxAsk, FluxAttackOptions, FluxOptions
from bot.records.panel import NONE, TARGET, Item
from bot.records.views import Tally
from bot.rules.flux import MILESTONES, NEED_CAP
from bot.rules.sheets import FluxSheet
from bot.text.numbers import signed

# The letters of its menus.
_DIFFICULTY = "n"
_MODIFIER = "m"
_REQUESTS_DIFFICULTY = "N"

_MODIFIER_STEPS = (3, 2, 1, -1, -2, -3)


def offer_rolls(table: Table, screen: Screen, character: Character, characters: PanelCharacters) -> None:
    """Offers each weapon, a plain check, and a contest with each Power Level."""
    need, against = _difficulty_menu(screen, _DIFFICULTY, "Against the target's Defense")
    dice, bonus = _modifier_menu(screen)
    target_id = characters.target_menu(screen, character, for_stats=True)
    check = FluxOptions(command="flux check", need=need, dice=dice, bonus=bonus)

    def describe_contest(power: str) -> NewRoll[FluxOptions]:
        contest = check.replace(command="flux contest", power=power)
        if against is not None:
            return NewRoll(options=contest.replace(against=str(against)), character=character)
        if target_id is None:
            raise Refusal(f"Choose a target, or a number to roll against, then tap {power}.")
        return NewRoll(options=contest, character=character, target=characters.by_id(target_id))

    attack = FluxAttackOptions(dice=dice, bonus=bonus)
    characters.offer_attacks(screen, character, target_id, attack, _MODIFIER)
    reads = _MODIFIER + _DIFFICULTY
    screen.offer("plain", "Check", partial(NewRoll, options=check, character=character), reads)
    if against is None:
        reads += TARGET
    for power in character.sheet(FluxSheet).tiers():
        screen.offer("stat", power, partial(describe_contest, power), reads)


def offer_requests(table: Table, screen: Screen, request: NewRequest) -> None:
    """Offers a plain check, and a contest with each Power Level on those characters' sheets."""
    need, against = _difficulty_menu(screen, _REQUESTS_DIFFICULTY, "Need 1")

    def ask_for_contest(power: str) -> Tally:
        if against is None:
            raise Refusal(f"Choose a number to roll against, then tap {power}.")
        return new_request.post(table, request, FluxAsk(need=need, power=power, against=against))

    ask_for_check = partial(new_request.post, table, request, FluxAsk(need=need))
    screen.offer("plain", "Check", ask_for_check, _REQUESTS_DIFFICULTY)
    for character in request.characters:
        for power in character.sheet(FluxSheet).tiers():
            screen.offer("ask", power, partial(ask_for_contest, power), _REQUESTS_DIFFICULTY)


def _difficulty_menu(screen: Screen, letter: str, usual_label: str) -> tuple[int, int | None]:
    """Adds the menu, and returns the successes needed and any number to roll against."""
    items = [Item(NONE, usual_label)]
    items += [Item(f"n{need}", f"Need {need}") for need in range(2, NEED_CAP + 1)]
    # Only a Power Level's tier counts, so each tier's lowest number stands for it.
    for lowest, next_tier in pairwise((1, *MILESTONES)):
        items.append(Item(f"a{lowest}", f"Against {lowest:,} to {next_tier - 1:,}"))
    items.append(Item(f"a{MILESTONES[-1]}", f"Against {MILESTONES[-1]:,} or more"))
    chosen = screen.menu(letter, "difficulty", items)
    return _number_after("n", chosen) or 1, _number_after("a", chosen)


def _modifier_menu(screen: Screen) -> tuple[int, int]:
    """Adds the menu, and returns the dice and the successes to add."""
    items = [Item(NONE, "No modifier")]
    for letter, one, several in (("s", "success", "successes"), ("d", "die", "dice")):
        for step in _MODIFIER_STEPS:
            noun = one if abs(step) == 1 else several
            items.append(Item(f"{letter}{step}", f"{signed(step)} {noun}"))
    chosen = screen.menu(_MODIFIER, "modifier", items)
    return _number_after("d", chosen) or 0, _number_after("s", chosen) or 0


def _number_after(letter: str, value: str) -> int | None:
    """Returns the number in a menu's value, if the value starts with that letter."""
    if value.startswith(letter):
        return int(value.removeprefix(letter))
    return None
