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
    """Opens the panel for whoever taps it."""

    campaign_id: int


class Next(Control, word="next"):
    """Ends the turn of the character `turn_of`. `step` is the `Fight.step` that the tracker showed."""

    campaign_id: int
    step: int
    turn_of: int


class Back(Control, word="back"):
    """Takes back the last Next. `step` is the `Fight.step` that the tracker showed."""

    campaign_id: int
    step: int


class ClearTheFallen(Control, word="fallen"):
    """Deletes the NPCs of an ended fight that are down."""

    entry_id: int


def tracker_card(tracker: Tracker) -> Card:
    """Returns the live card that lists the fighters in order."""
    live = Live("tracker", Subject(tracker.campaign_id))
    fight = tracker.fight
    if fight is None:
        return Card(
            "The fight is over", ["`/fight start` begins another."], footer=tracker.campaign, live=live
        )
    blocks = [_fighter_block(fighter, tracker) for fighter in tracker.fighters]
    return Card(
        title(tracker),
        blocks or ["Nobody is in it."],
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
    """Returns the round and whose turn it is. A hidden NPC's turn is called the GM's."""
    assert tracker.fight
    fighter = _current_fighter(tracker)
    if fighter:
        whose = f"{escape(fighter.who.name)}'s turn"
    elif tracker.turn_of:
        whose = "the GM's turn"
    else:
        whose = "end of the round"
    return f"Round {tracker.fight.round} · {whose}"


def _current_fighter(tracker: Tracker) -> FighterView | None:
    """Returns the fighter whose turn it is, or None if it is nobody's or a hidden NPC's."""
    for fighter in tracker.fighters:
        if fighter.who.id == tracker.turn_of:
            return fighter
    return None


def started(shown: FightShown) -> list[Card]:
    """Returns the cards of a new fight: the tracker, a call for initiative or a ping, and the GM's card."""
    assert shown.logged
    public = [tracker_card(shown.tracker)]
    if shown.request:
        public.append(requests.request_card(shown.request))
    else:
        public += _ping_cards(shown)
    private = actions.done_in_private(shown.logged)
    # Anyone can inspect the options behind a public reply, so a hidden NPC's name is answered in private.
    if actions.names_a_hidden_npc(shown.logged):
        return [private, *public]
    return [*public, private]


def changed(shown: FightShown) -> list[Card]:
    """Returns the cards for a change to who fights or in what order, with any call for initiative."""
    cards = []
    if shown.logged:
        cards += actions.done(shown.logged)
    if shown.request:
        cards.append(requests.request_card(shown.request))
    return cards


def posted_again(shown: FightShown) -> list[Card]:
    """Returns a new tracker, and for a GM a private card of the NPCs' numbers."""
    cards = [tracker_card(shown.tracker)]
    if shown.npcs:
        lines = [_npc_block(npc) for npc in shown.npcs]
        if any(fighter.initiative == Initiative() for fighter in shown.tracker.fighters):
            lines.append("`/fight add` asks again whoever is still to roll.")
        cards.append(Card("For the GM", lines, footer=shown.tracker.campaign, private=True))
    return cards


def moved_on(shown: FightShown, *, tapped: bool) -> list[Card]:
    """Returns the cards for the next fighter's turn. `tapped` is for the tracker's Next, which redraws it."""
    cards = []
    if tapped:
        cards.append(replace(tracker_card(shown.tracker), replaces=True))
    else:
        cards.append(_turn_card(shown))
    if shown.passed:
        cards += actions.turn_passed(shown.passed, quietly=True)
    if tapped:
        cards += _ping_cards(shown)
    cards += actions.still_open(shown.unsettled)
    return cards


def ended(result: FightEnded) -> list[Card]:
    """Returns the card of a fight's end, and a reminder of anything that is still open."""
    return [end_card(result), *actions.still_open(result.unsettled, fight_ended=True)]


def end_card(result: FightEnded) -> Card:
    """Returns the live card that says that the fight has ended."""
    logged = result.logged
    buttons = []
    if result.any_fallen:
        buttons.append(ClearTheFallen(logged.id).button("Clear the fallen", "danger"))
    buttons.append(Undo(logged.id).button("Undo"))
    lines = ["Wounds, bleeds and statuses stay."]
    card = Card("The fight ends", lines, NEUTRAL, actions.entry_footer(logged), buttons=buttons)
    return following(logged, "fight_end", card)


def _turn_card(shown: FightShown) -> Card:
    """Returns a card that says whose turn it is, and by house rule pings the player."""
    act = Act(shown.tracker.campaign_id).button("Act", "primary")
    card = Card(title(shown.tracker), colour=SUCCESS, footer=shown.tracker.campaign, buttons=[act])
    fighter = _current_fighter(shown.tracker)
    if shown.pings and fighter:
        return pinging(card, [fighter.who.owner_id])
    return card


def _ping_cards(shown: FightShown) -> list[Card]:
    """Returns the turn's card if it pings someone, since an edit to the tracker notifies nobody."""
    card = _turn_card(shown)
    if card.pings:
        return [card]
    return []


def _fighter_block(fighter: FighterView, tracker: Tracker) -> str:
    """Returns a fighter's part of the tracker: a heading, then any reserves and statuses."""
    heading = [f"{_turn_mark(fighter, tracker)} {name(fighter.who)}", _initiative_text(fighter)]
    if fighter.who.npc or fighter.health == "down":
        heading.append(fighter.health)
    if fighter.away:
        heading.append("away")
    lines = [dotted(*heading)]
    if fighter.reserves:
        lines.append(_reserves_line(fighter))
    if fighter.statuses:
        lines.append(_statuses_line(fighter))
    return "\n".join(lines)


def _turn_mark(fighter: FighterView, tracker: Tracker) -> str:
    if fighter.who.id == tracker.turn_of:
        return "▶"
    if fighter.health == "down" or fighter.away:
        return "✘"
    if fighter.done:
        return "✓"
    return "○"


def _reserves_line(fighter: FighterView) -> str:
    """Lists reserves in the sheet's order. If there are too many, the bleeding and the hurt ones stay."""
    worst_first = sorted(fighter.reserves, key=lambda reserve: (not reserve.bleed, not reserve.hurt))
    worst = worst_first[:_MOST_RESERVES]
    texts = [reserves.line(reserve) for reserve in fighter.reserves if reserve in worst]
    return dotted(*texts)


def _statuses_line(fighter: FighterView) -> str:
    texts = []
    for status, rounds in fighter.statuses.items():
        text = escape(status)
        if rounds:
            text += f" for {counted(rounds, 'round')}"
        texts.append(text)
    return dotted(*texts)


def _initiative_text(fighter: FighterView) -> str:
    initiative = fighter.initiative
    if initiative is None or initiative.rank:
        return ""
    if initiative.value is None:
        return "still to roll"
    return unsigned(initiative.value)


def _npc_block(npc: CharacterView) -> str:
    """Returns what only the GM sees of an NPC: its initiative, its pools and its hurt reserves."""
    condition = npc.condition
    heading = [name(npc.who)]
    if npc.who.hidden:
        heading.append("hidden")
    if condition.initiative:
        heading.append(f"initiative {conditions.initiative_text(condition.initiative)}")
    lines = [dotted(*heading, conditions.marks(condition))]
    for reserve in condition.reserves(npc.sheet):
        if reserve.hurt or reserve.name in npc.sheet.pool_sizes():
            lines.append(reserves.line(reserve))
    return "\n".join(lines)
