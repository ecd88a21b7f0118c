"""Effort on the panel. It spends a point or a tag only if that is chosen in the Boost menu."""

from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import Screen, key_of
from bot.play.core.table import Table
from bot.play.games.effort import plans
from bot.play.games.effort.requests import SAVE, UNTRAINED_CATEGORY
from bot.play.games.effort.spending import BOOSTING_POOLS, NOTHING, Spending, ways_to_spend
from bot.play.panel import memory
from bot.play.panel.characters import PanelCharacters
from bot.records.effort import EffortAsk, EffortAttackOptions, EffortOptions
from bot.records.panel import NONE, Item
from bot.rules.effort import MAX_BOOST_ON_A_SAVE, MAX_TARGET, TARGETS
from bot.rules.odds.effort import chance
from bot.rules.sheets import EffortSheet
from bot.text.names import same_name
from bot.text.numbers import percent

# The letters of its menus.
_TARGET_NUMBER = "n"
_BOOST = "b"
_REQUESTS_TARGET_NUMBER = "N"

_MODERATE = "4"  # the target number that a menu starts at
_ABILITIES_WITH_CHANCES = 3  # in the Boost menu; those used most


class _RollButton(NamedTuple):
    kind: str
    label: str
    options: EffortOptions


def offer_rolls(table: Table, screen: Screen, character: Character, characters: PanelCharacters) -> None:
    """Offers each weapon and ability, a save, and an untrained attempt."""
    sheet = character.sheet(EffortSheet)
    buttons = []
    spending = NOTHING
    if sheet.abilities or not character.npc:  # most NPCs never roll
        plain = EffortOptions(tn=_target_number_menu(screen, _TARGET_NUMBER))
        abilities = [_RollButton("stat", name, plain.replace(ability=name)) for name in sheet.abilities]
        save = _RollButton("plain", SAVE, plain.replace(command="effort save"))
        untrained = _RollButton("plain", "Untrained", plain.replace(category=UNTRAINED_CATEGORY))
        spending = _boost_menu(table, screen, character, [*_most_used(table, character, abilities), save])
        buttons = [*abilities, save, untrained]

    target_id = characters.target_menu(screen, character)
    attack = EffortAttackOptions().replace(**spending.options)
    characters.offer_attacks(screen, character, target_id, attack, _BOOST)
    for button in buttons:
        describe = partial(NewRoll, options=button.options.replace(**spending.options), character=character)
        screen.offer(button.kind, button.label, describe, _TARGET_NUMBER + _BOOST)


def offer_requests(table: Table, screen: Screen, request: NewRequest) -> None:
    """Offers a save, and each ability with its category, so that those who lack it can try untrained."""
    tn = _target_number_menu(screen, _REQUESTS_TARGET_NUMBER)
    asks = [EffortAsk(ability=SAVE, tn=tn, save=True)]
    for character in request.characters:
        for name, ability in character.sheet(EffortSheet).abilities.items():
            asks.append(EffortAsk(ability=name, tn=tn, category=ability.category))
    for asked in asks:
        post = partial(new_request.post, table, request, asked)
        screen.offer("ask", asked.ability, post, _REQUESTS_TARGET_NUMBER)


def _target_number_menu(screen: Screen, letter: str) -> int:
    """Adds the menu, and returns the number chosen."""
    items = []
    for tn in range(1, MAX_TARGET + 1):
        label = f"Target number {tn}"
        if tn in TARGETS:
            label += f" · {TARGETS[tn]}"
        items.append(Item(str(tn), label))
    return int(screen.menu(letter, "target number", items, _MODERATE))


def _most_used(table: Table, character: Character, abilities: list[_RollButton]) -> list[_RollButton]:
    uses = memory.recall(table, character).uses
    ranked = sorted(abilities, key=lambda button: -uses.get(key_of(button.kind, button.label), 0))
    return ranked[:_ABILITIES_WITH_CHANCES]


def _boost_menu(table: Table, screen: Screen, character: Character, buttons: list[_RollButton]) -> Spending:
    """Adds the menu of what the character can pay for now, with those rolls' chances. Returns the choice."""
    own_pools = character.row.sheet.pool_sizes()
    pools = [pool for pool in BOOSTING_POOLS if same_name(pool, own_pools)]
    ways = ways_to_spend(pools, most_points=MAX_BOOST_ON_A_SAVE, with_tag=character.condition.tags > 0)
    spendings = {_menu_value(spending): spending for spending in (NOTHING, *ways)}
    items = []
    for value, spending in spendings.items():
        chances = _chances_with(table, character, spending, buttons)
        if chances:
            label = "No boost" if spending == NOTHING else spending.label
            items.append(Item(value, f"{label} · {chances[0]}", " · ".join(chances[1:])))
    if len(items) == 1:  # there is nothing to choose
        items = []
    return spendings[screen.menu(_BOOST, "boost", items)]


def _menu_value(spending: Spending) -> str:
    """Returns such as `2m` for two points of Mind, `t` for a tag, or `1bt` for a point of Body with a tag."""
    value = ""
    if spending.pool:
        value += f"{spending.points}{spending.pool[0].lower()}"
    if spending.tag:
        value += "t"
    return value or NONE


def _chances_with(
    table: Table, character: Character, spending: Spending, buttons: list[_RollButton]
) -> list[str]:
    """Returns such as "62% Dodge" for each of those rolls that it can be spent on."""
    chances = []
    for button in buttons:
        new_roll = NewRoll(options=button.options.replace(**spending.options), character=character)
        try:
            planned = plans.plan(table, new_roll)
        except Refusal:
            continue
        if planned.supernal == spending.tag:  # a save takes no tag
            chances.append(f"{percent(chance(planned.attempt))} {button.label}")
    return chances
