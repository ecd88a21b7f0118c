"""The private card of Roll with…: a select for each thing to choose, and Roll."""

from bot.records.fights import Pick, Picking
from bot.text.numbers import percent
from bot.ui.card import Card, Option
from bot.ui.controls import Control
from bot.ui.text import dotted, name

_PAGE = 24  # and one more that leads to the next page


class Picked(Control, word="pick"):
    """With `menu` 0 it is the Roll button. `chosen` is each select's place, split by points."""

    entry_id: int
    sheet_id: int
    revision: int
    chosen: str
    menu: int = 0

    @property
    def places(self) -> list[int]:
        return [int(place) for place in self.chosen.split(".")]


def picking_card(picking: Picking, *, replaces: bool = False) -> Card:
    def control(menu: int) -> Picked:
        chosen = ".".join(str(pick.chosen) for pick in picking.picks)
        return Picked(picking.entry_id, picking.who.id, picking.revision, chosen, menu)

    first = picking.picks[0]
    if first.chosen not in first.chances:
        outlook = "These can't be rolled together. Choose again."
    else:
        chance = first.chances[first.chosen]
        outlook = "" if chance is None else f"Chance {percent(chance)} of 2+ Effort"
    return Card(
        "Roll with…",
        [dotted(name(picking.who), outlook)],
        rows=[control(at).select(pick.name, _options(pick)) for at, pick in enumerate(picking.picks, 1)],
        buttons=[control(0).button("Roll", "primary")],
        private=True,
        replaces=replaces,
    )


def _options(pick: Pick) -> list[Option]:
    places = sorted({*pick.chances, pick.chosen})
    start = places.index(pick.chosen) // _PAGE * _PAGE
    options = [
        Option(
            dotted(pick.labels[place], (chance := pick.chances.get(place)) is not None and percent(chance)),
            str(place),
            chosen=place == pick.chosen,
        )
        for place in places[start : start + _PAGE]
    ]
    if len(places) > _PAGE:
        options.append(
            Option("More…", str(places[start + _PAGE] if start + _PAGE < len(places) else places[0]))
        )
    return options
