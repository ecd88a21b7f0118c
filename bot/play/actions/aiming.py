"""Finds an action's actor, its name and its targets, and says who may aim what at whom."""

from collections.abc import Sequence
from typing import Any

from bot.errors import Refusal
from bot.play.core import fighters, groups, lookup, rights, rolls, unsettled
from bot.play.core.character import Character
from bot.play.core.new_request import absence_of
from bot.play.core.rolls import TypedRoll
from bot.play.core.table import Table
from bot.records.actions import ActionKind
from bot.rules import order
from bot.rules.sheets import Action, System
from bot.text.names import fold, listed, pick, same_name
from bot.text.numbers import counted

CONTEST = Action()  # stands for the action of a Degree contest, which has no clauses
_HOW_TO_ADD_A_WEAPON = "/sheet set adds one, as in weapon Sword 1d8."


def kind_of(action: Action) -> ActionKind:
    return "attack" if action.is_attack else "other"


def resolve_attack(
    table: Table, typed: TypedRoll[Any], system: System
) -> tuple[Character, str, tuple[Character, ...]]:
    """Returns the attacker, the weapon's whole name and the targets that a game's attack command means."""
    attacker = find_actor(table, typed.character, system)
    name = _resolve_weapon(attacker, typed.options.weapon)
    return attacker, name, find_targets(table, typed.target, attacker, "attack")


def find_actor(table: Table, typed: str | None, system: System) -> Character:
    """Returns the character named, or else the NPC that a GM is playing, or the caller's usual one."""
    actor = None
    if not typed:
        actor = npc_in_play(table, system)
    actor = actor or rolls.find_roller(table, typed, system)
    actor.require_system(system)
    return actor


def npc_in_play(table: Table, system: System) -> Character | None:
    """Returns the NPC whose turn it is, if the caller is a GM who has no sheet of that game."""
    fight = table.state.fight
    if not (table.is_gm and fight and fight.system == system):
        return None
    if lookup.candidates(table, system, 1):
        return None
    members = fighters.members(table)
    fighter = order.whose_turn(fight, fighters.in_order(members.values()))
    if fighter and fighter.npc:
        return members[fighter.id]
    return None


def find_targets(
    table: Table, typed: str | None, actor: Character, kind: ActionKind
) -> tuple[Character, ...]:
    """Returns the characters in a list of names, in order. A group gives only those that it could meet."""

    def could_be_met(target: Character) -> bool:
        if target.row.system != actor.row.system or unsettled.why_not_a_target(target, kind):
            return False
        if kind == "other":
            return True
        is_in_reach = table.is_gm or not fighters.is_member(table, actor) or fighters.is_member(table, target)
        return is_in_reach and target.row.id != actor.row.id

    targets = groups.each_named(table, typed or "", actor.row.system, could_be_met)
    if not targets:
        raise Refusal("The target option names nobody. /sheet list shows who is here.")
    for target in targets:  # before anything is looked up on their sheets
        rights.require_present(table, target)
        target.require_system(actor.row.system)
    return tuple(targets)


def action_on_sheet(actor: Character, name: str | None) -> tuple[str, Action]:
    """Returns an action's name as the sheet spells it, and its clauses. None means the only weapon."""
    actions = actor.row.sheet.all_actions()
    name = rolls.on_sheet(actor, name or _only_weapon(actor), actions)
    return name, actions[name]


def require_allowed(
    table: Table, actor: Character, targets: Sequence[Character], kind: ActionKind, name: str, most: int
) -> None:
    """Refuses unless the caller may aim that kind of action at those targets now. `most` is its limit."""
    _require_each_once(targets)
    if len(targets) > most:
        raise Refusal(
            f"{name} takes at most {counted(most, 'target')}, and that is {len(targets)}: "
            f"{listed((target.name for target in targets), most=4)}.",
            if_typed="Name fewer.",
            if_tapped="Choose fewer.",
        )
    if actor.is_down:
        raise Refusal(unsettled.down_text(actor), if_typed="Name another character.")
    for target in targets:
        _require_a_target(table, actor, target, kind)
    if kind == "attack" and not table.is_gm:
        _require_in_the_fight(table, [actor, *targets])
    if kind == "other":
        rights.require_not_elsewhere(table, actor)


def _require_each_once(targets: Sequence[Character]) -> None:
    seen = set()
    for target in targets:
        if target.row.id in seen:
            raise Refusal(f"{target.name} is named twice. Name each target once.")
        seen.add(target.row.id)


def _require_a_target(table: Table, actor: Character, target: Character, kind: ActionKind) -> None:
    is_the_actor = target.row.id == actor.row.id
    if is_the_actor and kind != "other":
        raise Refusal(
            f"{actor.name} can't be its own target.", if_typed="Name another.", if_tapped="Choose another."
        )
    rights.require_present(table, target)
    target.require_system(actor.row.system)
    if is_the_actor and absence_of(actor) == "left":  # acting here brings it into the party
        return
    why_not = unsettled.why_not_a_target(target, kind)
    if why_not:
        raise Refusal(why_not, if_typed="Name another character.")
    if kind == "other" and target.npc and not table.is_gm:
        raise Refusal(
            f"{target.name} is an NPC, and a player aims only an attack at one. "
            "Aim it at the party, or ask a GM to use it for you."
        )


def _require_in_the_fight(table: Table, characters: Sequence[Character]) -> None:
    outside = [character.name for character in characters if not fighters.is_member(table, character)]
    if not outside:
        return
    fighters.require_fight(table)
    verb = "is" if len(outside) == 1 else "are"
    raise Refusal(
        f"A player attacks only within a fight, and {listed(outside)} {verb} not in it. "
        "A GM can use /fight add."
    )


def _resolve_weapon(attacker: Character, typed: str | None) -> str:
    """Returns the whole name of the weapon or other attack that was typed, or of the only weapon."""
    if not (typed and fold(typed)):
        return _only_weapon(attacker)
    actions = attacker.row.sheet.all_actions()
    exact = same_name(typed, actions)
    if exact and not actions[exact].is_attack:
        raise Refusal(f"{exact} is no attack. Use /act for it.")
    attacks = [name for name, action in actions.items() if action.is_attack]
    if not attacks:
        return _only_weapon(attacker)
    return pick(typed, attacks, f"weapon on {attacker.name}'s sheet", _HOW_TO_ADD_A_WEAPON)


def _only_weapon(attacker: Character) -> str:
    """Returns the attacker's only weapon or, if it has none, its only other attack."""
    sheet = attacker.row.sheet
    names = list(sheet.weapons) or [name for name, action in sheet.actions.items() if action.is_attack]
    if not names:
        raise Refusal(f"{attacker.name} has no weapon. {_HOW_TO_ADD_A_WEAPON}")
    if len(names) > 1:
        raise Refusal(f"Which weapon: {listed(names, 'or')}? Give the weapon option.")
    return names[0]
