"""The first release's ways to read stats. They never ask about a name."""

from bot.errors import Refusal
from bot.play import stats as typed_stats
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.records.typed import Edit, NewSheet
from bot.rules.sheets.grammar import bare_keyword, entry_name
from bot.rules.sheets.headings import LONE_NUMBER
from bot.text.names import fold, valid_name


def after_keyword(heading: str, keyword: str) -> str | None:
    first, _, rest = bare_keyword(heading).partition(" ")
    return rest if fold(first) == keyword else None


def stat_name(text: str, also_barred: str = "") -> str:
    if LONE_NUMBER.search(valid_name(text)):
        raise Refusal("There is a number inside the name. Is a comma missing between two entries?")
    return entry_name(text, also_barred)


def create(table: Table, recipe: NewSheet) -> LogEntry:
    return typed_stats.create(table, recipe, None).logged


def set_stats(table: Table, typed: str | None, stats: str) -> LogEntry:
    return typed_stats.set_stats(table, typed, stats, None).logged


def submit_form(table: Table, sheet_id: int, revision: int, text: str) -> LogEntry:
    return typed_stats.resume(table, Edit(sheet_id, revision, whole=True), text, None).logged


Recipe = NewSheet
