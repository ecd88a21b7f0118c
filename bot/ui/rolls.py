"""A roll's card, its buttons, and who is shown which."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.records.actions import ActionView
from bot.records.dice import DiceRoll
from bot.records.effort import Choice
from bot.records.live import LiveKind
from bot.records.log import EVERYONE, LogEntry, Roll
from bot.records.rolls import Offer, RollView
from bot.ui import actions, again, dice, roll_remarks, sacrifices
from bot.ui.card import NEUTRAL, Button, Card, pinging
from bot.ui.controls import Apply, Control, Reveal, Undo, View
from bot.ui.games import WORDING
from bot.ui.live import following
from bot.ui.text import brief, dotted, name

# In letters, of the line of text above a roll's card.
_LONGEST_TASK = 90
_LONGEST_VERDICT = 70


class Fail(Control, word="fail"):
    """Decides a Sacrifice as a failure."""

    entry_id: int
    choice: ClassVar[Choice] = "fail"


class SucceedAtACost(Control, word="cost"):
    """Decides a Sacrifice as a success at a cost."""

    entry_id: int
    choice: ClassVar[Choice] = "cost"


class FailHere(Control, word="fail_here"):
    """Does what `Fail` does for a roll outside a server, which has no entry."""

    roller_id: int
    choice: ClassVar[Choice] = "fail"


class SucceedAtACostHere(Control, word="cost_here"):
    """Does what `SucceedAtACost` does for a roll outside a server, which has no entry."""

    roller_id: int
    choice: ClassVar[Choice] = "cost"


class Defend(Control, word="defend"):
    """Has an action or a contest that waits meet the characters of whoever taps it."""

    entry_id: int


class DefendTheRest(Control, word="defend_rest"):
    """Has a GM roll for every target of an action that has yet to defend."""

    entry_id: int


class RollWith(Control, word="with"):
    """Opens the choice of what to roll with. It is on a request, or beside Defend."""

    entry_id: int


class InjuryCheck(Control, word="injury"):
    """Rolls the Injury check that a heavy hit made due."""

    entry_id: int


class SpendLuck(Control, word="luck"):
    """Spends Luck to raise a roll's outcome."""

    entry_id: int


def new_roll_cards(logged: LogEntry) -> list[Card]:
    """Returns the cards that answer a new roll, in the order in which to send them.

    Anyone can inspect the options behind a public reply, so a secret is answered in private first.
    """
    if logged.campaign is None:
        return [_card_outside_a_server(logged)]
    if logged.gm_only:
        return [private_card(logged)]
    if logged.is_concealed and logged.roll:
        return [private_card(logged), stub_card(logged)]
    if logged.is_concealed:
        return [_blind_receipt(logged), stub_card(logged)]
    if logged.has_gm_numbers and logged.viewer.gm:
        return [private_card(logged), public_card(logged)]
    return [public_card(logged)]


def public_card(logged: LogEntry) -> Card:
    """Returns the card that the whole table sees, without the numbers that are for GMs."""
    card = roll_card(logged.seen_by(EVERYONE))
    view = logged.game_roll
    if isinstance(view, ActionView) and view.ping:
        aimed_at = zip(logged.targets, view.exchanges, strict=True)
        card = pinging(
            card, [who.owner_id for who, exchange in aimed_at if who and "defend" in exchange.offers]
        )
    buttons = [*card.buttons, *again.buttons(logged)]
    if logged.has_gm_numbers:
        buttons.append(View(logged.id).button("View"))
    buttons += _undo_buttons(logged)
    return _live_if_it_may_change(logged, "roll", replace(card, buttons=buttons))


def private_card(logged: LogEntry) -> Card:
    """Returns the private card, with all that the entry's viewer may see."""
    card = replace(roll_card(logged), private=True)
    if not logged.is_concealed:  # its buttons are on the table's card
        return _live_if_it_may_change(logged, "viewed", replace(card, buttons=()))
    buttons = [*card.buttons, *again.buttons(logged)]
    if may_apply(logged):
        buttons.append(Apply(logged.id, on_its_card=True).button("Apply", "primary"))
    buttons.append(Reveal(logged.id).button("Reveal"))
    if logged.viewer.gm:
        buttons += _undo_buttons(logged)
    return _live_if_it_may_change(logged, "viewed", replace(card, buttons=buttons))


