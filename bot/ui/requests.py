"""A request's card, which keeps the tally."""

from collections import Counter
from dataclasses import replace

from bot.records.effort import EffortRoll
from bot.records.log import LogEntry, Request, SystemRoll
from bot.records.views import Answered, Seat, Tally
from bot.ui import rolls
from bot.ui.card import Button, Card
from bot.ui.refusals import refused
from bot.ui.systems import WORDING
from bot.ui.text import dotted, escape, name

_MOST_CARDS = 10  # for one tap; the request's own card lists every result


def asked(tally: Tally) -> list[Card]:
    return (
        [difficulty_card(tally.asked), request_card(tally)] if tally.request.hidden else [request_card(tally)]
    )


def answered(result: Answered) -> list[Card]:
    shown = [
        logged
        for place, logged in enumerate(result.rolls)
        if place < _MOST_CARDS or (isinstance(logged.roll, EffortRoll) and logged.roll.undecided)
    ]
    skipped = [refused("\n".join(result.skipped))] if result.skipped else []
    return [replace(request_card(result.tally), replaces=True), *map(rolls.public, shown), *skipped]


def difficulty_card(logged: LogEntry) -> Card:
    assert isinstance(logged.detail, Request)
    ask = logged.detail.ask
    line = WORDING[ask.system].ask_line(ask, logged.shows_numbers)
    return Card("For the GM", [line], footer=dotted(logged.campaign, f"#{logged.number}"), private=True)


def request_card(tally: Tally) -> Card:
    logged, request = tally.asked, tally.request
    ask = WORDING[request.ask.system].ask_line(request.ask, not request.hidden)
    note = [f"“{escape(logged.note)}”"] if logged.note else []
    ids = (logged.id,)
    taps = [
        Button("Roll", "roll", ids, "primary"),
        Button("Roll for the rest", "rest", ids),
        Button("Close", "close", ids),
    ]
    return Card(
        "Request closed" if tally.closed else "The GM asks for a roll",
        [
            *note,
            dotted(ask, request.hidden and "hidden difficulty"),
            _tally_line(tally.seats),  # above the seats, which a crowd cuts short
            "",
            *(_seat_line(seat, tally.closed) for seat in tally.seats),
        ],
        footer=dotted(logged.campaign, f"#{logged.number}"),
        buttons=([] if tally.closed else taps) + ([Button("View", "view", ids)] if request.hidden else []),
        overflow="/log has every result.",
    )


def _seat_line(seat: Seat, closed: bool) -> str:
    roll = seat.rolled.roll if seat.rolled else None
    if not isinstance(roll, SystemRoll):
        return f"○ {name(seat.who)}: {seat.absence or ('did not roll' if closed else 'still to roll')}"
    mark = "✓" if roll.success else "◐" if isinstance(roll, EffortRoll) and roll.result.effort else "✘"
    return f"{mark} {name(seat.who)}: {rolls.verdict(roll)}"


def _tally_line(seats: list[Seat]) -> str:
    verdicts = [rolls.verdict(seat.rolled.roll) for seat in seats if seat.rolled and seat.rolled.roll]
    outcomes = Counter(verdict.partition(" ")[0] for verdict in verdicts)
    due = sum(bool(seat.rolled or not seat.absence) for seat in seats)
    return dotted(
        f"**{len(verdicts)} of {due} rolled**", *(f"{n} {what}" for what, n in outcomes.most_common())
    )
