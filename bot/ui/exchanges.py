"""How an attack or a contest between two characters reads, around its game's own wording of each roll."""

from bot.records.exchanges import Blow, ExchangeView
from bot.records.rolls import RollView
from bot.text.numbers import unsigned
from bot.ui import expressions, reserves
from bot.ui.card import FAILURE, NEUTRAL, SACRIFICE, SUCCESS
from bot.ui.games import WORDING
from bot.ui.text import dotted, escape


def verdict(view: ExchangeView) -> str:
    """Returns the outcome, with how well each side rolled."""
    if view.outcome == "Waiting":
        return "Waiting for Defend"
    measures = [WORDING[side.type].measure(side) for side in (view.attack, view.defense) if side]
    measured = " against ".join(measures)
    if not view.attack:
        measured += " to defend"
    if view.undecided:
        return dotted(view.outcome, measured, "Sacrifice to decide")
    return dotted(view.outcome, measured)


def subject(view: ExchangeView) -> str:
    """Returns what was rolled, such as "attack with Sword" or "Strength contest"."""
    if view.weapon:
        return f"attack with {escape(view.weapon)}"
    if view.plan:
        return f"{WORDING[view.type].subject(view.plan)} contest"
    return "contest"


def colour(view: ExchangeView, *, npc_on_player: bool) -> int:
    """Returns the card's colour from the players' side, for whom an NPC's hit on one of them is a failure."""
    if view.outcome == "Waiting" or view.undecided:
        return SACRIFICE
    if view.outcome == "Draw":
        return NEUTRAL
    went_well = view.success
    if npc_on_player:
        went_well = not view.success
    return SUCCESS if went_well else FAILURE


def summary(view: ExchangeView, target: str) -> str:
    """Returns the log's few words on whom it was against, and what it did to them."""
    parts = [f"Against {target}"]
    if view.dealt is not None:
        parts.append(f"{view.dealt:,} damage")
    return dotted(*parts, view.health)


def chance_text(view: ExchangeView, chance: str) -> str:
    """Returns the footer's words for the chance. If only one side rolled, they are its game's own."""
    if view.attack and view.defense:
        if view.weapon:
            return f"Chance {chance} to hit"
        return f"Chance {chance} to win"
    only_roll = view.attack or view.defense
    assert only_roll
    return WORDING[view.type].chance_text(only_roll, chance)


def lines(view: ExchangeView, attacker: str, target: str) -> list[str]:
    """Returns the card's lines: who attacks whom, each side's roll, the damage and any Injury check."""
    opening = []
    if view.weapon:
        opening.append(f"{attacker} attacks {target} with {escape(view.weapon)}")
    elif not view.attack:
        opening.append(f"{attacker} contests {target}")
    if view.outcome == "Waiting":
        return [*opening, "No die falls until its player, or a GM, taps **Defend**."]
    return [
        *opening,
        *_roll_lines(view.attack, attacker, target),
        *_roll_lines(view.defense, target, None),
        *_damage_lines(view),
        *_harm_lines(view, target),
        *_injury_lines(view, target),
    ]


def _roll_lines(view: RollView | None, roller: str, target: str | None) -> list[str]:
    if view is None:
        return []
    wording = WORDING[view.type]
    task_lines = wording.task_lines(view.plan, roller, target)
    dice_lines = wording.dice_lines(view)
    if not dice_lines and not view.dice_shown:  # or the card would seem to break off
        task_lines[-1] += " (dice hidden)"
    return task_lines + dice_lines


def _damage_lines(view: ExchangeView) -> list[str]:
    """Returns the damage roll, and the sum that changed it if there was one."""
    if not view.damage:
        return []
    shown = []
    if view.success:
        shown.append(f"💥 {expressions.line(view.damage)}")
    if view.blow and (view.blow.multiplier != 1 or view.blow.reduction):
        shown.append(_damage_sum(view.damage.total, view.blow))
    return shown


def _damage_sum(rolled: int, blow: Blow) -> str:
    """Shows what became of the damage that was rolled, such as "6 × 2 − 3 stopped = 9"."""
    text = unsigned(rolled)
    if blow.multiplier != 1:
        text += f" × {blow.multiplier}"
    if blow.reduction > 0:
        text += f" − {blow.reduction:,} stopped"
    elif blow.reduction < 0:
        text += f" + {-blow.reduction:,} more"
    total = rolled * blow.multiplier - blow.reduction
    text += f" = {unsigned(total)}"
    if total < 0:
        text += ", so none"
    return text


def _harm_lines(view: ExchangeView, target: str) -> list[str]:
    """Returns what the target lost, or only how hurt it looks if its numbers may not be seen."""
    shown = []
    if view.dealt is not None and view.reserve:
        shown.append(f"{target} takes **{view.dealt:,} damage**")
        shown += reserves.change(*view.reserve)
        if view.void:
            shown.append(f"Void +{view.void:,}")
    if view.health == "down" or (view.health and view.dealt is None):
        shown.append(f"{target} is **{view.health}**")
    return shown


def wound_text(view: ExchangeView) -> str:
    """Says what came of an Injury check that has been rolled."""
    if view.wound:
        return f"a **{view.wound} wound**, whose effect the GM picks"
    return "**no wound**"


def _injury_lines(view: ExchangeView, target: str) -> list[str]:
    """Returns the Injury check and its wound, or says that one is due."""
    if view.injury:
        return [
            "**Injury check**",
            *_roll_lines(view.injury, target, None),
            f"{target} has {wound_text(view)}",
        ]
    if "injury" in view.offers:
        return ["An Injury check is due."]
    return []