def stub_card(logged: LogEntry) -> Card:
    """Returns what the table sees of a concealed roll. Nothing on it depends on the dice."""
    roller = name(logged.who, logged.actor_name)
    if logged.visibility == "blind":
        card = Card("Blind roll", [f"{roller} rolled blind."])
    else:
        card = Card("Secret roll", [f"{roller} rolled in secret."])
    buttons = [View(logged.id).button("View")]
    if logged.is_held and logged.who:
        buttons.append(Apply(logged.id).button("Apply"))
    buttons.append(Reveal(logged.id).button("Reveal"))
    footer = dotted(logged.campaign, f"#{logged.number}")
    content = brief(card.lines[0], _LONGEST_TASK + _LONGEST_VERDICT)
    return following(logged, "stub", replace(card, footer=footer, content=content, buttons=buttons))


def may_apply(logged: LogEntry) -> bool:
    """Says whether the roll waits for Reveal or Apply, and its dice have fallen."""
    if not logged.waiting:
        return False
    view = logged.game_roll
    return view is None or view.outcome != "Waiting"


def settle_buttons(entry_id: int) -> list[Button]:
    """Returns the two buttons that settle a concealed roll: Apply and Reveal."""
    return [Apply(entry_id).button("Apply", "primary"), Reveal(entry_id).button("Reveal")]


def decided(logged: LogEntry, *, in_private: bool) -> Card:
    """Returns the roll's card after a tap has changed it, to replace the card that was tapped."""
    if in_private:
        return replace(private_card(logged), replaces=True)
    return replace(public_card(logged), replaces=True)


def decided_here(card: Card, choice: Choice) -> Card:
    """Returns a card from outside a server with its Sacrifice decided.

    Nothing is stored there, so this rewrites the card's last line and leaves only Again.
    """
    again_buttons = [button for button in card.buttons if button.action.startswith(again.AgainHere.word)]
    if len(again_buttons) == len(card.buttons):
        raise Refusal("That Sacrifice is already decided.")
    lines = [*card.lines[:-1], sacrifices.DECIDED[choice]]
    content = sacrifices.with_choice(card.content, choice)
    return replace(card, lines=lines, content=content, buttons=again_buttons, replaces=True)


def verdict(roll: Roll | RollView) -> str:
    """Returns how a roll of any kind came out, such as "Total 9" or "Success · net +2"."""
    if isinstance(roll, DiceRoll):
        return dice.verdict(roll)
    view = roll.view()
    if isinstance(view, ActionView):
        return actions.verdict(view)
    return WORDING[view.type].verdict(view)


def subject(roll: Roll | RollView) -> str:
    """Returns what a roll of any kind was of, such as "2d6 + 3" or "Strength"."""
    if isinstance(roll, DiceRoll):
        return dice.subject(roll)
    view = roll.view()
    if isinstance(view, ActionView):
        return actions.subject(view)
    return WORDING[view.type].subject(view.plan)


def roll_card(logged: LogEntry) -> Card:
    """Returns what the public and private cards share: the words, and the buttons that carry the roll on."""
    view = logged.game_roll
    card = _result_card(logged, view)
    note = roll_remarks.note_lines(logged.note)
    remarks = roll_remarks.remark_lines(logged, view, may_apply=may_apply(logged))
    buttons = []
    if view and not logged.undone_by:
        buttons = _sacrifice_buttons(logged, view) + _offer_buttons(logged, view)
    footer = roll_remarks.footer(logged, view)
    lines = [*note, *card.lines, *remarks]
    return replace(card, lines=lines, footer=footer, content=_summary_line(logged, view), buttons=buttons)


