"""The panel's Boost menu. A roll spends a point or a tag only if that is chosen in it."""

from functools import partial

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import PanelRoll, Screen, key_of
from bot.play.core.table import Table
from bot.play.games.effort import plans
from bot.play.games.effort.spending import BOOSTING_POOLS, NOTHING, Spending, ways_to_spend
from bot.play.panel import memory
from bot.records.dice import DiceOptions
from bot.records.effort import EffortOptions, EffortPlan
from bot.records.panel import ATTACKS, BOOST, NONE, Item
from bot.rules.effort import MAX_BOOST, MAX_BOOST_ON_A_SAVE
from bot.rules.odds.effort import chance
from bot.rules.sheets import EffortSheet
from bot.text.numbers import percent

_NO_BOOST = "No boost"
_ABILITIES_WITH_CHANCES = 3  # those used most


def offer(table: Table, screen: Screen, character: Character) -> None:
    """Adds the menu of what the character can pay for now. Its chances follow the menus before it."""
    ways = _affordable(table, screen, character)
    spendings = {_menu_value(spending): spending for spending in (NOTHING, *ways)}
    items = []
    if ways:
        examples = _rolls_with_chances(table, screen, character)
        items = [_item(table, value, spending, examples) for value, spending in spendings.items()]
    chosen = screen.menu(BOOST, "boost", items)
    screen.adjust_rolls(partial(_with_spending, spendings[chosen]))


def _with_spending(spending: Spending, roll: PanelRoll) -> PanelRoll:
    """Returns the roll with just that spent on it, whatever it was saved with."""
    options = roll.options
    if spending == NOTHING:
        return roll.with_options(options.without_spending())
    if isinstance(options, DiceOptions):
        raise roll.cannot_take("boost or tag", _NO_BOOST)
    if isinstance(options, EffortOptions) and options.is_save:
        if spending.tag:
            raise roll.cannot_take("tag", f"a boost alone, or {_NO_BOOST}")
        return roll.with_options(options.replace(boost=spending.points, pool=spending.pool))
    if spending.points > MAX_BOOST:
        raise roll.cannot_take(f"boost above {MAX_BOOST}, as it is no save", "a smaller one")
    return roll.with_options(options.replace(**spending.options))


def _affordable(table: Table, screen: Screen, character: Character) -> list[Spending]:
    """Returns the boosts and tags that the character has the means for, and this screen a use for."""
    if table.state.rules.mode == "basic":
        return []
    sheet = character.sheet(EffortSheet)
    if character.npc and not sheet.abilities:  # its pools are there to be hurt
        return []
    points_in = {}
    for name in BOOSTING_POOLS:
        pool = character.condition.reserve_called(sheet, name)
        if pool:
            points_in[name] = pool.points
    affordable = []
    for way in ways_to_spend(
        points_in, most_points=MAX_BOOST_ON_A_SAVE, with_tag=character.condition.tags > 0
    ):
        rules_out_a_save = way.tag or screen.name == ATTACKS
        if way.points > MAX_BOOST and rules_out_a_save:
            continue
        if way.pool is None or way.points <= points_in[way.pool]:
            affordable.append(way)
    return affordable


def _rolls_with_chances(table: Table, screen: Screen, character: Character) -> list[PanelRoll]:
    """Returns the abilities used most and the save, as the other menus leave them.

    An attack is never among them, since its chance would give away an NPC's Defense.
    """
    abilities = []
    saves = []
    for roll in screen.rolls:
        if roll.is_saved or not isinstance(roll.options, EffortOptions):
            continue
        if roll.options.is_save:
            saves.append(roll)
        elif roll.options.ability:
            abilities.append(roll)
    uses = memory.recall(table, character).uses
    abilities.sort(key=lambda roll: -uses.get(key_of("stat", roll.name), 0))
    adjusted = []
    for roll in [*abilities[:_ABILITIES_WITH_CHANCES], *saves]:
        try:
            adjusted.append(screen.adjusted(roll))
        except Refusal:
            continue
    return adjusted


def _item(table: Table, value: str, spending: Spending, examples: list[PanelRoll]) -> Item:
    """Returns one item, with such as "62% Dodge" for each of those rolls that it can be spent on."""
    parts = [_NO_BOOST if spending == NOTHING else spending.label]
    for roll in examples:
        try:
            planned = _plan(table, _with_spending(spending, roll))
        except Refusal:
            continue
        parts.append(f"{percent(chance(planned.attempt))} {roll.name}")
    return Item(value, " · ".join(parts[:2]), " · ".join(parts[2:]))


def _plan(table: Table, roll: PanelRoll) -> EffortPlan:
    assert isinstance(roll.options, EffortOptions)
    return plans.plan(table, NewRoll(options=roll.options, character=roll.new_roll.character))


def _menu_value(spending: Spending) -> str:
    """Returns such as `2m` for two points of Mind, `t` for a tag, or `1bt` for a point of Body with a tag."""
    value = ""
    if spending.pool:
        value += f"{spending.points}{spending.pool[0].lower()}"
    if spending.tag:
        value += "t"
    return value or NONE
