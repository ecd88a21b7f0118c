"""The "Roll with…" button: choosing an ability, quality, tool, tag or boost before answering or defending.

Its card has a menu for each thing to choose. A control carries what is chosen as a place in each menu, with
the sheet's id and revision. The menus follow from the sheet alone, so those places keep their meaning.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Refusal, worded_for_a_tap
from bot.play import requests
from bot.play.actions import defend
from bot.play.core import log_read
from bot.play.core.character import Character
from bot.play.core.rolls import Picked
from bot.play.core.table import Table
from bot.play.games.effort.actions import defense_asked
from bot.play.games.effort.requests import plan_answer
from bot.play.games.effort.spending import BOOSTING_POOLS, ways_to_spend
from bot.records.effort import EffortActionOptions, EffortAsk
from bot.records.fights import Pick, Picking
from bot.records.log import LogEntry, Request
from bot.rules.effort import MAX_BOOST, MAX_BOOST_ON_A_SAVE
from bot.rules.odds.effort import chance
from bot.rules.sheets import EffortSheet
from bot.text.names import same_name
from bot.text.numbers import signed


class _Asked(NamedTuple):
    ask: EffortAsk
    character: Character  # the caller's, which is to roll
    is_hidden: bool  # the caller may not know its difficulty


class _MenuItem(NamedTuple):
    label: str
    options: Picked  # what choosing it sets in the roll


Menus = dict[str, list[_MenuItem]]  # by name


@worded_for_a_tap()
def picking(table: Table, entry_id: int, chosen: Sequence[int] = (), basis: Sequence[int] = ()) -> Picking:
    """Returns the menus, with the chance that each item would give.

    `chosen` is the place chosen in each menu, and `basis` the sheet's id and revision at the time.
    """
    asked = _find_asked(table, entry_id)
    character = asked.character
    menus = _menus(table, asked.ask, character)
    if not menus:
        raise Refusal(f"{character.name} has nothing to choose for this roll. Tap the plain button instead.")
    if not _still_hold(chosen, basis, character, menus):
        chosen = [0] * len(menus)
    plan_answer(table, asked.ask, character, {})  # refuses a sheet that can't roll it at all
    picks = []
    for index, (name, items) in enumerate(menus.items()):
        chances = _chances(table, asked, menus, chosen, index, len(items))
        picks.append(Pick(name, [item.label for item in items], chances, chosen[index]))
    return Picking(entry_id, character.who, character.row.revision, picks)


def defend_or_ask(table: Table, entry_id: int) -> LogEntry | Picking:
    """Takes a tap on Defend. It asks first if the target lacks the usual ability and has others."""
    waiting = defend.find_waiting(table, entry_id)
    if len(waiting.defenders) == 1:
        [(position, defender)] = waiting.defenders.items()
        if waiting.roll.exchanges[position].has_picks:
            abilities = defender.sheet(EffortSheet).abilities
            if len(abilities) > 1 and not same_name(_defense_of(table, waiting).ability, abilities):
                return picking(table, entry_id)
    return defend.meet(table, waiting, picked={})


@worded_for_a_tap()
def roll(table: Table, entry_id: int, chosen: Sequence[int], basis: Sequence[int]) -> LogEntry:
    """Answers the request, or defends, with what was chosen."""
    asked = _find_asked(table, entry_id)
    menus = _menus(table, asked.ask, asked.character)
    if not _still_hold(chosen, basis, asked.character, menus):
        raise Refusal("The sheet has changed since you chose, so nothing was rolled. Tap Roll with… again.")
    picked = _options_chosen(menus, chosen)
    if log_read.tapped_entry(table, entry_id).kind == "ask":
        return requests.roll_picked(table, entry_id, asked.character, picked)
    return defend.meet(table, defend.find_waiting(table, entry_id).for_the_first(), picked)


def _find_asked(table: Table, entry_id: int) -> _Asked:
    """Returns what a request or an NPC's attack asks of the caller."""
    request = log_read.tapped_entry(table, entry_id).detail
    if isinstance(request, Request):
        assert isinstance(request.ask, EffortAsk)
        character = requests.next_to_answer(table, entry_id)
        return _Asked(request.ask, character, is_hidden=request.hidden and not table.is_gm)
    waiting = defend.find_waiting(table, entry_id)
    [defender] = waiting.for_the_first().defenders.values()
    return _Asked(_defense_of(table, waiting), defender, is_hidden=not table.is_gm)


def _defense_of(table: Table, waiting: defend.WaitingAction) -> EffortAsk:
    options = waiting.roll.options
    assert isinstance(options, EffortActionOptions)
    with defend.worded_for_defend(table, waiting):
        return defense_asked(options, defend.action_of(waiting), waiting.sides.actor)


def _still_hold(chosen: Sequence[int], basis: Sequence[int], character: Character, menus: Menus) -> bool:
    """Says whether those places were chosen in these very menus."""
    return tuple(basis) == (character.row.id, character.row.revision) and len(chosen) == len(menus)


def _options_chosen(menus: Menus, chosen: Sequence[int]) -> Picked:
    options: dict[str, object] = {}
    for items, place in zip(menus.values(), chosen, strict=True):
        options.update(items[place].options)
    return options


def _chances(
    table: Table, asked: _Asked, menus: Menus, chosen: Sequence[int], index: int, length: int
) -> dict[int, float | None]:
    """Returns the chance with each item of one menu that can be rolled, the other menus being as chosen."""
    chances: dict[int, float | None] = {}
    places = list(chosen)
    for place in range(length):
        places[index] = place
        try:
            planned = plan_answer(table, asked.ask, asked.character, _options_chosen(menus, places))
        except Refusal:
            continue
        chances[place] = None if asked.is_hidden else chance(planned.attempt)
    return chances


def _menus(table: Table, ask: EffortAsk, character: Character) -> Menus:
    """Returns the menus for that roll. The first item of each is what a plain tap would do."""
    sheet = character.sheet(EffortSheet)
    menus: Menus = {}
    if ask.any_ability and len(sheet.abilities) > 1:
        usual = plan_answer(table, ask, character, {}).ability
        usual_first = sorted(sheet.abilities, key=lambda name: name != usual)
        menus["Ability"] = [_MenuItem(name, {"ability": name, "category": None}) for name in usual_first]
    if table.state.rules.mode == "basic":
        return menus
    if sheet.qualities:
        menus["Quality"] = _modifier_items("quality", sheet.qualities)
    if sheet.tools and not ask.save:
        menus["Tool"] = _modifier_items("tool", sheet.tools)
    menus["Spend"] = _spending_items(sheet, is_save=ask.save)
    return menus


def _modifier_items(option: str, known: dict[str, int]) -> list[_MenuItem]:
    items = [_MenuItem(f"The usual {option}", {}), _MenuItem(f"No {option}", {option: "0"})]
    for name, value in known.items():
        items.append(_MenuItem(f"{name} {signed(value)}", {option: name}))
    return items


def _spending_items(sheet: EffortSheet, *, is_save: bool) -> list[_MenuItem]:
    pools = [name for name in sheet.pool_sizes() if same_name(name, BOOSTING_POOLS)]
    most_points = MAX_BOOST_ON_A_SAVE if is_save else MAX_BOOST
    items = [_MenuItem("Spend nothing", {})]
    for spending in ways_to_spend(pools, most_points=most_points, with_tag=not is_save):
        items.append(_MenuItem(spending.label, spending.options))
    return items
