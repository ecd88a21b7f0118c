"""Words what the previews of pasted text and of files share: the marks, and the two selects."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.guesses import Changing, Part
from bot.records.panel import Item
from bot.ui.card import Select
from bot.ui.controls import Control
from bot.ui.panel.paging import item_options
from bot.ui.text import bold, escape

GUESS = "🔸"
PROBLEM = "⛔"


class Pages(NamedTuple):
    """Says where the page of each select starts. None is for the page that holds what is chosen."""

    parts: int | None = None
    choices: int | None = None


FIRST_PAGES = Pages()


def line(part: Part) -> str:
    """Returns a part's line, with its mark and the reason if it is a guess or has a problem."""
    if part.problem:
        return f"{PROBLEM} {bold(part.label)} · {escape(part.problem)}"
    if part.guess:
        return f"{GUESS} {bold(part.label)} · {escape(part.guess)}"
    return escape(part.label)


def legend(parts: Sequence[Part], button: str) -> list[str]:
    """Returns the lines that explain the marks in use. `button` is the one that ends the preview."""
    lines = []
    if any(part.problem for part in parts):
        lines.append(f"*Change or leave out each {PROBLEM}, and {button} will appear.*")
    if any(part.guess for part in parts):
        lines.append(f"*Each {GUESS} is a guess. To change one, pick it below.*")
    return lines


def part_select(
    control: Control, placeholder: str, parts: Sequence[Part], changing: Changing | None, pages: Pages
) -> Select:
    """Returns the select of which part to change. Those with a problem come first, and then the guesses."""
    ordered = sorted(parts, key=lambda part: (not part.problem, not part.guess))
    items = [
        Item(value=part.key, label=_marked(part), description=part.problem or part.guess) for part in ordered
    ]
    chosen = ""
    if changing:
        chosen = changing.key
    return control.select(placeholder, item_options(items, chosen, start=pages.parts))


def choice_select(control: Control, changing: Changing, pages: Pages) -> Select:
    """Returns the select of what the picked part is."""
    return control.select("What is it?", item_options(changing.choices, changing.chosen, start=pages.choices))


def _marked(part: Part) -> str:
    if part.problem:
        return f"{PROBLEM} {part.label}"
    if part.guess:
        return f"{GUESS} {part.label}"
    return part.label
