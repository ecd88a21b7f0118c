"""The card of an action, a weapon's attack or a Degree contest, with one target or several."""

from collections.abc import Sequence

from bot.records.actions import ActionView, Payment
from bot.records.exchanges import ExchangeView
from bot.records.log import CharacterRef, LogEntry
from bot.rules.condition import Status
from bot.text.names import listed
from bot.text.numbers import counted, percent
from bot.ui import conditions, exchanges, expressions
from bot.ui.card import FAILURE, NEUTRAL, SACRIFICE, SUCCESS, Card, File
from bot.ui.games import WORDING
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import bold, brief, dotted, escape, length, name, unformatted

_MOST_IN_FULL = 6  # targets. With more, each gets one line
_MOST_NAMED = 3  # targets, in one line
_ROOM = DESCRIPTION - 900  # for the card's own lines, beside its note and remarks
# In letters, on a card that gives each target one line.
_LONGEST_OPENING = 500
_LONGEST_NAME = 24


def result_card(logged: LogEntry, view: ActionView) -> Card:
    """Returns the title, lines and colour of an action's card."""
    title = verdict(view)
    if view.kind == "other":
        title = dotted(escape(view.name or ""), title)
    colour = _colour(logged, view)
    opening = _opening_lines(logged, view)
    if view.outcome == "Waiting":
        return Card(title, opening + _waiting_lines(logged, view), colour)
    if len(view.exchanges) == 1:
        return Card(title, opening + _lines_for_one(logged, view), colour)
    shared, blocks = _lines_for_several(logged, view)
    in_full = opening + shared + blocks
    if len(view.exchanges) <= _MOST_IN_FULL and length("\n".join(in_full)) <= _ROOM:
        return Card(title, in_full, colour)
    every_die = File("every-die.txt", unformatted("\n".join(in_full)).encode())
    return Card(title, _lines_in_brief(logged, view, opening + shared), colour, files=[every_die])


def verdict(view: ActionView) -> str:
    """Returns how it came out, such as "Hit · net +2", "2 of 3 hit" or "Heals 9"."""
    if view.outcome == "Waiting":
        return "Waiting for Defend"
    to_defend = sum(exchange.outcome == "Waiting" for exchange in view.exchanges)
    return dotted(_outcome_text(view), to_defend and f"{to_defend} to defend")


def subject(view: ActionView) -> str:
    """Returns what was rolled, such as "attack with Sword", "Mend" or "Strength contest"."""
    if view.kind == "attack":
        return f"attack with {escape(view.name or '')}"
    if view.name:
        return escape(view.name)
    if view.plan:
        return f"{WORDING[view.type].subject(view.plan)} contest"
    return "contest"


def aim_text(logged: LogEntry, view: ActionView) -> str:
    """Says whom it was aimed at, such as "against Wolf 1" or "on Oru". It is empty if that is its actor."""
    if _is_for_its_actor(logged, view):
        return ""
    preposition = "on" if view.kind == "other" else "against"
    return f"{preposition} {_target_names(logged)}"


def damage_text(view: ActionView) -> str:
    """Returns the damage that its only target took, or nothing if that may not be seen or it had several."""
    [first, *others] = view.exchanges
    if others or first.dealt is None:
        return ""
    return f"{first.dealt:,} damage"


def summary(logged: LogEntry, view: ActionView) -> str:
    """Returns the log's few words on whom it was aimed at and, if that was one, what it did to them."""
    aim = brief(aim_text(logged, view), DESCRIPTION)
    parts = [aim[:1].upper() + aim[1:], damage_text(view)]
    if len(view.exchanges) == 1:
        parts.append(view.exchanges[0].health or "")
    return dotted(*parts)


def chance_text(view: ActionView, chance: str) -> str:
    """Returns the footer's words for one target's chance. If only one side rolled, they are its game's."""
    rolls = view.exchanges[0].rolls
    if len(rolls) == 1:
        return WORDING[view.type].chance_text(rolls[0], chance)
    if view.kind == "attack":
        return f"Chance {chance} to hit"
    return f"Chance {chance} to win"


def _outcome_text(view: ActionView) -> str:
    met = [exchange for exchange in view.exchanges if exchange.outcome not in ("Waiting", "Skipped")]
    if not met:
        return "Skipped"
    if not any(exchange.rolls for exchange in met):
        if view.amount:
            return f"Heals {max(0, view.amount.total):,}"
        return "Done"
    verdicts = {exchanges.verdict(exchange) for exchange in met}
    if len(view.exchanges) == 1 or (view.kind == "other" and len(verdicts) == 1):
        return verdicts.pop()
    working = sum(exchange.works for exchange in met)
    text = f"Works on {working} of {len(met)}"
    if view.kind == "attack":
        text = f"{working} of {len(met)} hit"
    return dotted(text, view.undecided and "Sacrifice to decide")


def _colour(logged: LogEntry, view: ActionView) -> int:
    """Returns the card's colour from the players' side, for whom an NPC's hit on one of them is a failure."""
    if view.undecided or any(exchange.outcome == "Waiting" for exchange in view.exchanges):
        return SACRIFICE
    if view.outcome == "Draw":
        return NEUTRAL
    is_an_npcs = logged.who is not None and logged.who.npc
    is_on_a_player = any(not target.npc for target in logged.named_targets)
    went_well = view.success
    if is_an_npcs and is_on_a_player and view.kind != "other":
        went_well = not view.success
    return SUCCESS if went_well else FAILURE


