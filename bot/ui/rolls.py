"""A roll's card, and who is shown which."""

from dataclasses import replace

from bot.errors import Refusal
from bot.records.effort import Choice, EffortRoll
from bot.records.log import EVERYONE, LogEntry, Roll, SystemRoll
from bot.records.rolls import SumRoll
from bot.rules import sums
from bot.text.names import listed
from bot.text.numbers import percent, unsigned
from bot.ui import effort
from bot.ui.card import NEUTRAL, Button, Card
from bot.ui.systems import WORDING
from bot.ui.text import dotted, escape, name


def rolled(logged: LogEntry) -> list[Card]:
    """Anyone can inspect the options behind a public reply, so a secret is answered in private first."""
    if logged.campaign is None:
        return [replace(roll_card(logged), private=logged.visibility != "public")]
    if logged.gm_only:
        return [viewed(logged)]
    if logged.concealed:
        return [viewed(logged) if logged.roll else _rolled_blind(logged), _stub(logged)]
    return (
        [viewed(logged), public(logged)] if logged.has_gm_numbers and logged.viewer.gm else [public(logged)]
    )


def public(logged: LogEntry) -> Card:
    card = roll_card(logged.seen_by(EVERYONE))
    view = [Button("View", "view", (logged.id,))] if logged.has_gm_numbers else []
    return replace(card, buttons=[*card.buttons, *view, *_undo(logged)])


def viewed(logged: LogEntry) -> Card:
    card = replace(roll_card(logged), private=True)
    if not logged.concealed:
        return replace(card, buttons=())  # they are on the table's card
    reveal = [] if logged.undone_by else [Button("Reveal", "reveal", (logged.id,))]
    return replace(card, buttons=[*card.buttons, *reveal, *(_undo(logged) if logged.viewer.gm else ())])


def decided(logged: LogEntry, *, in_private: bool) -> Card:
    return replace(viewed(logged) if in_private else public(logged), replaces=True)


def decided_here(card: Card, choice: Choice) -> Card:
    """Outside a server nothing is stored, so the card itself is the record."""
    if effort.UNDECIDED not in card.lines:
        raise Refusal("That Sacrifice is already decided.")
    lines = [effort.DECIDED[choice] if line == effort.UNDECIDED else line for line in card.lines]
    return replace(card, lines=lines, replaces=True)


def verdict(roll: Roll) -> str:
    return (
        f"Total {unsigned(roll.result.total)}"
        if isinstance(roll, SumRoll)
        else WORDING[roll.type].verdict(roll)
    )


def subject(roll: Roll) -> str:
    return (
        sums.as_text(roll.result.terms)
        if isinstance(roll, SumRoll)
        else WORDING[roll.type].subject(roll.plan)
    )


def roll_card(logged: LogEntry) -> Card:
    roll, roller = logged.roll, name(logged.who, logged.actor_name)
    assert roll
    if isinstance(roll, SumRoll):
        colour, lines = NEUTRAL, [f"{roller}: {subject(roll)}", _sum_line(roll.result)]
    else:
        wording, target = WORDING[roll.type], logged.target and name(logged.target)
        colour, lines = (
            wording.colour(roll),
            wording.plan_lines(roll.plan, roller, target, logged.shows_numbers),
        )
        lines += wording.result_lines(roll, logged.shows_numbers)
    note = [f"“{escape(logged.note)}”"] if logged.note else []
    lines = note + lines + _remarks(logged, roll)
    return Card(verdict(roll), lines, colour, _footer(logged, roll), buttons=_sacrifice(logged))


def _sum_line(result: sums.Result) -> str:
    pieces = [
        f"({', '.join(map(str, faces))})" if faces else str(term)
        for term, faces in zip(result.terms, result.faces, strict=True)
    ]
    return f"🎲 {sums.join(result.terms, pieces)} = {unsigned(result.total)}"


def _remarks(logged: LogEntry, roll: Roll) -> list[str]:
    hidden = [who.name for who in (logged.who, logged.target) if who and who.hidden]
    remarks = [
        isinstance(roll, SystemRoll) and roll.plan.forced and "Forced by a GM",
        logged.waiting and logged.who and "Blind: its consequences wait for Reveal.",
        hidden and logged.concealed and f"Only GMs see this, because {escape(listed(hidden))} is hidden.",
        logged.undone_by and f"**Undone** in #{logged.undone_by}",
        logged.also_plays_in and _elsewhere(logged),
    ]
    return [remark for remark in remarks if isinstance(remark, str)]


def _elsewhere(logged: LogEntry) -> str:
    return f"Rolled in the default campaign, not in {escape(listed(logged.also_plays_in, 'or', most=3))}."


def _footer(logged: LogEntry, roll: Roll) -> str:
    system_roll = roll if isinstance(roll, SystemRoll) else None
    for_another = logged.who and logged.actor_name and logged.who.owner_id != logged.actor_id
    return dotted(
        system_roll and logged.shows_numbers and _chance(system_roll),
        system_roll and not logged.who and "no sheet",
        for_another and f"rolled by {logged.actor_name}",
        logged.visibility != "public" and (logged.visibility if logged.concealed else "revealed"),
        logged.campaign,
        logged.number and f"#{logged.number}",
    )


def _chance(roll: SystemRoll) -> str:
    # A Sacrifice can succeed too, so Effort says what its chance is of.
    return f"Chance {percent(roll.chance)}" + (" of 2+ Effort" if isinstance(roll, EffortRoll) else "")


def _sacrifice(logged: LogEntry) -> list[Button]:
    if (
        not (isinstance(logged.roll, EffortRoll) and logged.roll.undecided)
        or logged.waiting
        or logged.undone_by
    ):
        return []
    stored, ids = logged.campaign is not None, (logged.id or logged.actor_id or 0,)
    return [
        Button("Fail", "fail" if stored else "fail_here", ids),
        Button("Succeed at a cost", "cost" if stored else "cost_here", ids, "primary"),
    ]


def _undo(logged: LogEntry) -> list[Button]:
    return [Button("Undo", "undo", (logged.id,))] if logged.changes and not logged.undone_by else []


def _rolled_blind(logged: LogEntry) -> Card:
    where = f" {_elsewhere(logged)}" if logged.also_plays_in else ""
    return Card(content=f"Rolled blind: only GMs see it.{where}", private=True)


def _stub(logged: LogEntry) -> Card:
    blind = logged.visibility == "blind"
    return Card(
        "Blind roll" if blind else "Secret roll",
        [f"{name(logged.who, logged.actor_name)} rolled {'blind' if blind else 'in secret'}."],
        footer=dotted(logged.campaign, f"#{logged.number}"),
        buttons=[Button("View", "view", (logged.id,)), Button("Reveal", "reveal", (logged.id,))],
    )
