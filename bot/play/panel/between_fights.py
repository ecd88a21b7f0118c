"""The panel's screens for a rest, and for raising a stat."""

from functools import partial

from bot.errors import Refusal
from bot.parsing import raising
from bot.play import advancement, rests
from bot.play.core import lookup, rights
from bot.play.core.character import Character
from bot.play.core.screen import Screen, key_of
from bot.play.core.table import Table
from bot.play.panel.characters import PanelCharacters
from bot.records.log import LogEntry
from bot.records.panel import NONE, PAID_FROM, RAISED, RESTING, Item
from bot.rules.sheets import SheetEntry
from bot.rules.sheets.actions import Cost
from bot.text.names import same_name
from bot.text.numbers import counted

_HOURS = (1, 2, 3, 4, 6, 8, 12, 24)
_PRICES = (*range(1, 13), 15, 20, 25, 30, 40, 50, 100)

_FREE = "free"


def offer_rest(table: Table, screen: Screen, characters: PanelCharacters) -> None:
    """Offers a GM a full rest or some hours of it, for the party or for one character."""
    rests.require_may_rest(table)
    everyone = sorted((listed.who for listed in characters.listed.values()), key=lambda who: who.npc)
    items = [Item(NONE, "The party rests")]
    items += [Item(str(who.id), f"Only {characters.labels[who.id]}") for who in everyone]
    chosen = screen.menu(RESTING, "character", items)

    def rest(hours: int | None) -> LogEntry:
        if chosen == NONE:
            return rests.rest(table, None, hours)
        return rests.rest_characters(table, [lookup.by_id(table, int(chosen))], hours)

    screen.prompt = "Rest for how long?"
    screen.offer("amount", "Full rest", partial(rest, None))
    for hours in _HOURS:
        screen.offer("amount", counted(hours, "hour"), partial(rest, hours))


def offer_raise(table: Table, screen: Screen, character: Character) -> None:
    """Offers to raise one of the character's stats by 1, for nothing or at a price from a counter."""
    rights.require_edit(table, character)
    entry = _entry_menu(screen, character)
    counter = _counter_menu(screen, character)
    if entry is None:
        screen.prompt = f"Raise which of {character.name}'s stats?"
        return
    raise_by = partial(advancement.raise_entry, table, character, entry)
    if counter is None:
        screen.prompt = f"Raise {character.name}'s {entry.name}?"
        screen.offer("amount", "Raise by 1", partial(raise_by, 1, None))
        screen.offer("amount", "Lower by 1", partial(raise_by, -1, None))
        return
    screen.prompt = f"Raise {character.name}'s {entry.name} by 1, for how much {counter}?"
    balance = character.condition.counter(counter)
    for amount in [*(price for price in _PRICES if price < balance), balance]:
        screen.offer("amount", str(amount), partial(raise_by, 1, Cost(amount=amount, name=counter)))


def _entry_menu(screen: Screen, character: Character) -> SheetEntry | None:
    """Adds the menu of what to raise. An item's key holds its value, so a stale tap raises nothing."""
    sheet = character.row.sheet
    by_key = {key_of("entry", sheet.line(entry)): entry for entry in raising.raisable(sheet).values()}
    items = [Item(key, sheet.line(entry)) for key, entry in by_key.items()]
    if not items:
        raise Refusal(f"{character.name}'s sheet has nothing to raise yet. Add… puts a stat on it.")
    return by_key.get(screen.menu(RAISED, "stat", items))


def _counter_menu(screen: Screen, character: Character) -> str | None:
    """Adds the menu of what to pay from, if there is a counter. It starts at XP, if that is one."""
    counters = character.condition.counters
    if not counters:
        return None
    by_key = {key_of("counter", name): name for name in counters}
    hint = "For a price that has no button, use /sheet raise"
    items = [Item(key, f"Pay from {name} ({counters[name]:,})", hint) for key, name in by_key.items()]
    default = _FREE
    if same_name("XP", counters):
        default = key_of("counter", "XP")
    return by_key.get(screen.menu(PAID_FROM, "counter", [*items, Item(_FREE, "Pay nothing")], default))
