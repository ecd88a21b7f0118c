"""The log, as pages and as rows for a spreadsheet."""

from datetime import UTC, datetime

from bot.records.changes import ConditionChange
from bot.records.log import CharacterRef, LogEntry
from bot.records.views import LogPage
from bot.ui import changes, reserves, rolls
from bot.ui.card import Button, Card
from bot.ui.controls import Control, Reveal, View
from bot.ui.headlines import headline
from bot.ui.text import clip, dotted, escape, unformatted

COLUMNS = ("Entry", "Time", "Turn", "By", "Kind", "Visibility", "Character", "What happened", "Undone")


class TurnPage(Control, word="log"):
    campaign_id: int
    sheet_id: int
    top: int
    page: int


def page_card(page: LogPage, *, replaces: bool = False) -> Card:
    def turn_to(label: str, number: int) -> Button:
        return TurnPage(page.campaign_id, page.who.id if page.who else 0, page.top, number).button(label)

    turning = [turn_to("Newer", page.page - 1)] if page.page else []
    turning += [turn_to("Older", page.page + 1)] if page.more else []
    return Card(
        dotted("Log", page.who and escape(page.who.name)),
        [f"{entry_line(entry)}\n{_small_print(entry, page.who)}" for entry in page.entries]
        or ["Nothing has happened yet."],
        footer=dotted(page.campaign, f"page {page.page + 1}"),
        buttons=turning + [button for entry in page.entries for button in buttons(entry)],
        private=True,
        replaces=replaces,
    )


def entry_line(logged: LogEntry) -> str:
    text = headline(logged)
    return f"**#{logged.number}** " + (
        f"~~{text}~~ undone in #{logged.undone_by}" if logged.undone_by else text
    )


def buttons(logged: LogEntry) -> list[Button]:
    """View and Reveal, for a secret or blind roll that the viewer may see."""
    if not (logged.concealed and logged.roll):
        return []
    view = View(logged.id).button(f"View #{logged.number}")
    return [view] if logged.undone_by else [view, Reveal(logged.id).button(f"Reveal #{logged.number}")]


def row(logged: LogEntry) -> tuple[str | int, ...]:
    told = rolls.roll_card(logged).lines if logged.roll else changes.by_character(logged.changes)
    return (
        logged.number,
        datetime.fromtimestamp(logged.at, UTC).isoformat(),
        logged.turn,
        logged.actor_name or "",
        logged.kind,
        "GM only" if logged.gm_only else logged.visibility,
        logged.who.name if logged.who else "",
        clip(unformatted("; ".join([headline(logged), *told])).replace("\n", "; "), 1_000),
        logged.undone_by or "",
    )


def _small_print(logged: LogEntry, about: CharacterRef | None) -> str:
    gist = [
        ("" if logged.who or about else f"{who.name}: ") + unformatted(reserves.line(after))
        for who, change in logged.changes
        if who and about in (None, who) and isinstance(change, ConditionChange)
        for _, after in change.reserves
    ]
    if logged.kind in ("tag", "effect", "edit", "rename", "rules"):
        gist = [
            unformatted(line).replace("`", "")
            for _, change in logged.changes
            for line in changes.lines(change)
        ]
    said = dotted(logged.note and f"“{logged.note}”", *gist)
    hidden = "GM only" if logged.gm_only else logged.concealed and logged.roll and logged.visibility
    by = f"*by {escape(logged.actor_name or 'someone')}*"
    return dotted(escape(clip(said, 100)), hidden, by, f"<t:{logged.at}:R>")
