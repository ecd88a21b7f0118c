"""Words a sheet for a phone's screen: a heading for each kind of entry, and short entries side by side."""

from collections.abc import Mapping
from types import MappingProxyType

from bot.parsing.forms import FORMS, starter_of
from bot.rules.sheets import Sheet, SheetEntry
from bot.text.numbers import unsigned
from bot.ui.text import bold, clip, dotted, escape, length, unformatted

_ROOM = 2_400  # letters, of the 4,000 that a card holds
_LONGEST_VALUE = 90
_PHONE_LINE = 34  # letters that fit side by side
_MOST_LACKS = 2


def heading(title: str, sheet: Sheet | None, *parts: str) -> str:
    """Returns a card's title, over the sheet's game and those parts in small print."""
    game = ""
    if sheet:
        game = sheet.system.title()
    return f"### {escape(title)}\n-# {escape(dotted(game, *parts))}"


def summary(sheet: Sheet, *, npc: bool, scores: Mapping[str, int] = MappingProxyType({})) -> str:
    """Returns the sheet in short, with each formula worked out. `scores` show beside their modifiers."""
    by_kind: dict[str, list[SheetEntry]] = {}
    for entry in sheet.entries():
        by_kind.setdefault(entry.kind, []).append(entry)
    if not by_kind:
        return "Nothing is on this sheet yet."
    worked_out = _worked_out(sheet)
    scored = _scored(sheet, npc, scores)
    lines = []
    for kind, entries in by_kind.items():
        texts = [_entry_text(sheet, entry, worked_out, scored) for entry in entries]
        lines.append(f"-# {_plural(sheet.KINDS[kind]).upper()}")
        lines += _lines_that_fit(_side_by_side(texts), _ROOM // len(by_kind))
    if not npc:
        lines += [f"⚠️ {escape(lack)}" for lack in FORMS[sheet.system].lacks(sheet)[:_MOST_LACKS]]
    return "\n".join(lines)


def whole_value(sheet: Sheet, entry: SheetEntry) -> str:
    """Returns all that the sheet says of an entry, but for its name and kind."""
    value = sheet.value_text(entry)
    if value.startswith("-") and entry.kind != "note":
        value = f"−{value[1:]}"
    if entry.category:
        return f"{value} ({entry.category})"
    return value


def _worked_out(sheet: Sheet) -> dict[tuple[str, str], int]:
    """Returns the number that each formula comes to, by its entry's name and value."""
    numbers = sheet.numbers()
    formulas = {name: value for name, value in sheet.values().items() if isinstance(value, str)}
    for name, pool in sheet.pools.items():
        if name in formulas:
            formulas[name] = pool.text
    return {(name, value): numbers[name] for name, value in formulas.items()}


def _scored(sheet: Sheet, npc: bool, scores: Mapping[str, int]) -> dict[tuple[str, str], int]:
    """Returns each score that the sheet keeps only as a modifier, by that entry's kind and name."""
    if not scores:
        return {}
    scored = {}
    for entry in starter_of(sheet.system, npc=npc).entries(scores):
        if entry.name in scores and entry.value != str(scores[entry.name]):
            scored[entry.kind, entry.name] = scores[entry.name]
    return scored


def _entry_text(
    sheet: Sheet,
    entry: SheetEntry,
    worked_out: Mapping[tuple[str, str], int],
    scored: Mapping[tuple[str, str], int],
) -> str:
    """Returns the entry's name, and then its value with the number or dice in bold."""
    name = escape(entry.name)
    value = clip(whole_value(sheet, entry), _LONGEST_VALUE)
    if entry.kind in ("action", "note"):
        return f"{name}: {escape(value)}"
    if (entry.name, entry.value) in worked_out:
        return f"{name} {bold(unsigned(worked_out[entry.name, entry.value]))}"
    if (entry.kind, entry.name) in scored:
        return f"{name} **{scored[entry.kind, entry.name]}** ({value})"
    number, _, rest = value.partition(" ")
    return f"{name} {bold(number)} {escape(rest)}".rstrip()


def _side_by_side(texts: list[str]) -> list[str]:
    """Joins the texts into lines that a phone need not break."""
    lines: list[str] = []
    for text in texts:
        if lines and length(unformatted(dotted(lines[-1], text))) <= _PHONE_LINE:
            lines[-1] = dotted(lines[-1], text)
        else:
            lines.append(text)
    return lines


def _lines_that_fit(lines: list[str], room: int) -> list[str]:
    kept: list[str] = []
    for line in lines:
        room -= length(line) + 1
        if room < 0:
            return [*kept, "… `/sheet show` has the rest"]
        kept.append(line)
    return kept


def _plural(noun: str) -> str:
    if noun.endswith("y"):
        return f"{noun[:-1]}ies"
    return f"{noun}s"