def _summary_line(logged: LogEntry, view: RollView | None) -> str:
    """Says in one line who rolled what and how it came out, as in "Vex: Strength · Success · degree +2"."""
    assert logged.roll
    task = f"{name(logged.who, logged.actor_name)}: {subject(logged.roll)}"
    ending = ""
    if isinstance(view, ActionView):
        task = f"{task} {actions.aim_text(logged, view)}".rstrip()
        ending = actions.damage_text(view)
    elif view:
        if logged.named_targets:
            task += f" against {name(logged.named_targets[0])}"
        ending = sacrifices.choice_text(logged)
    return dotted(brief(task, _LONGEST_TASK), brief(verdict(logged.roll), _LONGEST_VERDICT), ending)


def _result_card(logged: LogEntry, view: RollView | None) -> Card:
    """Returns the title, lines and colour of an action, of a game's roll or of plain dice."""
    roller = name(logged.who, logged.actor_name)
    if isinstance(view, ActionView):
        return actions.result_card(logged, view)
    if view:
        wording = WORDING[view.type]
        target = name(logged.named_targets[0]) if logged.named_targets else None
        lines = wording.task_lines(view.plan, roller, target) + wording.dice_lines(view)
        return Card(wording.verdict(view), lines, wording.colour(view))
    assert isinstance(logged.roll, DiceRoll)
    return Card(dice.verdict(logged.roll), dice.lines(logged.roll, roller), NEUTRAL)


def _card_outside_a_server(logged: LogEntry) -> Card:
    card = roll_card(logged)
    buttons = [*card.buttons, *again.buttons(logged)]
    return replace(card, buttons=buttons, private=logged.visibility != "public")


def _blind_receipt(logged: LogEntry) -> Card:
    """Returns the private reply to a player who rolled blind, and so may not see the dice."""
    content = "Rolled blind: only GMs see it."
    if logged.also_plays_in:
        content += f" {roll_remarks.default_campaign_line(logged)}"
    return Card(content=content, buttons=again.buttons(logged), private=True)


def _sacrifice_buttons(logged: LogEntry, view: RollView) -> list[Button]:
    if not view.undecided or logged.is_held_blind:
        return []
    if logged.campaign:
        fail: Control = Fail(logged.id)
        succeed: Control = SucceedAtACost(logged.id)
    else:
        assert logged.actor_id is not None  # only a stored entry can lose its actor
        fail = FailHere(logged.actor_id)
        succeed = SucceedAtACostHere(logged.actor_id)
    return [fail.button("Fail"), succeed.button("Succeed at a cost", "primary")]


def _offer_buttons(logged: LogEntry, view: RollView) -> list[Button]:
    """Returns a button for each thing that the roll offers next.

    A blind attack can be defended against. All else of a blind roll waits for Reveal or Apply.
    """
    offers = view.offers
    if logged.is_held_blind:
        offers = tuple(offer for offer in offers if offer.startswith("defend"))
    return [_offer_button(offer, logged.id) for offer in offers]


def _offer_button(offer: Offer, entry_id: int) -> Button:
    match offer:
        case "defend":
            return Defend(entry_id).button("Defend", "primary")
        case "defend_with":
            return RollWith(entry_id).button("Roll with…")
        case "defend_rest":
            return DefendTheRest(entry_id).button("Roll for the rest")
        case "injury":
            return InjuryCheck(entry_id).button("Injury check", "primary")
        case "luck":
            return SpendLuck(entry_id).button("Spend Luck")


def _undo_buttons(logged: LogEntry) -> list[Button]:
    """Returns the Undo button, or none if the roll did nothing or is undone already."""
    did_something = logged.changes or logged.is_action or logged.waiting
    if logged.undone_by or not did_something:
        return []
    return [Undo(logged.id).button("Undo")]


def _live_if_it_may_change(logged: LogEntry, kind: LiveKind, card: Card) -> Card:
    if _may_change(logged):
        return following(logged, kind, card)
    return card


def _may_change(logged: LogEntry) -> bool:
    """Says whether anything can happen to the roll later. Nothing can to a plain one that changed nothing."""
    if logged.changes or logged.targets or (logged.who and logged.who.npc):
        return True
    if logged.refers_to or logged.undone_by or logged.visibility != "public":
        return True
    view = logged.game_roll
    return view is not None and (view.outcome == "Sacrifice" or bool(view.offers))
