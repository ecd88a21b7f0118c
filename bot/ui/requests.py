"""A request's card, which keeps the tally."""

from collections import Counter
from dataclasses import replace

from bot.records.log import LogEntry
from bot.records.views import Answered, Seat, Tally
from bot.text.numbers import signed
from bot.ui import rolls
from bot.ui.card import Card, pinging
from bot.ui.controls import Control, View
from bot.ui.games import WORDING
from bot.ui.headlines import choice
from bot.ui.live import following
from bot.ui.refusals import refused
from bot.ui.text import dotted, escape, name

_MOST_CARDS = 10  # for one tap; the request's own card lists every result


class RollOwn(Control, word="roll"):
    entry_id: int


class RollForTheRest(Control, word="rest"):
    entry_id: int


class CloseRequest(Control, word="close"):
    entry_id: int


def asked(tally: Tally) -> list[Card]:
    return (
        [difficulty_card(tally.asked), request_card(tally)] if tally.request.hidden else [request_card(tally)]
    )


def answered(result: Answered) -> list[Card]:
    shown = [
        logged
        for place, logged in enumerate(result.rolls)
        if place < _MOST_CARDS
        or (logged.game_roll and (logged.game_roll.undecided or logged.game_roll.offers))
    ]
    skipped = [refused("\n".join(result.skipped))] if result.skipped else []
    return [replace(request_card(result.tally), replaces=True), *map(rolls.public, shown), *skipped]


def difficulty_card(logged: LogEntry) -> Card:
    assert logged.request
    line = WORDING[logged.request.ask.system].request_line(logged.request.ask)
    return Card("For the GM", [line], footer=dotted(logged.campaign, f"#{logged.number}"), private=True)


def request_card(tally: Tally) -> Card:
    logged, request = tally.asked, tally.request.for_players()
    ask = WORDING[request.ask.system].request_line(request.ask)
    note = [f"“{escape(logged.note)}”"] if logged.note else []
    taps = [
        RollOwn(logged.id).button("Roll", "primary"),
        *([rolls.RollWith(logged.id).button("Roll with…")] if request.ask.has_picks else []),
        RollForTheRest(logged.id).button("Roll for the rest"),
        CloseRequest(logged.id).button("Close"),
    ]
    card = Card(
        "Request closed" if tally.closed else "The GM asks for a roll",
        [
            *note,
            dotted(ask, request.hidden and "hidden difficulty"),
            _tally_line(tally.seats),  # first, since a long list of seats is cut short
            "",
            *(_seat_line(seat, tally.closed) for seat in tally.seats),
        ],
        footer=dotted(logged.campaign, f"#{logged.number}"),
        buttons=([] if tally.closed else taps) + ([View(logged.id).button("View")] if request.hidden else []),
        overflow="/log has every result.",
    )
    if tally.pings and not tally.closed:
        card = pinging(card, (seat.who.owner_id for seat in tally.seats if not (seat.rolled or seat.absence)))
    return following(logged, "request", card)


def _seat_line(seat: Seat, closed: bool) -> str:
    if not (seat.rolled and (roll := seat.rolled.game_roll)):
        state = seat.absence or ("did not roll" if closed else "still to roll")
        return f"○ {name(seat.who)}: {state}{_lack(seat, closed)}"
    mark = "✓" if roll.success else "◐" if roll.outcome == "Sacrifice" else "✘"
    return f"{mark} {name(seat.who)}: {dotted(rolls.verdict(roll), choice(seat.rolled))}"


def _tally_line(seats: list[Seat]) -> str:
    outcomes = Counter(
        f"{roll.outcome} ({way})" if (way := choice(seat.rolled)) else roll.outcome
        for seat in seats
        if seat.rolled and (roll := seat.rolled.game_roll)
    )
    due = sum(bool(seat.rolled or not seat.absence) for seat in seats)
    return dotted(
        f"**{outcomes.total()} of {due} rolled**", *(f"{n} {what}" for what, n in outcomes.most_common())
    )


def _lack(seat: Seat, closed: bool) -> str:
    if closed or not seat.lack:
        return ""
    skill, penalty = escape(seat.lack.name), seat.lack.penalty
    return f", unskilled in {skill} ({signed(penalty)})" if penalty else f", without {skill}"
