"""Effort on the panel. It spends a point or a tag only if that is chosen in the Boost menu."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.name_search import marked
from bot.play.core.new_request import RequestOptions
from bot.play.core.rolls import RollOptions
from bot.play.core.screen import Screen, key_of
from bot.play.core.table import Table
from bot.play.games.effort import attacks as fighting
from bot.play.games.effort import rolls as effort
from bot.play.games.effort.plans import Options, plan_of
from bot.play.panel import memory
from bot.play.panel.characters import PanelCharacters, offer_attacks
from bot.records.effort import EffortAsk
from bot.records.log import LogEntry
from bot.records.panel import NONE, Item
from bot.rules.effort import MAX_BOOST_ON_A_SAVE, MAX_TARGET, TARGETS
from bot.rules.odds.effort import chance
from bot.rules.sheets import EffortSheet
from bot.text.names import same_name
from bot.text.numbers import percent

_TARGET_NUMBERS = [
    Item(str(tn), f"Target number {tn}" + (f" · {TARGETS[tn]}" if tn in TARGETS else ""))
    for tn in range(1, MAX_TARGET + 1)
]
_MODERATE = "4"
_POOLS = {"b": "Body", "m": "Mind", "s": "Spirit"}
_WITH_CHANCES = 3  # abilities, those used most


def offer_rolls(table: Table, screen: Screen, character: Character, cast: PanelCharacters) -> None:
    sheet, name = character.sheet(EffortSheet), marked(character.who)
    spent: dict[str, Any] = {"supernal": False}
    rolls: dict[tuple[str, str], Options] = {}
    if sheet.abilities or not character.npc:  # most NPCs never roll
        plain = Options(int(screen.menu("n", "target number", _TARGET_NUMBERS, _MODERATE)), character=name)
        rolls = {("stat", ability): replace(plain, ability=ability) for ability in sheet.abilities}
        rolls["plain", effort.SAVE] = replace(plain, save=True)
        spent = _boost(table, screen, character, rolls)
        rolls["plain", "Untrained"] = replace(plain, category=effort.UNTRAINED_CATEGORY)

    def attack(target: str, weapon: str) -> LogEntry:
        return fighting.attack(
            table, fighting.AttackOptions(target, weapon, character=name, **spent), RollOptions()
        )

    offer_attacks(screen, character, cast.target(screen, character), attack, "b")
    for (kind, label), options in rolls.items():
        screen.offer(kind, label, partial(effort.roll, table, replace(options, **spent), RollOptions()), "nb")


def offer_requests(table: Table, screen: Screen, asked: list[Character], call: RequestOptions) -> None:
    """With each ability's category, so that those who lack it can try untrained."""
    tn = int(screen.menu("N", "target number", _TARGET_NUMBERS, _MODERATE))
    known = {name: a.category for each in asked for name, a in each.sheet(EffortSheet).abilities.items()}
    for name, category in ({effort.SAVE: None} | known).items():
        screen.offer("ask", name, partial(effort.ask, table, call, name, tn, category), "N")


def is_still_asked(table: Table, asked: EffortAsk, character: Character) -> bool:
    return not asked.initiative or effort.waits_for_initiative(table, asked.initiative, character)


def _boost(
    table: Table, screen: Screen, character: Character, rolls: dict[tuple[str, str], Options]
) -> dict[str, Any]:
    """Adds the menu of what it can pay for now, and returns the options of the one chosen."""
    uses = memory.recall(table, character).uses
    *abilities, save = rolls
    likeliest = [*sorted(abilities, key=lambda each: -uses.get(key_of(*each), 0))[:_WITH_CHANCES], save]
    items, options = [], {}
    for value, label, spent in _spendings(character):
        chances = []
        for each in likeliest:
            with suppress(Refusal):
                plan = plan_of(table, replace(rolls[each], **spent), RollOptions(), character)
                if plan.supernal == spent["supernal"]:
                    chances.append(f"{percent(chance(plan.attempt))} {each[1]}")
        if chances:
            items.append(Item(value, " · ".join([label, *chances[:1]]), " · ".join(chances[1:])))
        options[value] = spent
    return options[screen.menu("b", "boost", items if len(items) > 1 else [])]


def _spendings(character: Character) -> Iterator[tuple[str, str, dict[str, Any]]]:
    yield NONE, "No boost", {"supernal": False}
    pools = character.row.sheet.pool_sizes()
    for tag in (False, True) if character.condition.tags else (False,):
        if tag:
            yield "t", "Supernal tag", {"supernal": True}
        for letter, pool in _POOLS.items():
            for points in range(1, MAX_BOOST_ON_A_SAVE + 1) if same_name(pool, pools) else ():
                label = f"{'Tag, and boost' if tag else 'Boost'} {points} from {pool}"
                yield f"{points}{letter}{'t' * tag}", label, {"supernal": tag, "boost": points, "pool": pool}
