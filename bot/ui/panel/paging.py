"""Fits any number of options into one select, a page at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.panel import Item, Selection, values_in
from bot.ui.card import Option
from bot.ui.panel.controls import MORE
from bot.ui.sizes import OPTIONS

PAGE_SIZE = OPTIONS - 1  # leaves room for the option that leads to the next page


class OptionPage(NamedTuple):
    """Holds one page's options, and the index at which the next starts. After the last comes the first."""

    options: list[Option]
    next_start: int | None  # None if there is only one page


def page_of(
    options: Sequence[Option], *, start: int | None = None, longest_unpaged: int = OPTIONS
) -> OptionPage:
    """Returns the page that starts at the index `start`, or else the one that holds the chosen option."""
    is_paged = len(options) > longest_unpaged
    size = PAGE_SIZE if is_paged else longest_unpaged
    if start is None or not 0 <= start < len(options):
        start = _chosen_index(options) // size * size
    shown = list(options[start : start + size])
    if not is_paged:
        return OptionPage(shown, next_start=None)
    if start + size < len(options):
        return OptionPage(shown, next_start=start + size)
    return OptionPage(shown, next_start=0)


def item_options(items: Sequence[Item], chosen: str, *, start: int | None) -> list[Option]:
    """Returns one page of a panel's select. Its More… turns the page and leaves the choice as it is."""
    values = values_in(chosen)
    options = [Option(item.label, item.value, item.description, item.value in values) for item in items]
    page = page_of(options, start=start)
    if page.next_start is None:
        return page.options
    more = Option("More…", f"{MORE}{page.next_start}", f"From {items[page.next_start].label}")
    return [*page.options, more]


def page_asked_for(value: str) -> int | None:
    """Returns where the next page starts if the picked value is a select's More…, or else None."""
    if value.startswith(MORE):
        return int(value.removeprefix(MORE))
    return None


def without_page_turn(selection: Selection) -> tuple[Selection, int | None]:
    """Takes More… out of what was picked, and returns where the next page starts, or None if it was not."""
    for value in selection.picked:
        start = page_asked_for(value)
        if start is not None:
            return selection._replace(picked=[other for other in selection.picked if other != value]), start
    return selection, None


def _chosen_index(options: Sequence[Option]) -> int:
    """Returns the index of the chosen option, or of the first if none is chosen."""
    for index, option in enumerate(options):
        if option.chosen:
            return index
    return 0
