"""Fitting any number of moves and options into one panel."""

from collections import Counter
from collections.abc import Sequence

from bot.records.panel import NONE, TARGET, Item, Move, PanelState
from bot.ui.card import Button, Option, Row
from bot.ui.panel.controls import MORE, MakeMove, Show, TurnTo
from bot.ui.text import clip

_OPTIONS = 25  # in a select
_ROW = 5  # buttons
_MOST_MOVES = 20  # on a page, so that it fits a phone's screen
_FIRST_WEAPONS = 2  # are on the first page, used or not
_LABEL = 40


def options(items: Sequence[Item], chosen: str, start: int | None = None) -> list[Option]:
    """The page that starts at `start`, or else the one that holds the chosen."""
    size = _OPTIONS if len(items) <= _OPTIONS else _OPTIONS - 1
    if start is None or not 0 <= start < len(items):
        start = next((at for at, item in enumerate(items) if item.value == chosen), 0) // size * size
    page = [Option(i.label, i.value, i.description, i.value == chosen) for i in items[start : start + size]]
    if len(items) > size:
        following = start + size if start + size < len(items) else 0
        page.append(Option("More…", f"{MORE}{following}", f"From {items[following].label}"))
    return page


def moves(
    every: Sequence[Move], state: PanelState, room: int, start: int | None
) -> tuple[list[Row], list[Row]]:
    """The rows of rolls and the rows of attacks on the page that holds `state.key`, in `room` components."""
    pages = _pages(every, room)
    page = next((page for page in pages if any(move.key == state.key for move in page)), pages[0])
    twins = Counter(move.label.casefold() for move in every)
    rolls = _rows([_button(move, state, twins) for move in page if move.kind != "attack"])
    attacks = _rows([_button(move, state, twins) for move in page if move.kind == "attack"])
    return [*rolls, *([_turning(pages, page, state, start)] if pages[1:] else [])], attacks


def _pages(every: Sequence[Move], room: int) -> list[list[Move]]:
    """The first has what is used most. Each keeps the sheet's order, so that no button moves needlessly."""
    # What the game has and the sheet leaves out stays off the first page until it is used.
    likely = [move for move in every if move.kind != "standard" or move.uses]
    if all(move.kind == "saved" for move in likely):  # the sheet sets nothing of its own
        likely = list(every)
    if len(likely) == len(every) <= _fitting(room):
        return [list(every)]
    size = _fitting(room - 2)
    weapons = [move for move in every if move.kind == "attack"][:_FIRST_WEAPONS]
    first = set(sorted(likely, key=lambda move: (move not in weapons, -move.uses))[:size])
    rest = [move for move in every if move not in first]
    return [[m for m in every if m in first], *(rest[at : at + size] for at in range(0, len(rest), size))]


def _fitting(room: int) -> int:
    """Each row is a component too, and attacks start a row of their own."""
    return min(_MOST_MOVES, (room - 1) * _ROW // (_ROW + 1))


def _turning(pages: list[list[Move]], page: list[Move], state: PanelState, start: int | None) -> Row:
    if not pages[2:]:
        other = pages[page is pages[0]]
        return [Show(*state._replace(key=other[0].key)).button("More…" if page is pages[0] else "First page")]
    items = [
        Item(each[0].key, f"Page {n} of {len(pages)}", ", ".join(clip(move.label, 12) for move in each))
        for n, each in enumerate(pages, 1)
    ]
    return TurnTo(*state).select("More rolls", options(items, page[0].key, start))


def _button(move: Move, state: PanelState, twins: Counter[str]) -> Button:
    label = clip(move.label, _LABEL)
    if twins[move.label.casefold()] > 1 and move.kind != "stat":
        label += f" ({move.kind})"
    if move.opens:
        return Show(*state._replace(screen=move.key, key="")).button(f"{label}…")
    aimed = move.kind == "attack" and state.chosen.get(TARGET, NONE) != NONE
    return MakeMove(*state._replace(key=move.key)).button(label, "primary" if aimed else "secondary")


def _rows(buttons: list[Button]) -> list[Row]:
    return [buttons[at : at + _ROW] for at in range(0, len(buttons), _ROW)]
