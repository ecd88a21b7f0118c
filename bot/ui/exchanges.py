"""How an attack or a Degree contest reads on a card, around its game's own wording of each roll."""

from bot.records.exchanges import ExchangeView
from bot.records.rolls import RollView
from bot.text.numbers import unsigned
from bot.ui import expressions, reserves
from bot.ui.card import FAILURE, NEUTRAL, SACRIFICE, SUCCESS
from bot.ui.games import WORDING
from bot.ui.text import dotted, escape


def verdict(view: ExchangeView) -> str:
    if view.outcome == "Waiting":
        return "Waiting for Defend"
    measures = [WORDING[roll.type].measure(roll) for roll in (view.attack, view.defense) if roll]
    measured = " against ".join(measures) + ("" if view.attack else " to defend")
    return dotted(view.outcome, measured, view.undecided and "Sacrifice to decide")


def subject(view: ExchangeView) -> str:
    if view.weapon:
        return f"attack with {escape(view.weapon)}"
    return f"{WORDING[view.type].subject(view.plan)} contest" if view.plan else "contest"


def colour(view: ExchangeView, *, npc_on_player: bool) -> int:
    """From the players' side."""
    if view.outcome == "Waiting" or view.undecided:
        return SACRIFICE
    return NEUTRAL if view.outcome == "Draw" else SUCCESS if view.success != npc_on_player else FAILURE


def summary(view: ExchangeView, target: str) -> str:
    """For the log."""
    return dotted(f"Against {target}", view.dealt is not None and f"{view.dealt:,} damage", view.health)


def chance_text(view: ExchangeView, chance: str) -> str:
    first = view.attack or view.defense
    assert first
    if view.attack and view.defense:
        return f"Chance {chance} to {'hit' if view.weapon else 'win'}"
    return WORDING[view.type].chance_text(first, chance)


def lines(view: ExchangeView, attacker: str, target: str) -> list[str]:
    if view.weapon:
        said = [f"{attacker} attacks {target} with {escape(view.weapon)}"]
    else:
        said = [] if view.attack else [f"{attacker} contests {target}"]
    if view.outcome == "Waiting":
        return [*said, "No die falls until its player, or a GM, taps **Defend**."]
    said += _roll(view.attack, attacker, target) + _roll(view.defense, target, None)
    said += _blow(view, target)
    if view.injury:
        wound = f"a **{view.wound} wound**, whose effect the GM picks" if view.wound else "**no wound**"
        said += ["**Injury check**", *_roll(view.injury, target, None), f"{target} has {wound}"]
    elif "injury" in view.offers:
        said.append("An Injury check is due.")
    return said


def _roll(roll: RollView | None, roller: str, target: str | None) -> list[str]:
    if roll is None:
        return []
    wording = WORDING[roll.type]
    return wording.task_lines(roll.plan, roller, target) + wording.dice_lines(roll)


def _blow(view: ExchangeView, target: str) -> list[str]:
    said = [f"💥 {expressions.line(view.damage)}"] if view.damage and view.success else []
    if blow := view.blow:
        steps = f" × {blow.multiplier}" if blow.multiplier != 1 else ""
        if blow.reduction:
            steps += (
                f" − {blow.reduction:,} stopped" if blow.reduction > 0 else f" + {-blow.reduction:,} more"
            )
        if steps and view.damage:
            left = view.damage.total * blow.multiplier - blow.reduction
            said.append(
                f"{unsigned(view.damage.total)}{steps} = {unsigned(left)}{', so none' if left < 0 else ''}"
            )
    if view.dealt is not None and view.reserve:
        said += [f"{target} takes **{view.dealt:,} damage**", *reserves.change(*view.reserve)]
        said += [f"Void +{view.void:,}"] if view.void else []
    if view.health == "down" or (view.health and view.dealt is None):
        said.append(f"{target} is **{view.health}**")
    return said
