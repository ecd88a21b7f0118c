"""Fits any number of moves into one panel, as pages of buttons."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from bot.records.panel import ATTACKS, NONE, TARGET, Item, Move, PanelState
from bot.ui.card import Button, Row
from bot.ui.panel import paging
from bot.ui.panel.controls import MakeMove, Show, TurnTo
from bot.ui.text import clip

T = TypeVar("T")
MovePage = list[Move]

_BUTTONS_IN_A_ROW = 5
_MOST_MOVES = 20  # on a page, so that it fits a phone's screen
_PAGE_CONTROL_COMPONENTS = 2  # the button or select that turns the page, and its row
_LONGEST_LABEL = 40
_LONGEST_LISTED_LABEL = 12  # where the select of pages lists a page's moves


def move_rows(moves: Sequence[Move], state: PanelState, *, room: int, select_start: int | None) -> list[Row]:
    """Returns the rows of the page that holds the move `state.key`, in at most `room` components.

    `select_start` is where the select of pages starts, if that has itself been turned.
    """
    pages = _split_into_pages(moves, room)
    page = _page_holding(state.key, pages)
    label_counts = Counter(move.label.casefold() for move in moves)
    rows = button_rows([_button(move, state, label_counts) for move in page])
    if len(pages) == 2:
        rows.append([_other_page_button(pages, page, state)])
    elif len(pages) > 2:
        options = paging.item_options(_page_items(pages), page[0].key, start=select_start)
        rows.append(TurnTo(*state).select("More rolls", options))
    return rows


def button_rows(buttons: list[Button]) -> list[Row]:
    """Returns the buttons in as few rows as Discord allows."""
    return list(_in_groups(buttons, _BUTTONS_IN_A_ROW))


def _split_into_pages(moves: Sequence[Move], room: int) -> list[MovePage]:
    """Puts what is used most on the first page.

    Each page keeps the sheet's order, so that no button moves needlessly.
    """
    likely = _likely_moves(moves)
    if len(likely) == len(moves) and len(moves) <= _moves_that_fit(room):
        return [list(moves)]
    size = _moves_that_fit(room - _PAGE_CONTROL_COMPONENTS)
    most_used_first = sorted(likely, key=lambda move: move.uses, reverse=True)
    favourites = set(most_used_first[:size])
    first_page = [move for move in moves if move in favourites]
    others = [move for move in moves if move not in favourites]
    return [first_page, *_in_groups(others, size)]


def _likely_moves(moves: Sequence[Move]) -> list[Move]:
    """Returns the moves that may be on the first page.

    What the game has and the sheet leaves out stays off it until it is used.
    """
    likely = [move for move in moves if move.kind != "standard" or move.uses]
    if all(move.kind == "saved" for move in likely):  # the sheet sets nothing of its own
        return list(moves)
    return likely


def _moves_that_fit(room: int) -> int:
    """Returns how many buttons fit in `room` components. Each row is one too."""
    return min(_MOST_MOVES, room * _BUTTONS_IN_A_ROW // (_BUTTONS_IN_A_ROW + 1))


def _page_holding(key: str, pages: list[MovePage]) -> MovePage:
    """Returns the page that has the move with that key, or else the first."""
    for page in pages:
        if any(move.key == key for move in page):
            return page
    return pages[0]


def _other_page_button(pages: list[MovePage], page: MovePage, state: PanelState) -> Button:
    first_page, second_page = pages
    if page is first_page:
        return Show(*state._replace(key=second_page[0].key)).button("More…")
    return Show(*state._replace(key=first_page[0].key)).button("First page")


def _page_items(pages: list[MovePage]) -> list[Item]:
    """Returns an item for each page, whose value is the key of its first move."""
    items = []
    for number, page in enumerate(pages, 1):
        labels = ", ".join(clip(move.label, _LONGEST_LISTED_LABEL) for move in page)
        items.append(Item(page[0].key, f"Page {number} of {len(pages)}", labels))
    return items


def _button(move: Move, state: PanelState, label_counts: Counter[str]) -> Button:
    """Returns a move's button. An attack stands out once a target is chosen."""
    label = clip(move.label, _LONGEST_LABEL)
    is_ambiguous = label_counts[move.label.casefold()] > 1
    if is_ambiguous and move.kind != "stat":
        label += f" ({move.kind})"
    if move.opens:
        return Show(*state._replace(screen=move.key, key="")).button(f"{label}…")
    control = MakeMove(*state._replace(key=move.key))
    if move.kind == "fight":
        return control.button(label, "primary")
    if state.screen == ATTACKS and move.kind != "action" and state.chosen.get(TARGET, NONE) != NONE:
        return control.button(label, "primary")
    return control.button(label)


def _in_groups(values: list[T], size: int) -> list[list[T]]:
    return [values[start : start + size] for start in range(0, len(values), size)]
