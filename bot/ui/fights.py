"""The tracker, and the cards of the /fight commands."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records.changes import ConditionChange
from bot.records.fights import FightEnded, FighterView, FightShown, Tracker, TurnCall
from bot.records.live import Live, Subject
from bot.records.log import CharacterRef, LogEntry
from bot.records.views import CharacterView
from bot.rules.order import Initiative, Phase
from bot.text.names import listed
from bot.text.numbers import counted, signed, unsigned
from bot.ui import conditions, receipts, requests, reserves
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
# While it is nobody's turn: the words of the title, and what moves the fight on.
_PAUSE_TITLES: dict[Phase, str] = {
    "initiative": "rolling initiative",
    "between turns": "between turns",
    "end of the round": "end of the round",
}
_WAYS_ON: dict[Phase, str] = {
    "initiative": "The first turn begins when all have rolled and no Sacrifice waits, or at a GM's **Next**.",
    "between turns": "A GM taps the tracker's **Next** to go on.",
    "end of the round": "A GM taps the tracker's **Next** to begin the next.",
}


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


class ClearTheCopies(Control, word="copies"):
    """Deletes the copies that were made for an ended fight."""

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
        [*_pause_lines(tracker.phase), *(blocks or ["Nobody is in it."])],
        SUCCESS,
        dotted(tracker.campaign, "keeps itself current"),
        content=f"Tracker: {title(tracker)}",
        buttons=[
            Act(tracker.campaign_id).button("Act", "primary"),
            Next(tracker.campaign_id, fight.step, tracker.turn_of).button("Next"),
            Back(tracker.campaign_id, fight.step).button("Back"),
        ],
        overflow="More follow in the order.",
        live=live,
    )


def title(tracker: Tracker) -> str:
    """Returns the round and whose turn it is."""
    assert tracker.fight
    holder = None
    for fighter in tracker.fighters:
        if fighter.who.id == tracker.turn_of:
            holder = fighter.who
    return _title(tracker.fight.round, holder, tracker.phase)


def _title(round_number: int, who: CharacterRef | None, phase: Phase | None) -> str:
    whose = ""
    if who:
        whose = f"{escape(who.name)}'s turn"
    elif phase in _PAUSE_TITLES:
        whose = _PAUSE_TITLES[phase]
    return dotted(f"Round {round_number}", whose)


def _pause_lines(phase: Phase | None) -> list[str]:
    if phase not in _WAYS_ON:
        return []
    return [_WAYS_ON[phase]]


def turn_card(call: TurnCall) -> Card:
    """Returns the live card that announces a move of the turn. It invites Act until the turn moves again."""
    phase = call.phase
    if phase == "end of the round":  # a newcomer or an undo can make that untrue, and this card is not told
        phase = "between turns"
    heading = _title(call.round, call.who, phase)
    lines = []
    if call.stopped:
        lines.append(f"{name(call.stopped)} can't go on, so the turn has passed.")
    if call.by_undo:
        lines.append("A GM's **Back** or **Undo** has moved the turn.")
    card = Card(
        heading,
        lines + _pause_lines(phase),
        footer=call.campaign,
        content=heading,
        live=Live("turn_call", Subject(call.campaign_id, call.number)),
    )
    if call.phase is None:
        return card
    card = replace(card, colour=SUCCESS, buttons=[Act(call.campaign_id).button("Act", "primary")])
    if call.pings and call.who:
        return pinging(card, [call.who.owner_id], call.gms)
    return card


def may_act_line(hidden: Sequence[CharacterRef]) -> str:
    """Tells a GM which hidden NPCs the turn has passed over."""
    return f"Hidden, and may act now: **{escape(listed([who.name for who in hidden], most=5))}**"


def npc_tick_lines(round_began: LogEntry) -> list[str]:
    """Returns a line that tells a GM what the end of a round did to the NPCs, or none if it did nothing."""
    ticks = []
    for who, change in round_began.changes:
        if not (who and who.npc and isinstance(change, ConditionChange)):
            continue
        said = [
            f"{escape(after.name)} {signed(before.lost - after.lost)}" for before, after in change.reserves
        ]
        said += conditions.changes(change.before, change.after)
        if said:
            ticks.append(f"{name(who)}: {', '.join(said)}")
    if not ticks:
        return []
    return [dotted(f"As the round began (#{round_began.number} in `/log`)", *ticks)]


def started(shown: FightShown) -> list[Card]:
    """Returns a new fight's cards: the tracker, the first turn or a call for initiative, and the GM's."""
    assert shown.logged
    public = [tracker_card(shown.tracker)]
    if shown.request:
        public.append(requests.request_card(shown.request))
    if shown.call:
        public.append(turn_card(shown.call))

    private = receipts.done_in_private(shown.logged)
    if all(fighter.who.npc for fighter in shown.tracker.fighters) and shown.tracker.fight:
        game = shown.tracker.fight.system.title()
        nobody = f"**No player is in it**, since nobody who is here plays {game}."
        private = replace(private, lines=[nobody, *private.lines])
    # Anyone can inspect the options behind a public reply, so a hidden NPC's name is answered in private.
    if receipts.names_a_hidden_npc(shown.logged):
        return [private, *public, *_may_act_cards(shown)]
    return [*public, private]


def changed(shown: FightShown) -> list[Card]:
    """Returns the cards for a change to who fights or in what order, with any call for initiative."""
    cards = []
    if shown.logged:
        cards += receipts.done(shown.logged)
    if shown.request:
        cards.append(requests.request_card(shown.request))
    return cards


def posted_again(shown: FightShown) -> list[Card]:
    """Returns a new tracker, and for a GM a private card of the NPCs' numbers."""
    cards = [tracker_card(shown.tracker)]
    if shown.npcs:
        lines = [_npc_block(npc) for npc in shown.npcs]
        if shown.may_act:
            lines.append(may_act_line(shown.may_act))
        if any(fighter.initiative == Initiative() for fighter in shown.tracker.fighters):
            lines.append("`/fight add` asks again whoever is still to roll.")
        cards.append(Card("For the GM", lines, footer=shown.tracker.campaign, private=True))
    return cards


