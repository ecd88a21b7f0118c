"""Cards for saved rolls."""

from bot.records.log import LogEntry
from bot.records.saved import SavedPage, SavedView
from bot.ui.card import Button, Card
from bot.ui.controls import Control, Undo
from bot.ui.text import bold, clip, dotted, escape

_LONGEST_LINE = 160  # ten of them, escaped and with their names, fit on a card


class TurnSavedPage(Control, word="saved_page"):
    """Shows another page of the saved rolls. The first is page 0."""

    campaign_id: int
    page: int


def change_card(logged: LogEntry, view: SavedView) -> Card:
    """Returns the private card that says that a roll was saved, shared or removed."""
    lines = [escape(_command(view))]
    if view.words_left_out:
        lines.append(
            "Its notes, labels and reason are left out, since not everyone at the table could see that roll."
        )
    if logged.kind != "saved_add":
        verb = "removed"
    elif view.saved.shared:
        verb = "shared"
        lines.append("Everyone here can roll it with `/saved roll`, or on `/play`.")
    else:
        verb = "saved"
        lines.append("You can roll it with `/saved roll`, or on `/play`.")
    buttons = []
    if logged.viewer.gm:
        buttons.append(Undo(logged.id).button("Undo"))
    footer = dotted(logged.campaign, f"#{logged.number}")
    return Card(f"{escape(view.saved.name)} {verb}", lines, footer=footer, buttons=buttons, private=True)


def page_card(page: SavedPage, *, replaces: bool = False) -> Card:
    """Returns one page of the list of saved rolls."""
    lines = [_list_item(view) for view in page.rolls]
    if not lines:
        lines.append("None yet. Make a roll, and `/saved add` keeps it under a name.")
    footer = page.campaign
    if page.pages > 1:
        footer = dotted(footer, f"Page {page.page + 1} of {page.pages}")
    return Card(
        "Saved rolls",
        lines,
        footer=footer,
        buttons=_page_buttons(page),
        private=True,
        replaces=replaces,
        overflow="`/saved roll` offers every name.",
    )


def _list_item(view: SavedView) -> str:
    """Returns a saved roll's name, with its command on a second line."""
    heading = bold(view.saved.name)
    if view.saved.shared:
        heading = dotted(heading, "shared")
    return f"{heading}\n{escape(clip(_command(view), _LONGEST_LINE))}"


def _page_buttons(page: SavedPage) -> list[Button]:
    buttons = []
    if page.page > 0:
        buttons.append(TurnSavedPage(page.campaign_id, page.page - 1).button("Previous"))
    if page.page + 1 < page.pages:
        buttons.append(TurnSavedPage(page.campaign_id, page.page + 1).button("Next"))
    return buttons


def _command(view: SavedView) -> str:
    """Returns the saved roll as the slash command that would make it."""
    repeat = view.saved.repeat
    command, options = repeat.options.as_typed()
    if view.targets:
        option = "targets" if command == "act" else "target"
        options[option] = ", ".join(target or "(gone)" for target in view.targets)
    if repeat.character_id:
        options["character"] = view.character or "(gone)"
    if repeat.note:
        options["note"] = repeat.note
    if repeat.visibility != "public":
        options["visibility"] = repeat.visibility
    typed_options = [f"{name}:{value}" for name, value in options.items()]
    return " ".join([f"/{command}", *typed_options])
