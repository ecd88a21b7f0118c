"""The tracker, and the cards of the /fight commands."""

from dataclasses import replace

from bot.records.fights import FightEnded, FighterView, FightShown, Tracker
from bot.records.live import Live, Subject
from bot.records.views import CharacterView
from bot.rules.order import Initiative
from bot.text.numbers import counted, unsigned
from bot.ui import actions, conditions, requests, reserves
from bot.ui.card import NEUTRAL, SUCCESS, Card, pinging
from bot.ui.controls import Control, Undo
from bot.ui.live import following
from bot.ui.text import dotted, escape, name

RETIRED_TRACKER = Card("Fight", ["A newer tracker has taken this one's place."])
TRACKER_LOST = (
    "The fight's tracker was deleted, or I may no longer edit it, so I have stopped updating it. "
    "The fight goes on, and /fight show posts a new one."
)
_MOST_RESERVES = 6  # on one fighter's line


class Act(Control, word="act"):
    campaign_id: int


class Next(Control, word="next"):
    campaign_id: int
    step: int
    turn_of: int


class Back(Control, word="back"):
    campaign_id: int
    step: int


class ClearTheFallen(Control, word="fallen"):
    entry_id: int


def tracker_card(tracker: Tracker) -> Card:
    live, fight = Live("tracker", Subject(tracker.campaign_id)), tracker.fight
    if fight is None:
        return Card(
            "The fight is over", ["`/fight start` begins another."], footer=tracker.campaign, live=live
        )
    return Card(
        title(tracker),
        [_fighter(fighter, tracker.turn_of) for fighter in tracker.fighters] or ["Nobody is in it."],
        SUCCESS,
        dotted(tracker.campaign, "keeps itself current"),
        buttons=[
            Act(tracker.campaign_id).button("Act", "primary"),
            Next(tracker.campaign_id, fight.step, tracker.turn_of).button("Next"),
            Back(tracker.campaign_id, fight.step).button("Back"),
        ],
        overflow="More follow in the order.",
        live=live,
    )


def title(tracker: Tracker) -> str:
    assert tracker.fight
    now = whose_turn(tracker)
    whose = (
        f"{escape(now.who.name)}'s turn"
        if now
        else "the GM's turn"
        if tracker.turn_of
        else "end of the round"
    )
    return f"Round {tracker.fight.round} · {whose}"


def whose_turn(tracker: Tracker) -> FighterView | None:
    """None also when it is a hidden NPC's."""
    return next((fighter for fighter in tracker.fighters if fighter.who.id == tracker.turn_of), None)


def started(shown: FightShown) -> list[Card]:
    """Anyone can inspect the options behind a public reply, so a hidden NPC's name is answered in private."""
    assert shown.logged
    public = [tracker_card(shown.tracker), *(_request(shown) or _ping(shown))]
    private = actions.done_in_private(shown.logged)
    return [private, *public] if actions.names_a_hidden_npc(shown.logged) else [*public, private]


def changed(shown: FightShown) -> list[Card]:
    return [*(actions.done(shown.logged) if shown.logged else ()), *_request(shown)]


def posted_again(shown: FightShown) -> list[Card]:
    numbers = [block for npc in shown.npcs for block in _numbers(npc)]
    if numbers and any(fighter.initiative == Initiative() for fighter in shown.tracker.fighters):
        numbers.append("`/fight add` asks again whoever is still to roll.")
    private = [Card("For the GM", numbers, footer=shown.tracker.campaign, private=True)] if numbers else []
    return [tracker_card(shown.tracker), *private]


def moved_on(shown: FightShown, *, tapped: bool) -> list[Card]:
    """A tap on the tracker redraws it."""
    first = replace(tracker_card(shown.tracker), replaces=True) if tapped else _turn_card(shown)
    ticks = actions.turn_passed(shown.passed, quietly=True) if shown.passed else []
    return [first, *ticks, *(_ping(shown) if tapped else []), *actions.still_open(shown.unsettled)]


def ended(result: FightEnded) -> list[Card]:
    return [end_card(result), *actions.still_open(result.unsettled, fight_ended=True)]


def end_card(result: FightEnded) -> Card:
    logged = result.logged
    clear = [ClearTheFallen(logged.id).button("Clear the fallen", "danger")] if result.any_fallen else []
    card = Card(
        "The fight ends",
        ["Wounds, bleeds and statuses stay."],
        NEUTRAL,
        dotted(f"By {logged.actor_name}", logged.campaign, f"#{logged.number}"),
        buttons=[*clear, Undo(logged.id).button("Undo")],
    )
    return following(logged, "fight_end", card)


def _turn_card(shown: FightShown) -> Card:
    act = Act(shown.tracker.campaign_id).button("Act", "primary")
    card = Card(title(shown.tracker), colour=SUCCESS, footer=shown.tracker.campaign, buttons=[act])
    now = whose_turn(shown.tracker)
    return pinging(card, [now.who.owner_id]) if shown.pings and now else card


def _ping(shown: FightShown) -> list[Card]:
    """An edit to the tracker notifies nobody, so a ping needs a message of its own."""
    card = _turn_card(shown)
    return [card] if card.pings else []


def _request(shown: FightShown) -> list[Card]:
    return [requests.request_card(shown.request)] if shown.request else []


def _fighter(fighter: FighterView, turn_of: int) -> str:
    down = fighter.health == "down"
    skipped = down or fighter.away
    mark = "▶" if fighter.who.id == turn_of else "✘" if skipped else "✓" if fighter.done else "○"
    head = dotted(
        f"{mark} {name(fighter.who)}",
        _initiative(fighter),
        (fighter.who.npc or down) and fighter.health,
        fighter.away and "away",
    )
    statuses = [
        escape(status) + (f" for {counted(rounds, 'round')}" if rounds else "")
        for status, rounds in fighter.statuses.items()
    ]
    hurt_first = sorted(fighter.reserves, key=lambda reserve: (not reserve.bleed, not reserve.hurt))
    shown = [reserve for reserve in fighter.reserves if reserve in hurt_first[:_MOST_RESERVES]]
    return "\n".join(filter(None, [head, dotted(*map(reserves.line, shown)), dotted(*statuses)]))


def _initiative(fighter: FighterView) -> str:
    initiative = fighter.initiative
    if initiative is None or initiative.rank:
        return ""
    return "still to roll" if initiative.value is None else unsigned(initiative.value)


def _numbers(npc: CharacterView) -> list[str]:
    condition = npc.condition
    initiative = condition.initiative and f"initiative {conditions.initiative_text(condition.initiative)}"
    shown = [r for r in condition.reserves(npc.sheet) if r.hurt or r.name in npc.sheet.pool_sizes()]
    head = dotted(name(npc.who), npc.who.hidden and "hidden", initiative, conditions.marks(condition))
    return ["\n".join([head, *map(reserves.line, shown)])]
