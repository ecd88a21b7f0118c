"""The panel's Fight screen: which NPCs come into a fight, and how many new copies of each."""

import re
from collections import defaultdict
from typing import NamedTuple

from bot.errors import Refusal
from bot.play import new_sheets
from bot.play.core import fighters, lookup
from bot.play.core.character import Character
from bot.play.core.screen import Screen, short_key_of
from bot.play.core.table import Table
from bot.play.fights import lineup
from bot.play.panel.characters import PanelCharacters
from bot.records.log import CharacterRef
from bot.records.panel import Item, values_in
from bot.text.numbers import counted

_MOST_KINDS = 4  # each takes a select, and room in every control's id
_COUNTS = (*range(1, 13), 15, 20)
_NUMBER_AFTER_NAME = re.compile(" [0-9]+$")

# The menus' letters. Posted panels and the panel's memory hold them.
_KINDS = "e"
_COUNT_LETTERS = "1234"


class _Kind(NamedTuple):
    """One NPC, or several that differ only in their numbers, such as Bandit 1 and Bandit 2."""

    name: str
    npcs: list[CharacterRef]

    @property
    def value(self) -> str:
        return str(self.npcs[0].id)

    @property
    def is_a_template(self) -> bool:
        """Says whether it is one hidden NPC, which is likelier to be copied than to fight itself."""
        return len(self.npcs) == 1 and self.npcs[0].hidden


def offer_fight(table: Table, screen: Screen, characters: PanelCharacters) -> None:
    """Offers a GM the NPCs that are not in the fight, and a button that starts one or adds to it."""
    table.require_gm("bring NPCs into a fight")
    kinds = _kinds_on_offer(table, characters)
    if not kinds:
        raise Refusal("No NPC is left to bring in. /sheet create makes one, and hidden keeps it for copying.")
    items = [Item(kind.value, kind.name, _describe(kind)) for kind in kinds]
    values = values_in(screen.menu(_KINDS, "foe", items, most=_MOST_KINDS))
    chosen = [kind for kind in kinds if kind.value in values]
    counts = [_count_menu(screen, letter, kind) for letter, kind in zip(_COUNT_LETTERS, chosen, strict=False)]

    def gather() -> list[Character]:
        npcs = []
        for kind, count in zip(chosen, counts, strict=True):
            npcs += _npcs_of(table, kind, count)
        return npcs

    screen.prompt = "Who joins the fight?" if table.state.fight else "Who does the party fight?"
    if chosen and table.state.fight:
        screen.offer("fight", "Add to the fight", lambda: lineup.bring_in(table, gather()))
    elif chosen:
        screen.offer("fight", "Start the fight", lambda: lineup.start_with(table, gather()))


def _kinds_on_offer(table: Table, characters: PanelCharacters) -> list[_Kind]:
    """Returns the NPCs that could join, the bestiary first. In a fight, only those of its game could."""
    fight = table.state.fight
    fighting_ids = fighters.members(table).keys()
    groups: defaultdict[tuple[str, bool, bool], list[CharacterRef]] = defaultdict(list)
    for who, system, _ in characters.listed.values():
        if who.npc and who.id not in fighting_ids and (fight is None or system == fight.system):
            stem = _NUMBER_AFTER_NAME.sub("", who.name)
            groups[stem, stem != who.name, who.hidden].append(who)
    kinds = []
    for (stem, _, _), npcs in groups.items():
        if len(npcs) == 1:
            kinds.append(_Kind(npcs[0].name, npcs))
        else:
            kinds.append(_Kind(f"{stem} × {len(npcs)}", npcs))
    return sorted(kinds, key=lambda kind: not kind.is_a_template)


def _describe(kind: _Kind) -> str:
    parts = []
    if kind.npcs[0].hidden:
        parts.append("Hidden")
    if len(kind.npcs) > 1:
        parts.append(f"{kind.npcs[0].name} to {kind.npcs[-1].name}")
    return " · ".join(parts)


def _count_menu(screen: Screen, letter: str, kind: _Kind) -> int:
    """Adds the menu of how many copies to make, and returns that. 0 is for the NPCs themselves."""
    # A mark of the kind, or a count would pass to whichever kind is next chosen in this place.
    mark = short_key_of("kind", kind.value)[:2]
    itself = f"{kind.name}, as it is" if len(kind.npcs) == 1 else f"{kind.name}, as they are"
    items = [Item(f"{mark}0", itself, _describe(kind))]
    for count in _COUNTS:
        items.append(
            Item(f"{mark}{count}", f"{counted(count, 'new copy', 'new copies')} of {kind.npcs[-1].name}")
        )
    default = items[1] if kind.is_a_template else items[0]
    return int(screen.menu(letter, "number of copies", items, default.value).removeprefix(mark))


def _npcs_of(table: Table, kind: _Kind, count: int) -> list[Character]:
    if count:
        return new_sheets.add_copies(table, lookup.by_id(table, kind.npcs[-1].id), count)
    found = lookup.by_ids(table, [who.id for who in kind.npcs])
    return [found[who.id] for who in kind.npcs]
