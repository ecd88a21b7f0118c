"""The log, as pages and as rows for a spreadsheet."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import accumulate

from bot.records.changes import PartyChange
from bot.records.exchanges import ExchangeView
from bot.records.log import FOLLOW_UPS, CharacterRef, LogEntry
from bot.records.views import LogPage
from bot.ui import changes, exchanges, rolls
from bot.ui.card import Button, Card
from bot.ui.controls import Apply, Control, Reveal, View
from bot.ui.headlines import headline
from bot.ui.sizes import BUTTONS, DESCRIPTION
from bot.ui.text import clip, dotted, escape, length, unformatted

COLUMNS = ("Entry", "Time", "Turn", "By", "Kind", "Visibility", "Character", "What happened", "Undone")
_BAR = re.compile("[▰▱]+ ?")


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
        _entries(page) or ["Nothing has happened yet."],
        footer=dotted(page.campaign, f"page {page.page + 1}"),
        buttons=turning + buttons(page.entries, BUTTONS - len(turning)),
        private=True,
        replaces=replaces,
    )


def entry_line(logged: LogEntry) -> str:
    text = headline(logged)
    return f"**#{logged.number}** " + (
        f"~~{text}~~ undone in #{logged.undone_by}" if logged.undone_by else text
    )


def buttons(entries: Sequence[LogEntry], room: int) -> list[Button]:
    """Returns View and Reveal for each concealed roll that the viewer may see, and Apply while there is room.

    View opens a card that has Apply too.
    """
    concealed = [logged for logged in entries if logged.kind == "roll" and logged.concealed and logged.roll]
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
    rolled = logged.roll and logged.kind not in FOLLOW_UPS
    told = rolls.roll_card(logged).lines if rolled else changes.by_character(logged.changes)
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


def _entries(page: LogPage) -> list[str]:
    """In full if they fit one card. Else the longest accounts give way, and say so."""
    frames = [(entry_line(entry), _small_print(entry)) for entry in page.entries]
    accounts = [_account(entry, page.who) for entry in page.entries]
    room = DESCRIPTION - sum(length(f"{head}\n · {foot}\n") for head, foot in frames)
    told = {}
    for done, place in enumerate(sorted(range(len(accounts)), key=lambda at: length("".join(accounts[at])))):
        told[place] = _within(accounts[place], room // (len(accounts) - done))
        room -= length(told[place])
    return [f"{head}\n{dotted(told[place], foot)}" for place, (head, foot) in enumerate(frames)]


def _account(logged: LogEntry, about: CharacterRef | None) -> list[str]:
    """Its note, then what it changed: a piece for each character, in the words of its card."""
    pieces = [escape(f"“{logged.note}”")] if logged.note else []
    if logged.exchange and isinstance(view := logged.game_roll, ExchangeView):
        pieces.append(exchanges.summary(view, escape(logged.target.name) if logged.target else "someone"))
    for who, change in logged.changes:
        named = who if who not in (None, about or logged.who) else None
        if who is None:
            in_headline = logged.kind in ("turn", "combat", "fight_start", "fight_end")
        else:
            made_or_removed = not (change.before and change.after)
            in_headline = not named and made_or_removed and not isinstance(change, PartyChange)
        if not in_headline and (lines := changes.lines(change, chains=False)):
            said = dotted(*(_BAR.sub("", line) for line in lines))
            pieces.append(f"{escape(named.name)}: {said}" if named else said)
    return pieces


def _within(pieces: list[str], room: int) -> str:
    if length(whole := "\n".join(pieces)) <= room:
        return whole
    rest = "\nand {} more: `/log character` has each"
    ends = accumulate(length(piece) + 1 for piece in pieces)
    if kept := sum(end + len(rest) + 2 <= room for end in ends):
        return "\n".join(pieces[:kept]) + rest.format(len(pieces) - kept)
    return escape(clip(unformatted(whole), max(1, room // 2)))  # escaping can double its length


def _small_print(logged: LogEntry) -> str:
    hidden = "GM only" if logged.gm_only else logged.concealed and logged.roll and logged.visibility
    waits = logged.waiting and not logged.undone_by and "waits for Reveal or Apply"
    return dotted(hidden, waits, f"*by {escape(logged.actor_name or 'someone')}*", f"<t:{logged.at}:R>")
