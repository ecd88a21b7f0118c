"""Cards for saved rolls."""

from bot.records.log import LogEntry
from bot.records.saved import SavedPage, SavedView
from bot.ui.card import Card
from bot.ui.controls import Control, Undo
from bot.ui.text import bold, clip, dotted, escape

_LONGEST_LINE = 160  # ten of them, escaped and with their names, fit on a card


class TurnSavedPage(Control, word="saved_page"):
    campaign_id: int
    page: int


def changed(logged: LogEntry, view: SavedView) -> Card:
    saved, added = view.saved, logged.kind == "saved_add"
    whose = "Everyone here can" if saved.shared else "You can"
    lines = [escape(_command(view))]
    if view.words_left_out:
        lines.append(
            "Its notes, labels and reason are left out, since not everyone at the table could see that roll."
        )
    if added:
        lines.append(f"{whose} roll it with `/saved roll`, or on `/play`.")
    return Card(
        f"{escape(saved.name)} {('shared' if saved.shared else 'saved') if added else 'removed'}",
        lines,
        footer=dotted(logged.campaign, f"#{logged.number}"),
        buttons=[Undo(logged.id).button("Undo")] if logged.viewer.gm else [],
        private=True,
    )


def page_card(page: SavedPage, *, replaces: bool = False) -> Card:
    lines = [
        f"{dotted(bold(view.saved.name), view.saved.shared and 'shared')}\n"
        + escape(clip(_command(view), _LONGEST_LINE))
        for view in page.rolls
    ]
    turns = {"Previous": page.page - 1, "Next": page.page + 1}
    return Card(
        "Saved rolls",
        lines or ["None yet. Make a roll, and `/saved add` keeps it under a name."],
        footer=dotted(page.campaign, page.pages > 1 and f"Page {page.page + 1} of {page.pages}"),
        buttons=[
            TurnSavedPage(page.campaign_id, to).button(label)
            for label, to in turns.items()
            if 0 <= to < page.pages
        ],
        private=True,
        replaces=replaces,
        overflow="`/saved roll` offers every name.",
    )


def _command(view: SavedView) -> str:
    """As it would be typed."""
    repeat = view.saved.repeat
    more = {
        "target": repeat.target_id and (view.target or "(gone)"),
        "character": repeat.character_id and (view.character or "(gone)"),
        "note": repeat.note,
        "visibility": repeat.visibility != "public" and repeat.visibility,
    }
    options = repeat.options.given() | {name: value for name, value in more.items() if value}
    return " ".join([f"/{repeat.options.command}", *(f"{name}:{value}" for name, value in options.items())])
