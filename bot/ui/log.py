"""The log, as pages and as rows for a spreadsheet."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.records.actions import ActionView
from bot.records.changes import Change, PartyChange
from bot.records.log import FOLLOW_UPS, CharacterRef, LogEntry
from bot.records.views import LogPage
from bot.ui import actions, changes, rolls
from bot.ui.card import Button, Card
from bot.ui.controls import Apply, Control, Reveal, View
from bot.ui.headlines import headline
from bot.ui.sizes import BUTTONS, DESCRIPTION
from bot.ui.text import clip, dotted, escape, length, unformatted

COLUMNS = ("Entry", "Time", "Turn", "By", "Kind", "Visibility", "Character", "What happened", "Undone")
_LONGEST_ROW = 1_000  # letters of what happened, for each target
_BAR = re.compile("[▰▱]+ ?")


class TurnPage(Control, word="log"):
    """Shows another page of the log, whose pages count down from the entry `top`."""

    campaign_id: int
    sheet_id: int  # 0 for the log of the whole campaign
    top: int
    page: int


def page_card(page: LogPage, *, replaces: bool = False) -> Card:
    """Returns one page of the log, with buttons for its neighbours and for its concealed rolls."""
    title = "Log"
    if page.who:
        title = dotted(title, escape(page.who.name))
    paging = _paging_buttons(page)
    return Card(
        title,
        _entry_blocks(page) or ["Nothing has happened yet."],
        footer=dotted(page.campaign, f"page {page.page + 1}"),
        buttons=paging + buttons(page.entries, BUTTONS - len(paging)),
        private=True,
        replaces=replaces,
    )


def _paging_buttons(page: LogPage) -> list[Button]:
    sheet_id = page.who.id if page.who else 0
    paging = []
    if page.page > 0:
        paging.append(TurnPage(page.campaign_id, sheet_id, page.top, page.page - 1).button("Newer"))
    if page.more:
        paging.append(TurnPage(page.campaign_id, sheet_id, page.top, page.page + 1).button("Older"))
    return paging


def entry_line(logged: LogEntry) -> str:
    """Returns an entry's number and headline, struck out if it was undone."""
    if logged.undone_by:
        return f"**#{logged.number}** ~~{headline(logged)}~~ undone in #{logged.undone_by}"
    return f"**#{logged.number}** {headline(logged)}"


def buttons(entries: Sequence[LogEntry], room: int) -> list[Button]:
    """Returns View and Reveal for each concealed roll that the viewer may see, and Apply while there is room.

    View opens a card that has Apply too.
    """
    concealed = [
        logged for logged in entries if logged.kind == "roll" and logged.is_concealed and logged.roll
    ]
    spare = room - 2 * len(concealed)
    found = []
    for logged in concealed:
        found.append(View(logged.id).button(f"View #{logged.number}"))
        if logged.undone_by:
            continue
        if spare > 0 and rolls.may_apply(logged):
            found.append(Apply(logged.id).button(f"Apply #{logged.number}"))
            spare -= 1
        found.append(Reveal(logged.id).button(f"Reveal #{logged.number}"))
    return found


def row(logged: LogEntry) -> tuple[str | int, ...]:
    """Returns an entry as a spreadsheet's row, in the order of `COLUMNS`."""
    visibility: str = logged.visibility
    if logged.gm_only:
        visibility = "GM only"
    character = ""
    if logged.who:
        character = logged.who.name
    return (
        logged.number,
        datetime.fromtimestamp(logged.at, UTC).isoformat(),
        logged.turn,
        logged.actor_name or "",
        logged.kind,
        visibility,
        character,
        _what_happened(logged),
        logged.undone_by or "",
    )


def _what_happened(logged: LogEntry) -> str:
    """Returns the words of an entry's card as one plain line."""
    lines = [headline(logged)]
    if logged.roll and logged.kind not in FOLLOW_UPS:
        lines += rolls.roll_card(logged).lines
    else:
        lines += changes.by_character(logged.changes)
    text = unformatted("; ".join(lines)).replace("\n", "; ")
    return clip(text, _LONGEST_ROW * max(1, len(logged.targets)))