def _is_for_its_actor(logged: LogEntry, view: ActionView) -> bool:
    return view.kind == "other" and logged.targets == (logged.who,)


def _target_names(logged: LogEntry) -> str:
    if len(logged.targets) > _MOST_NAMED:
        return counted(len(logged.targets), "target")
    return listed(name(target) for target in logged.targets)


def _opening_lines(logged: LogEntry, view: ActionView) -> list[str]:
    """Returns who does what to whom, and what it cost."""
    actor = name(logged.who, logged.actor_name)
    lines = []
    if view.kind == "attack":
        lines.append(f"{actor} attacks {_target_names(logged)} with {escape(view.name or '')}")
    elif view.kind == "other":
        lines.append(f"{actor} uses {escape(view.name or '')} {aim_text(logged, view)}".rstrip())
    elif view.outcome == "Waiting":
        lines.append(f"{actor} contests {_target_names(logged)}")
    if view.paid:
        lines.append(f"Paid {' and '.join(_payment_text(payment) for payment in view.paid)}")
    return lines


def _payment_text(payment: Payment) -> str:
    text = f"{payment.amount:,} {escape(payment.name)}"
    if payment.left is None:
        return text
    return f"{text} ({payment.left:,} left)"


def _waiting_lines(logged: LogEntry, view: ActionView) -> list[str]:
    """Says what a Defend would agree to, and whose it is to tap."""
    lines = []
    if view.would_give:
        statuses = {}
        for given in view.would_give:
            statuses[given.name] = Status(modifier=given.modifier, rounds=given.rounds)
        lines.append(f"It would give {listed(conditions.statuses_now(statuses))}.")
    until = "Nothing happens until" if view.kind == "other" else "No die falls until"
    if len(view.exchanges) == 1:
        return [*lines, f"{until} its player, or a GM, taps **Defend**."]
    defenders = []
    for target, exchange in zip(logged.targets, view.exchanges, strict=True):
        if exchange.needs_defend:
            defenders.append(_short_name(target))
    lines.append(f"To defend: {listed(defenders, most=len(defenders))}")
    return [*lines, f"{until} one of their players, or a GM, taps **Defend**."]


def _amount_lines(view: ActionView) -> list[str]:
    """Returns the roll of damage or healing, once it has been of use."""
    if not (view.amount and view.success):
        return []
    sign = "💚" if view.heals else "💥"
    return [f"{sign} {expressions.line(view.amount)}"]


def _total_of(view: ActionView) -> int | None:
    return view.amount.total if view.amount else None


def _lines_for_one(logged: LogEntry, view: ActionView) -> list[str]:
    [exchange] = view.exchanges
    target = name(logged.targets[0])
    opponent = None if view.kind == "other" else target
    return [
        *exchanges.roll_lines(exchange.attack, name(logged.who, logged.actor_name), opponent),
        *exchanges.roll_lines(exchange.defense, target, None),
        *_amount_lines(view),
        *exchanges.aftermath_lines(exchange, target, _total_of(view), is_named=False),
    ]


def _lines_for_several(logged: LogEntry, view: ActionView) -> tuple[list[str], list[str]]:
    """Returns the lines that hold for every target, and then a block of lines for each."""
    attacks = [exchange.attack for exchange in view.exchanges if exchange.attack]
    wording = WORDING[view.type]
    shared = []
    if attacks:
        shared = wording.shared_lines(attacks, name(logged.who, logged.actor_name))
    blocks = []
    for who, exchange in zip(logged.targets, view.exchanges, strict=True):
        # Only a block's first line is marked and bold, since some clients drop the blank line above it.
        target = escape(who.name) if who else "Someone"
        blocks += ["", f"▸ {name(who)}: {_outcome_with_chance(exchange)}"]
        if exchange.attack:
            blocks += wording.lines_for_a_target(exchange.attack)
        if exchange.defense and exchange.defense.dice_shown:  # or the line above has said it all
            blocks += exchanges.roll_lines(exchange.defense, target, None)
        blocks += exchanges.aftermath_lines(exchange, target, _total_of(view), is_named=True)
    return shared + _amount_lines(view), blocks


def _outcome_with_chance(exchange: ExchangeView) -> str:
    if exchange.works and not exchange.rolls:
        return "Done"
    if exchange.chance is None:
        return exchanges.verdict(exchange)
    return dotted(exchanges.verdict(exchange), f"chance {percent(exchange.chance)}")


def _lines_in_brief(logged: LogEntry, view: ActionView, opening: Sequence[str]) -> list[str]:
    """Returns the opening lines and one line for each target, each cut to its share of the room."""
    lines = list(opening)
    if length("\n".join(lines)) > _LONGEST_OPENING:
        lines = [brief(line, _LONGEST_OPENING // len(lines)) for line in lines]
    share = (_ROOM - length("\n".join(lines))) // len(view.exchanges) - 1
    for who, exchange in zip(logged.targets, view.exchanges, strict=True):
        target = _short_name(who)
        text = dotted(_outcome_with_chance(exchange), *exchanges.aftermath_in_brief(exchange))
        lines.append(f"{target}: {brief(text, share - length(f'{target}: '))}")
    return lines


def _short_name(who: CharacterRef | None) -> str:
    """Returns a name in bold. A long one loses its middle, since numbered NPCs differ only at the end."""
    if who is None or length(escape(who.name)) <= _LONGEST_NAME:
        return name(who)
    start = brief(escape(who.name), _LONGEST_NAME - 4)
    return bold(unformatted(start) + who.name[-3:])
