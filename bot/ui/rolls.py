"""A roll's card, and who is shown which."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.records.dice import DiceRoll
from bot.records.effort import Choice
from bot.records.exchanges import ExchangeView
from bot.records.live import LiveKind
from bot.records.log import EVERYONE, LogEntry, Roll
from bot.records.rolls import Offer, RollView
from bot.text.names import listed
from bot.text.numbers import percent
from bot.ui import again, dice, exchanges
from bot.ui.card import NEUTRAL, Button, Card, pinging
from bot.ui.controls import Apply, Control, Reveal, Undo, View
from bot.ui.games import WORDING
from bot.ui.games.effort import rolls as effort
from bot.ui.live import following
from bot.ui.text import dotted, escape, name


class Fail(Control, word="fail"):
    entry_id: int
    choice: ClassVar[Choice] = "fail"


class SucceedAtACost(Control, word="cost"):
    entry_id: int
    choice: ClassVar[Choice] = "cost"


class FailHere(Control, word="fail_here"):
    """For a roll outside a server, which has no entry."""

    roller_id: int
    choice: ClassVar[Choice] = "fail"


class SucceedAtACostHere(Control, word="cost_here"):
    roller_id: int
    choice: ClassVar[Choice] = "cost"


class Defend(Control, word="defend"):
    entry_id: int


class RollWith(Control, word="with"):
    """On a request, or beside Defend."""

    entry_id: int


class InjuryCheck(Control, word="injury"):
    entry_id: int


class SpendLuck(Control, word="luck"):
    entry_id: int


_WAITS = "Its consequences wait for **Reveal**, or for **Apply**, which keeps the dice secret."
_OFFERS: dict[Offer, Callable[[int], Button]] = {
    "defend": lambda entry_id: Defend(entry_id).button("Defend", "primary"),
    "defend_with": lambda entry_id: RollWith(entry_id).button("Roll with…"),
    "injury": lambda entry_id: InjuryCheck(entry_id).button("Injury check", "primary"),
    "luck": lambda entry_id: SpendLuck(entry_id).button("Spend Luck"),
}


def rolled(logged: LogEntry) -> list[Card]:
    """Anyone can inspect the options behind a public reply, so a secret is answered in private first."""
    if logged.campaign is None:
        card = roll_card(logged)
        buttons = [*card.buttons, *again.buttons(logged)]
        return [replace(card, buttons=buttons, private=logged.visibility != "public")]
    if logged.gm_only:
        return [viewed(logged)]
    if logged.concealed:
        return [viewed(logged) if logged.roll else _rolled_blind(logged), stub(logged)]
    return (
        [viewed(logged), public(logged)] if logged.has_gm_numbers and logged.viewer.gm else [public(logged)]
    )


def public(logged: LogEntry) -> Card:
    card = roll_card(logged.seen_by(EVERYONE))
    view = [View(logged.id).button("View")] if logged.has_gm_numbers else []
    waiting = logged.game_roll
    if isinstance(waiting, ExchangeView) and waiting.ping and logged.target:
        card = pinging(card, [logged.target.owner_id])
    return _live(
        logged, "roll", replace(card, buttons=[*card.buttons, *again.buttons(logged), *view, *_undo(logged)])
    )


def viewed(logged: LogEntry) -> Card:
    card = replace(roll_card(logged), private=True)
    if not logged.concealed:
        return _live(logged, "viewed", replace(card, buttons=()))  # they are on the table's card
    taps = [
        *card.buttons,
        *again.buttons(logged),
        *([Apply(logged.id, on_its_card=True).button("Apply", "primary")] if may_apply(logged) else ()),
        Reveal(logged.id).button("Reveal"),
        *(_undo(logged) if logged.viewer.gm else ()),
    ]
    return _live(logged, "viewed", replace(card, buttons=taps))


def may_apply(logged: LogEntry) -> bool:
    """Says whether it waits, and its dice have fallen."""
    view = logged.game_roll
    return logged.waiting and not (view and view.outcome == "Waiting")


def settling(entry_id: int) -> list[Button]:
    return [Apply(entry_id).button("Apply", "primary"), Reveal(entry_id).button("Reveal")]


def decided(logged: LogEntry, *, in_private: bool) -> Card:
    return replace(viewed(logged) if in_private else public(logged), replaces=True)


def decided_here(card: Card, choice: Choice) -> Card:
    """Outside a server nothing is stored, so this rewrites the card's last line and leaves only Again."""
    kept = [button for button in card.buttons if button.action.startswith(again.AgainHere.word)]
    if len(kept) == len(card.buttons):
        raise Refusal("That Sacrifice is already decided.")
    return replace(card, lines=[*card.lines[:-1], effort.DECIDED[choice]], buttons=kept, replaces=True)


def verdict(roll: Roll | RollView) -> str:
    if isinstance(roll, DiceRoll):
        return dice.verdict(roll)
    view = roll.view()
    return exchanges.verdict(view) if isinstance(view, ExchangeView) else WORDING[view.type].verdict(view)


def subject(roll: Roll | RollView) -> str:
    if isinstance(roll, DiceRoll):
        return dice.subject(roll)
    view = roll.view()
    return (
        exchanges.subject(view) if isinstance(view, ExchangeView) else WORDING[view.type].subject(view.plan)
    )


