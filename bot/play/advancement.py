"""Raises a stat, and takes its price from a counter in the same entry."""

from bot import limits
from bot.errors import Refusal
from bot.parsing import raising
from bot.play import counters, sheets
from bot.play.core import rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.rules.sheets import SheetEntry
from bot.rules.sheets.actions import Cost
from bot.text.names import fold
from bot.text.numbers import within


def raise_stat(table: Table, typed: str | None, stat: str, by: int, pay: str | None) -> LogEntry:
    """Raises a stat of the character in `typed`. `pay` is a price such as `10 XP`."""
    character = sheets.find_editable(table, typed)
    entry = raising.find(character.row.sheet, stat)
    price = None
    if pay and fold(pay):
        price = counters.read_price(pay)
    return raise_entry(table, character, entry, by, price)


def raise_entry(
    table: Table, character: Character, entry: SheetEntry, by: int, price: Cost | None
) -> LogEntry:
    """Raises one of the character's entries by that much, or for a negative number lowers it."""
    rights.require_edit(table, character)
    within(by, -limits.RAISE_AT_ONCE, limits.RAISE_AT_ONCE, "by")
    if by == 0:
        raise Refusal("A raise by 0 changes nothing. Leave by out for 1, or give a negative number to lower.")
    sheet = raising.raised(character.row.sheet, entry, by)
    if price:
        counters.pay(table, character, price)
    return sheets.edit(table, character, sheet)


def suggested(character: Character) -> dict[str, str]:
    """Offers each entry that can be raised, with its value."""
    sheet = character.row.sheet
    return {heading: sheet.value_text(entry) for heading, entry in raising.raisable(sheet).items()}
