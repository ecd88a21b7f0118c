"""The panel's Target menu: whom it lists, and whom each roll takes of those that are chosen."""

from collections.abc import Mapping
from functools import partial

from bot import limits
from bot.errors import Refusal
from bot.play.actions import effects
from bot.play.core import fighters, lookup
from bot.play.core.character import Character
from bot.play.core.screen import PanelRoll, Screen
from bot.play.core.table import Table
from bot.play.panel.characters import PanelCharacters
from bot.records.panel import NONE, TARGET, Item, joined, values_in
from bot.rules.fights import health


def offer(screen: Screen, character: Character, characters: PanelCharacters, *, or_else: str = "") -> None:
    """Adds the menu if a roll of the screen takes a target, and aims each such roll at its choice.

    In a fight it starts at the first foe standing. `or_else` is what could be chosen in a target's place.
    """
    aimed = [roll for roll in screen.rolls if roll.needs_target]
    can_help = any(roll.may_be_for_its_actor for roll in aimed)
    items: list[Item] = []
    default = NONE
    if aimed and fighters.is_member(characters.table, character):
        items = _fighters_as_targets(character, characters, can_help=can_help)
        default = _first_foe(character, characters)
    elif aimed:
        items = _everyone_as_targets(character, characters, can_help=can_help)
    # The label must not promise a target to a roll that has none.
    if len(aimed) < len(screen.rolls):
        items = [item._replace(label=f"{item.label} (if needed)") for item in items]
    # Changing a choice takes more taps in a select that takes several, so most characters get a plain one.
    takes_several = any(roll.action and roll.action.targets > 1 for roll in aimed)
    chosen = screen.menu(TARGET, "target", items, default, most=limits.TARGETS if takes_several else 1)
    refusal = partial(_no_target, character, can_choose=bool(items), or_else=or_else)

    def aim(roll: PanelRoll) -> PanelRoll:
        if not roll.needs_target:
            return roll
        targets = _read_chosen(characters.table, chosen)
        if _passes_over_foes(characters.table, roll, character):
            targets = [target for target in targets if target.npc == character.npc]
        if targets:
            return roll.aimed_at(targets)
        if roll.new_roll.targets or roll.may_be_for_its_actor:  # a saved roll has its own
            return roll
        raise refusal(roll)

    screen.aim_rolls(aim)


def left_after(table: Table, roll: PanelRoll, chosen: Mapping[str, str]) -> dict[str, str]:
    """Returns the choices to remember after a roll. In a fight, the allies that it helped are let go.

    Otherwise the next tap on a weapon would attack them.
    """
    character = roll.new_roll.character
    assert character
    if not (roll.may_be_for_its_actor and TARGET in chosen and fighters.is_member(table, character)):
        return dict(chosen)
    foes = [target for target in _read_chosen(table, chosen[TARGET]) if target.npc != character.npc]
    return {**chosen, TARGET: joined(str(foe.row.id) for foe in foes) or NONE}


def _passes_over_foes(table: Table, roll: PanelRoll, character: Character) -> bool:
    """Says whether the roll leaves out any foes that are chosen, as one is at first in a fight."""
    if roll.action is None or roll.action.is_attack:
        return False
    if not character.npc:
        return True
    return fighters.is_member(table, character) and effects.only_helps(roll.action, character)


def _read_chosen(table: Table, chosen: str) -> list[Character]:
    if chosen == NONE:
        return []
    sheet_ids = [int(value) for value in values_in(chosen)]
    found = lookup.by_ids(table, sheet_ids)
    return [found[sheet_id] for sheet_id in sheet_ids]


def _first_foe(character: Character, characters: PanelCharacters) -> str:
    for other in characters.fighting:
        if other.npc != character.npc:
            return str(other.row.id)
    return NONE


def _fighters_as_targets(character: Character, characters: PanelCharacters, *, can_help: bool) -> list[Item]:
    """Returns the other fighters, foes first, each with how hurt it is.

    One who can help also gets the allies who are down, and last itself.
    """
    others = list(characters.fighting)
    if can_help:
        others += [other for other in characters.down if other.npc == character.npc]
    others = [other for other in others if other.row.id != character.row.id]
    others.sort(key=lambda other: other.npc == character.npc)
    if can_help:
        others.append(character)
    items = []
    for other in others:
        label = f"Target: {characters.labels[other.row.id]}"
        if health.vital(other.row.sheet, other.condition) and other.health != "unhurt":
            label += f" · {other.health}"
        if can_help and not other.npc and other.condition.is_bleeding:
            label += " · bleeding"
        items.append(Item(str(other.row.id), label))
    return items


def _everyone_as_targets(character: Character, characters: PanelCharacters, *, can_help: bool) -> list[Item]:
    """Returns the others here who play the same game, foes first, and last the character if it can help."""
    same_game = [listed.who for listed in characters.listed.values() if listed.system == character.row.system]
    others = [who for who in same_game if who.id != character.row.id]
    others.sort(key=lambda who: who.npc == character.npc)
    if can_help and not characters.table.is_gm:  # outside a fight, a player can aim no action at an NPC
        others = [who for who in others if not who.npc]
    if can_help and others and character.in_party:
        others.append(character.who)
    return [Item(str(who.id), f"Target: {characters.labels[who.id]}") for who in others]


def _no_target(character: Character, roll: PanelRoll, *, can_choose: bool, or_else: str) -> Refusal:
    if can_choose and or_else:
        return Refusal(f"Choose a target, or {or_else}, then tap {roll.name}.")
    if can_choose:
        return Refusal(f"Choose a target, then tap {roll.name}.")
    if or_else:
        return Refusal(f"Choose {or_else}, then tap {roll.name}.")
    return Refusal(f"{character.name} has nobody to aim {roll.name} at. A GM can use /fight add.")
