"""Flux on the panel."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.name_search import marked
from bot.play.core.new_request import RequestOptions
from bot.play.core.rolls import RollOptions
from bot.play.core.screen import Screen
from bot.play.core.table import Table
from bot.play.games.flux import attacks as fighting
from bot.play.games.flux import rolls as flux
from bot.play.panel.characters import PanelCharacters, offer_attacks
from bot.records.flux import FluxAsk
from bot.records.log import LogEntry
from bot.records.panel import NONE, TARGET, Item
from bot.records.views import Tally
from bot.rules.flux import MILESTONES, NEED_CAP
from bot.rules.sheets import FluxSheet
from bot.text.numbers import signed

_STEPS = (3, 2, 1, -1, -2, -3)
_MODIFIERS = [
    Item(NONE, "No modifier"),
    *(Item(f"s{n}", f"{signed(n)} {'success' if abs(n) == 1 else 'successes'}") for n in _STEPS),
    *(Item(f"d{n}", f"{signed(n)} {'die' if abs(n) == 1 else 'dice'}") for n in _STEPS),
]
_NEEDS = [Item(f"n{need}", f"Need {need}") for need in range(2, NEED_CAP + 1)]
# Only a Power Level's tier counts, so its lowest number stands for each.
_LEVELS = [
    *(Item(f"a{low}", f"Against {low:,} to {above - 1:,}") for low, above in pairwise((1, *MILESTONES))),
    Item(f"a{MILESTONES[-1]}", f"Against {MILESTONES[-1]:,} or more"),
]


def offer_rolls(table: Table, screen: Screen, character: Character, cast: PanelCharacters) -> None:
    name, stats = marked(character.who), character.sheet(FluxSheet).tiers()
    usual = Item(NONE, "Against the target's Defense")
    difficulty = screen.menu("n", "difficulty", [usual, *_NEEDS, *_LEVELS])
    need, against = _number(difficulty, "n") or 1, _number(difficulty, "a")
    modifier = screen.menu("m", "modifier", _MODIFIERS)
    dice, bonus = _number(modifier, "d") or 0, _number(modifier, "s") or 0
    target = cast.target(screen, character, for_stats=True)

    def roll(power: str | None) -> LogEntry:
        if power and against is None and not target:
            raise Refusal(f"Choose a target, or a number to roll against, then tap {power}.")
        options = flux.Options(name, power, need=need, dice=dice, bonus=bonus)
        if power:
            options = replace(options, against=str(against)) if against else replace(options, target=target)
        return flux.check(table, options, RollOptions())

    def attack(target: str, weapon: str) -> LogEntry:
        options = fighting.AttackOptions(target, weapon, character=name, dice=dice, bonus=bonus)
        return fighting.attack(table, options, RollOptions())

    offer_attacks(screen, character, target, attack, "m")
    screen.offer("plain", "Check", partial(roll, None), "mn")
    for power in stats:
        screen.offer("stat", power, partial(roll, power), "mn" + TARGET * (against is None))


def offer_requests(table: Table, screen: Screen, asked: list[Character], call: RequestOptions) -> None:
    difficulty = screen.menu("N", "difficulty", [Item(NONE, "Need 1"), *_NEEDS, *_LEVELS])
    need, against = _number(difficulty, "n") or 1, _number(difficulty, "a")

    def contest(power: str) -> Tally:
        if against is None:
            raise Refusal(f"Choose a number to roll against, then tap {power}.")
        return flux.ask(table, call, need, power, str(against))

    screen.offer("plain", "Check", partial(flux.ask, table, call, need, None, None), "N")
    for character in asked:
        for power in character.sheet(FluxSheet).tiers():
            screen.offer("ask", power, partial(contest, power), "N")


def is_still_asked(table: Table, asked: FluxAsk, character: Character) -> bool:
    return True


def _number(value: str, prefix: str) -> int | None:
    return int(value[1:]) if value.startswith(prefix) else None