def roll_card(logged: LogEntry) -> Card:
    roll, view, roller = logged.roll, logged.game_roll, name(logged.who, logged.actor_name)
    if isinstance(view, ExchangeView):
        npc_on_player = bool(logged.who and logged.who.npc and logged.target and not logged.target.npc)
        title, colour = exchanges.verdict(view), exchanges.colour(view, npc_on_player=npc_on_player)
        lines = exchanges.lines(view, roller, name(logged.target))
    elif view:
        wording, target = WORDING[view.type], logged.target and name(logged.target)
        title, colour = wording.verdict(view), wording.colour(view)
        lines = wording.task_lines(view.plan, roller, target) + wording.dice_lines(view)
    else:
        assert isinstance(roll, DiceRoll)
        title, colour, lines = verdict(roll), NEUTRAL, dice.lines(roll, roller)
    note = [f"“{escape(logged.note)}”"] if logged.note else []
    lines = note + lines + _remarks(logged, view)
    return Card(
        title, lines, colour, _footer(logged, view), buttons=_sacrifice(logged, view) + _offers(logged, view)
    )


def _remarks(logged: LogEntry, view: RollView | None) -> list[str]:
    hidden = [who.name for who in (logged.who, logged.target) if who and who.hidden]
    remarks = [
        view and view.forced and "Forced by a GM",
        may_apply(logged) and logged.who and view and _WAITS,
        hidden and logged.concealed and f"Only GMs see this, because {escape(listed(hidden))} is hidden.",
        logged.also_plays_in and _elsewhere(logged),
    ]
    return [remark for remark in remarks if isinstance(remark, str)]


def _elsewhere(logged: LogEntry) -> str:
    return f"Rolled in the default campaign, not in {escape(listed(logged.also_plays_in, 'or', most=3))}."


def _footer(logged: LogEntry, view: RollView | None) -> str:
    for_another = logged.who and logged.actor_name and logged.who.owner_id != logged.actor_id
    return dotted(
        *(dice.small_print(logged.roll) if isinstance(logged.roll, DiceRoll) else ()),
        view and not view.dice_shown and "dice hidden",
        view and view.chance is not None and _chance(view, percent(view.chance)),
        view and not logged.who and "no sheet",
        for_another and f"rolled by {logged.actor_name}",
        logged.visibility != "public" and (logged.visibility if logged.concealed else "revealed"),
        logged.campaign,
        logged.number and f"#{logged.number}",
    )


def _sacrifice(logged: LogEntry, view: RollView | None) -> list[Button]:
    if not (view and view.undecided) or logged.held_blind or logged.undone_by:
        return []
    roller_id = logged.actor_id or 0
    fail = Fail(logged.id) if logged.campaign else FailHere(roller_id)
    cost = SucceedAtACost(logged.id) if logged.campaign else SucceedAtACostHere(roller_id)
    return [fail.button("Fail"), cost.button("Succeed at a cost", "primary")]


def _undo(logged: LogEntry) -> list[Button]:
    did_something = logged.changes or logged.exchange or logged.waiting
    return [Undo(logged.id).button("Undo")] if did_something and not logged.undone_by else []


def _rolled_blind(logged: LogEntry) -> Card:
    where = f" {_elsewhere(logged)}" if logged.also_plays_in else ""
    return Card(content=f"Rolled blind: only GMs see it.{where}", buttons=again.buttons(logged), private=True)


def stub(logged: LogEntry) -> Card:
    """Returns what the table sees of a concealed roll. Nothing on it depends on the dice."""
    blind = logged.visibility == "blind"
    apply = [Apply(logged.id).button("Apply")] if logged.held and logged.who else []
    card = Card(
        "Blind roll" if blind else "Secret roll",
        [f"{name(logged.who, logged.actor_name)} rolled {'blind' if blind else 'in secret'}."],
        footer=dotted(logged.campaign, f"#{logged.number}"),
        buttons=[View(logged.id).button("View"), *apply, Reveal(logged.id).button("Reveal")],
    )
    return following(logged, "stub", card)


def _live(logged: LogEntry, kind: LiveKind, card: Card) -> Card:
    """Nothing can happen later to a plain roll that changed nothing, so its card is not kept track of."""
    roll = logged.game_roll
    consequences = logged.changes or logged.target or (logged.who and logged.who.npc)
    sacrifice = roll and (roll.outcome == "Sacrifice" or roll.offers)
    may_change = consequences or sacrifice or logged.refers_to or logged.visibility != "public"
    return following(logged, kind, card) if may_change or logged.undone_by else card


def _offers(logged: LogEntry, view: RollView | None) -> list[Button]:
    """A blind attack can be defended against. All else waits for Reveal or Apply."""
    if view is None or logged.undone_by or (logged.held_blind and view.outcome != "Waiting"):
        return []
    return [_OFFERS[offer](logged.id) for offer in view.offers]


def _chance(view: RollView, chance: str) -> str:
    if isinstance(view, ExchangeView):
        return exchanges.chance_text(view, chance)
    return WORDING[view.type].chance_text(view, chance)
