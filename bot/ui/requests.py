"""A request's card, which keeps the tally."""

from collections import Counter
from dataclasses import replace

from bot.records.log import LogEntry
from bot.records.rolls import Lack, RollView
from bot.records.views import Answered, Seat, Tally
from bot.text.numbers import signed
from bot.ui import rolls
from bot.ui.card import Button, Card, pinging
from bot.ui.controls import Control, View
from bot.ui.games import WORDING
from bot.ui.live import following
from bot.ui.refusals import refused
from bot.ui.roll_remarks import note_lines
from bot.ui.sacrifices import choice_text
from bot.ui.text import brief, dotted, escape, name

_MOST_CARDS = 10  # for one tap; the request's own card lists every result
_LONGEST_TASK = 80  # letters, in the line of text above the card


class RollOwn(Control, word="roll"):
    """Answers a request with the character of whoever taps."""

    entry_id: int


class RollForTheRest(Control, word="rest"):
    """Answers a request for everyone who has not yet rolled."""

    entry_id: int


class CloseRequest(Control, word="close"):
    """Closes a request, so that nobody else can answer it."""

    entry_id: int


def asked_cards(tally: Tally) -> list[Card]:
    """Returns the cards of a new request. A hidden difficulty comes first, on a private card."""
    if tally.request.hidden:
        return [difficulty_card(tally.asked), request_card(tally)]
    return [request_card(tally)]


def answered_cards(result: Answered) -> list[Card]:
    """Returns the request's card brought up to date, the new rolls' cards, and why anyone was skipped."""
    cards = [replace(request_card(result.tally), replaces=True)]
    for index, logged in enumerate(result.rolls):
        if index < _MOST_CARDS or _needs_its_buttons(logged):
            cards.append(rolls.public_card(logged))
    if result.skipped:
        cards.append(refused("\n".join(result.skipped)))
    return cards


def difficulty_card(logged: LogEntry) -> Card:
    """Returns the private card that shows a GM the whole request, with its difficulty."""
    assert logged.request
    ask = logged.request.ask
    line = WORDING[ask.system].request_line(ask)
    content = f"For the GM: {brief(line, 2 * _LONGEST_TASK)}"
    return Card("For the GM", [line], footer=_footer(logged), content=content, private=True)


def request_card(tally: Tally) -> Card:
    """Returns the table's card of a request: what is asked, and how each character has done."""
    logged = tally.asked
    title = "The GM asks for a roll"
    if tally.closed:
        title = "Request closed"
    # The count comes before the characters, since a long list of them is cut short.
    lines = [*note_lines(logged.note), _task_line(tally), _count_line(tally.seats), ""]
    lines += [_seat_line(seat, is_closed=tally.closed) for seat in tally.seats]
    card = Card(
        title,
        lines,
        footer=_footer(logged),
        content=_summary_line(tally),
        buttons=_buttons(tally),
        overflow="/log has every result.",
    )
    if tally.pings and not tally.closed:
        awaited = [seat.who.owner_id for seat in tally.seats if not seat.rolled and not seat.absence]
        card = pinging(card, awaited)
    return following(logged, "request", card)


def _needs_its_buttons(logged: LogEntry) -> bool:
    """Says whether the roll has a choice or an offer open, which only its own card can take."""
    view = logged.game_roll
    return view is not None and (view.undecided or bool(view.offers))


def _footer(logged: LogEntry) -> str:
    return dotted(logged.campaign, f"#{logged.number}")


def _summary_line(tally: Tally) -> str:
    """Says in one line what is asked and how many have rolled."""
    ask = tally.request.for_players().ask
    task = brief(WORDING[ask.system].request_line(ask), _LONGEST_TASK)
    if tally.closed:
        return dotted(f"Closed: {task}", _count_text(tally.seats))
    return dotted(f"The GM asks: {task}", _count_text(tally.seats))


def _task_line(tally: Tally) -> str:
    """Says what is asked, as the players may see it."""
    request = tally.request.for_players()
    line = WORDING[request.ask.system].request_line(request.ask)
    if request.hidden:
        return dotted(line, "hidden difficulty")
    return line


def _buttons(tally: Tally) -> list[Button]:
    entry_id = tally.asked.id
    request = tally.request.for_players()
    buttons = []
    if not tally.closed:
        buttons.append(RollOwn(entry_id).button("Roll", "primary"))
        if request.ask.has_picks:
            buttons.append(rolls.RollWith(entry_id).button("Roll with…"))
        buttons.append(RollForTheRest(entry_id).button("Roll for the rest"))
        buttons.append(CloseRequest(entry_id).button("Close"))
    if request.hidden:
        buttons.append(View(entry_id).button("View"))
    return buttons


def _count_line(seats: list[Seat]) -> str:
    """Says how many have rolled, and how many had each outcome."""
    outcomes: Counter[str] = Counter()
    for seat in seats:
        outcome = _outcome(seat)
        if outcome:
            outcomes[outcome] += 1
    counts = [f"{count} {outcome}" for outcome, count in outcomes.most_common()]
    return dotted(f"**{_count_text(seats)}**", *counts)


def _count_text(seats: list[Seat]) -> str:
    """Says how many have rolled, of those who are expected to."""
    rolled = [seat for seat in seats if _outcome(seat)]
    expected = [seat for seat in seats if seat.rolled or not seat.absence]
    return f"{len(rolled)} of {len(expected)} rolled"


def _outcome(seat: Seat) -> str | None:
    """Returns a character's outcome, with the way that a Sacrifice went, or None if it has not rolled."""
    if not seat.rolled:
        return None
    view = seat.rolled.game_roll
    if not view:
        return None
    choice = choice_text(seat.rolled)
    if choice:
        return f"{view.outcome} ({choice})"
    return view.outcome


def _seat_line(seat: Seat, *, is_closed: bool) -> str:
    """Returns one character's line: its result, or why it has none."""
    if seat.rolled:
        view = seat.rolled.game_roll
        if view:
            return f"{_mark(view)} {name(seat.who)}: {dotted(rolls.verdict(view), choice_text(seat.rolled))}"
    if is_closed:
        return f"○ {name(seat.who)}: {seat.absence or 'did not roll'}"
    line = f"○ {name(seat.who)}: {seat.absence or 'still to roll'}"
    if seat.lack:
        line += f", {_lack_text(seat.lack)}"
    return line


def _mark(view: RollView) -> str:
    if view.success:
        return "✓"
    if view.outcome == "Sacrifice":
        return "◐"
    return "✘"


def _lack_text(lack: Lack) -> str:
    """Names the skill that a character would roll without, and any penalty for that."""
    if lack.penalty:
        return f"unskilled in {escape(lack.name)} ({signed(lack.penalty)})"
    return f"without {escape(lack.name)}"
