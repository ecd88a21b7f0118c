"""The /act command, which starts any action or weapon in whichever game its character plays."""

from dataclasses import dataclass

from bot.errors import Refusal, worded_for_act
from bot.play import rolling, suggestions
from bot.play.actions import aiming
from bot.play.actions.game_part import Adjustments
from bot.play.core import lookup, rights
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.play.suggestions import Suggester
from bot.records.log import LogEntry
from bot.records.options import Visibility
from bot.rules.sheets import Action
from bot.text.names import fold, pick, starting_with

_HOW_TO_ADD_ONE = "Add… on /sheet show makes one."


@dataclass(frozen=True, kw_only=True)
class TypedAction:
    """The options of `/act`, as they were typed."""

    name: str
    targets: str | None
    adjustments: Adjustments
    character: str | None
    visibility: Visibility


def act(table: Table, typed: TypedAction) -> LogEntry:
    """Uses the action that was named, and returns its entry."""
    actor = _find_actor(table, typed.character, typed.name)
    actions = actor.row.sheet.all_actions()
    if not actions:
        raise Refusal(f"{actor.name} has no action or weapon. {_HOW_TO_ADD_ONE}")
    name = pick(typed.name, actions, f"action or weapon on {actor.name}'s sheet", _HOW_TO_ADD_ONE)
    action = actions[name]
    adjustments = typed.adjustments
    if not action.is_rolled and (adjustments.modifier or adjustments.boost or adjustments.tn is not None):
        raise Refusal(f"{name} needs no roll, so it takes no modifier, tn or boost. Leave those out.")
    options = GAMES[actor.row.system].actions.options_for(adjustments).replace(weapon=name)

    targets: tuple[Character, ...] = ()
    if fold(typed.targets or ""):
        targets = aiming.find_targets(table, typed.targets, actor, aiming.kind_of(action))
    elif action.is_attack:
        raise Refusal(f"{name} is an attack, so it needs a target. Give the targets option.")
    new_roll = NewRoll(
        options=options, character=actor, targets=targets, note=adjustments.note, visibility=typed.visibility
    )
    with worded_for_act():
        return rolling.roll(table, new_roll)


def suggest_names(table: Table, character: str | None) -> Suggester:
    """Offers the actions and weapons of the character that was named, or of those that the caller plays."""
    if character:
        actors = [lookup.find(table, character)]
    else:
        actors = _usual_actors(table)
    offers = {}
    for actor in actors:
        rights.require_sight(table, actor)
        for name, action in actor.row.sheet.all_actions().items():
            offers[name] = _costs_text(action)
    return suggestions.offering(offers)


def _costs_text(action: Action) -> str:
    """Returns what the action costs, such as "(2 Mana and 1 Herbs)", or nothing if it is free."""
    if not action.costs:
        return ""
    costs = " and ".join(f"{cost.amount:,} {cost.name}" for cost in action.costs)
    return f"({costs})"


def _find_actor(table: Table, typed: str | None, name: str) -> Character:
    """Returns the character named, or else the one of the caller's usual ones that has such an action."""
    if not typed:
        usual = _usual_actors(table)
        able = [actor for actor in usual if starting_with(name, actor.row.sheet.all_actions())]
        able_in_party = [actor for actor in able if actor.in_party]
        for candidates in (able_in_party, able, usual):
            if len(candidates) == 1:
                return candidates[0]
    actor = lookup.find(table, typed)
    rights.require_control(table, actor, "act for it")
    return actor


def _usual_actors(table: Table) -> list[Character]:
    """Returns, for each game, whoever its own attack command could mean when it names no character."""
    actors = []
    for system in GAMES:
        npc = aiming.npc_in_play(table, system)
        if npc:
            actors.append(npc)
        else:
            actors += lookup.candidates(table, system)
    return actors