def _entry_blocks(page: LogPage) -> list[str]:
    """Returns a block for each entry: its headline, its details as far as they fit, and its small print."""
    headings = [entry_line(logged) for logged in page.entries]
    small_prints = [_small_print(logged) for logged in page.entries]
    room = DESCRIPTION
    for heading, small_print in zip(headings, small_prints, strict=True):
        room -= length(f"{heading}\n · {small_print}\n")
    details = _share_room([_details(logged, page.who) for logged in page.entries], room)
    return [
        f"{heading}\n{dotted(detail, small_print)}"
        for heading, detail, small_print in zip(headings, details, small_prints, strict=True)
    ]


def _share_room(details: list[list[str]], room: int) -> list[str]:
    """Joins each entry's details, so that all fit the room. The longest give way, and say so."""
    sizes = [length("".join(pieces)) for pieces in details]
    shortest_first = sorted(range(len(details)), key=lambda place: sizes[place])
    fitted = [""] * len(details)
    entries_left = len(details)
    for place in shortest_first:
        fitted[place] = _fit(details[place], room // entries_left)
        room -= length(fitted[place])
        entries_left -= 1
    return fitted


def _details(logged: LogEntry, about: CharacterRef | None) -> list[str]:
    """Returns an entry's note, then a piece for each thing that it changed, in the words of its card.

    `about` is the character whose log this is. Its changes need no name, nor in the campaign's log do
    those of the entry's own character.
    """
    pieces = []
    if logged.note:
        pieces.append(escape(f"“{logged.note}”"))
    view = logged.game_roll
    if logged.is_action and isinstance(view, ActionView):
        summary = actions.summary(logged, view)
        if summary:
            pieces.append(summary)
    subject = about or logged.who
    others = [changed for changed in logged.changes if not _is_in_headline(logged, *changed, subject)]
    for (who, _), described in changes.each_described(others, chains=False):
        lines = [_BAR.sub("", line) for line in described]
        if who is None or who == subject:
            pieces.append(dotted(*lines))
        else:
            pieces.append(f"{escape(who.name)}: {dotted(*lines)}")
    return pieces


def _is_in_headline(
    logged: LogEntry, who: CharacterRef | None, change: Change, subject: CharacterRef | None
) -> bool:
    """Says whether the headline already tells of the change: time passing, or the subject made or removed."""
    if who is None:
        return logged.kind in ("turn", "combat", "fight_start", "fight_end")
    is_made_or_removed = not (change.before and change.after)
    return who == subject and is_made_or_removed and not isinstance(change, PartyChange)


def _fit(pieces: list[str], room: int) -> str:
    """Joins as many whole pieces as fit the room, or clips the text if not even the first does."""
    whole = "\n".join(pieces)
    if length(whole) <= room:
        return whole
    more = "\nand {} more: `/log character` has each"
    room_for_pieces = room - len(more) - 2
    kept = []
    for piece in pieces:
        room_for_pieces -= length(piece) + 1
        if room_for_pieces < 0:
            break
        kept.append(piece)
    if kept:
        return "\n".join(kept) + more.format(len(pieces) - len(kept))
    return escape(clip(unformatted(whole), max(1, room // 2)))  # escaping can double its length


def _small_print(logged: LogEntry) -> str:
    """Returns who may see an entry, whether it waits, who made it and when."""
    parts = []
    if logged.gm_only:
        parts.append("GM only")
    elif logged.is_concealed and logged.roll:
        parts.append(logged.visibility)
    if logged.waiting and not logged.undone_by:
        parts.append("waits for Reveal or Apply")
    parts.append(f"*by {escape(logged.actor_name or 'someone')}*")
    parts.append(f"<t:{logged.at}:R>")
    return dotted(*parts)
