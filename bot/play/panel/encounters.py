"""The panel's Fight screen: which NPCs come into a fight, and how many new copies of each."""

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
from bot.text.names import without_number
from bot.text.numbers import counted

_MOST_FOES = 4  # each takes a select, and room in every control's id
_COUNTS = (*range(1, 13), 15, 20)

# The menus' letters. Posted panels and the panel's memory hold them.
_FOES = "e"
_COUNT_LETTERS = "1234"


class _Foe(NamedTuple):
    """One NPC, or several that differ only in their numbers, such as Bandit 1 and Bandit 2."""

    name: str
    npcs: list[CharacterRef]

    @property
    def value(self) -> str:
        return str(self.npcs[0].id)

    @property
    def is_in_the_bestiary(self) -> bool:
        """Says whether it is one hidden NPC, which is likelier to be copied than to fight itself."""
        return len(self.npcs) == 1 and self.npcs[0].hidden


def offer_fight(table: Table, screen: Screen, characters: PanelCharacters) -> None:
    """Offers a GM the NPCs that are not in the fight, and a button that starts one or adds to it."""
    table.require_gm("bring NPCs into a fight")
    foes = _foes_on_offer(table, characters)
    if not foes:
        raise Refusal("No NPC is left to bring in. /sheet create makes one, and hidden keeps it for copying.")
    items = [Item(foe.value, foe.name, _describe(foe)) for foe in foes]
    values = values_in(screen.menu(_FOES, "foe", items, most=_MOST_FOES))
    chosen = [foe for foe in foes if foe.value in values]
    counts = [_count_menu(screen, letter, foe) for letter, foe in zip(_COUNT_LETTERS, chosen, strict=False)]

    def gather() -> list[Character]:
        npcs = []
        for foe, count in zip(chosen, counts, strict=True):
            npcs += _npcs_of(table, foe, count)
        return npcs

    screen.prompt = "Who joins the fight?" if table.state.fight else "Who does the party fight?"
    if chosen and table.state.fight:
        screen.offer("fight", "Add to the fight", lambda: lineup.bring_in(table, gather()))
    elif chosen:
        screen.offer("fight", "Start the fight", lambda: lineup.start_with(table, gather()))


def _foes_on_offer(table: Table, characters: PanelCharacters) -> list[_Foe]:
    """Returns the NPCs that could join, the bestiary first. In a fight, only those of its game could."""
    fight = table.state.fight
    fighting_ids = fighters.members(table).keys()
    groups: defaultdict[tuple[str, bool, bool], list[CharacterRef]] = defaultdict(list)
    for who, system, _ in characters.listed.values():
        if who.npc and who.id not in fighting_ids and (fight is None or system == fight.system):
            stem = without_number(who.name)
            is_numbered = stem != who.name
            groups[stem, is_numbered, who.hidden].append(who)
    foes = []
    for (stem, _, _), npcs in groups.items():
        if len(npcs) == 1:
            foes.append(_Foe(npcs[0].name, npcs))
        else:
            foes.append(_Foe(f"{stem} × {len(npcs)}", npcs))
    return sorted(foes, key=lambda foe: not foe.is_in_the_bestiary)


def _describe(foe: _Foe) -> str:
    parts = []
    if foe.npcs[0].hidden:
        parts.append("Hidden")
    if len(foe.npcs) > 1:
        parts.append(f"{foe.npcs[0].name} to {foe.npcs[-1].name}")
    return " · ".join(parts)


def _count_menu(screen: Screen, letter: str, foe: _Foe) -> int:
    """Adds the menu of how many copies to make, and returns that. 0 is for the NPCs themselves."""
    # A mark of the foe, or a count would pass to whichever foe is next chosen in this place.
    mark = short_key_of("foe", foe.value)[:2]
    itself = f"{foe.name}, as it is" if len(foe.npcs) == 1 else f"{foe.name}, as they are"
    items = [Item(f"{mark}0", itself, _describe(foe))]
    for count in _COUNTS:
        items.append(
            Item(f"{mark}{count}", f"{counted(count, 'new copy', 'new copies')} of {foe.npcs[-1].name}")
        )
    default = items[1] if foe.is_in_the_bestiary else items[0]
    return int(screen.menu(letter, "number of copies", items, default.value).removeprefix(mark))


def _npcs_of(table: Table, foe: _Foe, count: int) -> list[Character]:
    if count:
        return new_sheets.add_copies(table, lookup.by_id(table, foe.npcs[-1].id), count)
    found = lookup.by_ids(table, [who.id for who in foe.npcs])
    return [found[who.id] for who in foe.npcs]