def moved_on(shown: FightShown, *, tapped: bool) -> list[Card]:
    """Returns the cards for the next fighter's turn. `tapped` is for the tracker's Next, which redraws it."""
    assert shown.call
    cards = []
    if tapped:
        cards.append(replace(tracker_card(shown.tracker), replaces=True))
    end_of_round = []
    if shown.passed:
        end_of_round = receipts.turn_passed(shown.passed, quietly=True)
    # The turn's card is the table's last, so that Act is at the bottom of a phone's screen.
    cards += [card for card in end_of_round if not card.private]
    cards.append(turn_card(shown.call))
    cards += [card for card in end_of_round if card.private]
    return cards + receipts.still_open(shown.unsettled) + _may_act_cards(shown)


def went_back(shown: FightShown, *, tapped: bool) -> list[Card]:
    """Returns what Back put back if it undid the end of a round, and whose turn it is.

    `tapped` is for the tracker's own Back, which redraws it.
    """
    assert shown.call
    assert shown.undone
    cards = []
    if tapped:
        cards.append(replace(tracker_card(shown.tracker), replaces=True))
    if shown.undone.original.kind == "turn":  # a turn of the campaign, which in a fight is a round
        cards += receipts.undone(shown.undone)
    return [*cards, turn_card(shown.call)]


def ended(result: FightEnded) -> list[Card]:
    """Returns the card of a fight's end, and a reminder of anything that is still open."""
    return [end_card(result), *receipts.still_open(result.unsettled, fight_ended=True)]


def end_card(result: FightEnded) -> Card:
    """Returns the live card that says that the fight has ended."""
    logged = result.logged
    buttons = []
    if result.any_fallen:
        buttons.append(ClearTheFallen(logged.id).button("Clear the fallen", "danger"))
    if result.any_copies:
        buttons.append(ClearTheCopies(logged.id).button("Clear the copies", "danger"))
    buttons.append(Undo(logged.id).button("Undo"))
    lines = ["Wounds, bleeds and statuses stay."]
    card = Card("The fight ends", lines, NEUTRAL, receipts.entry_footer(logged), buttons=buttons)
    return following(logged, "fight_end", card)


def _may_act_cards(shown: FightShown) -> list[Card]:
    if not shown.may_act:
        return []
    return [Card("For the GM", [may_act_line(shown.may_act)], footer=shown.tracker.campaign, private=True)]


def _fighter_block(fighter: FighterView, tracker: Tracker) -> str:
    """Returns a fighter's part of the tracker: a heading, then any reserves and statuses."""
    heading = [f"{_turn_mark(fighter, tracker)} {name(fighter.who)}", _initiative_text(fighter)]
    if fighter.who.npc or fighter.health == "down":
        heading.append(fighter.health)
    if fighter.away:
        heading.append("away")
    if _sits_out(fighter):
        heading.append("acts next round")
    lines = [dotted(*heading)]
    if fighter.reserves:
        lines.append(_reserves_line(fighter))
    if fighter.statuses:
        lines.append(_statuses_line(fighter))
    return "\n".join(lines)


def _turn_mark(fighter: FighterView, tracker: Tracker) -> str:
    if fighter.who.id == tracker.turn_of:
        return "▶"
    if _is_unable(fighter):
        return "✘"
    if fighter.had_its_turn:
        return "✓"
    return "○"


def _is_unable(fighter: FighterView) -> bool:
    return fighter.health == "down" or fighter.away


def _sits_out(fighter: FighterView) -> bool:
    """Says whether it could act and has no turn in this round: it came late, or recovered too late."""
    return not (_is_unable(fighter) or fighter.is_waiting or fighter.had_its_turn)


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
