"""The private card of "Roll with…": a select for each thing to choose, and Roll."""

from dataclasses import replace

from bot.records.fights import Pick, Picking
from bot.text.numbers import percent
from bot.ui.card import Card, Option
from bot.ui.controls import Control
from bot.ui.panel import paging
from bot.ui.text import dotted, name


class ChoosePick(Control, word="pick"):
    """Changes one select of "Roll with…", or rolls with what the selects hold."""

    entry_id: int
    sheet_id: int
    revision: int
    chosen: str  # the index that is chosen in each select, split by points
    menu: int = 0  # which select this is, counted from 1; the Roll button has 0

    @property
    def places(self) -> list[int]:
        """Returns the index that is chosen in each select."""
        return [int(index) for index in self.chosen.split(".")]


def picking_card(picking: Picking, *, replaces: bool = False) -> Card:
    """Returns the card with its selects as they are chosen, and the chance that those choices give."""
    chosen = ".".join(str(pick.chosen) for pick in picking.picks)
    roll = ChoosePick(picking.entry_id, picking.who.id, picking.revision, chosen)
    selects = []
    for number, pick in enumerate(picking.picks, 1):
        selects.append(replace(roll, menu=number).select(pick.name, _options(pick)))
    return Card(
        "Roll with…",
        [dotted(name(picking.who), _outlook(picking))],
        rows=selects,
        buttons=[roll.button("Roll", "primary")],
        private=True,
        replaces=replaces,
    )


def _outlook(picking: Picking) -> str:
    """Gives the chance of the roll as it is chosen, unless that is hidden, or says that it can't be made."""
    pick = picking.picks[0]  # any would do: each has the chance of the same roll at its chosen option
    if pick.chosen not in pick.chances:
        return "These can't be rolled together. Choose again."
    chance = pick.chances[pick.chosen]
    if chance is None:
        return ""
    return f"Chance {percent(chance)} of 2+ Effort"


def _options(pick: Pick) -> list[Option]:
    """Returns the page that holds the chosen option. The others are those that can be rolled."""
    options = [_option(pick, index) for index in sorted({*pick.chances, pick.chosen})]
    page = paging.page_of(options, longest_unpaged=paging.PAGE_SIZE)
    if page.next_start is None:
        return page.options
    # This card has no page to remember, so More… turns it by choosing the first option of the next.
    return [*page.options, Option("More…", options[page.next_start].value)]


def _option(pick: Pick, index: int) -> Option:
    label = pick.labels[index]
    chance = pick.chances.get(index)
    if chance is not None:
        label = dotted(label, percent(chance))
    return Option(label, str(index), chosen=index == pick.chosen)
