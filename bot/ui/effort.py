"""How Effort reads on a card. Numbers for GMs only are left out unless `unveiled`."""

from bot.records.effort import Choice, EffortAsk, EffortPlan, EffortRoll
from bot.rules import effort
from bot.text.numbers import counted, signed
from bot.ui.card import FAILURE, SACRIFICE, SUCCESS, TRIUMPH
from bot.ui.text import escape

UNDECIDED = "The player chooses: fail, or succeed at a cost."
DECIDED: dict[Choice, str] = {
    "fail": "**Chose to fail.**",
    "cost": "**Chose to succeed at a cost**, which the GM names.",
}


def verdict(roll: EffortRoll) -> str:
    return f"{effort.OUTCOMES[roll.result.effort]} · {roll.result.effort} Effort"


def colour(roll: EffortRoll) -> int:
    return (FAILURE, SACRIFICE, SUCCESS, TRIUMPH)[roll.result.effort]


def subject(plan: EffortPlan) -> str:
    return escape(plan.ability or plan.category or "Effort")


def plan_lines(plan: EffortPlan, roller: str, target: str | None, unveiled: bool) -> list[str]:
    tn = _target(plan.attempt.tn) if unveiled or not plan.hidden_difficulty else "a hidden target"
    untrained = (
        ", untrained," if plan.attempt.training == effort.UNTRAINED and (unveiled or not plan.npc) else ""
    )
    return [f"{roller}: {subject(plan)}{untrained} against {tn}"]


def dice_line(plan: EffortPlan) -> str:
    parts = [
        f"Talent d{plan.attempt.talent}{' (Supernal)' if plan.supernal else ''}",
        f"Training 2d{plan.attempt.training}",
    ]
    return ", ".join(parts + [f"{label} {signed(value)}" for label, value, _ in _modifiers(plan)])


def result_lines(roll: EffortRoll, unveiled: bool) -> list[str]:
    plan, result = roll.plan, roll.result
    shown = unveiled or not plan.npc
    totals = effort.totals(plan.attempt, result.faces, result.quality_on, result.tool_on)
    modifiers = _modifiers(plan, result) if shown else []
    lines = []
    for die, (sides, face) in enumerate(roll.dice()):
        role = ("Talent", "Training", "Training")[die] + (f" d{sides}" if shown else "")
        placed = "".join(f" + {value} {label}" for label, value, on in modifiers if on == die)
        lines.append(f"🎲 {role}: {face}{placed} {'✓' if totals[die] >= plan.attempt.tn else '✘'}")
    if idle := [f"{label} {signed(value)}" for label, value, on in modifiers if on is None]:
        lines.append(f"Left off, as no help: {', '.join(idle)}")
    if plan.supernal and shown:
        left = roll.tags_left
        lines.append("Supernal" if left is None else f"Supernal tag spent, {counted(left, 'tag')} left")
    if result.effort == effort.SACRIFICE:
        lines.append(DECIDED[roll.choice] if roll.choice else UNDECIDED)
    return lines


def ask_line(ask: EffortAsk, unveiled: bool) -> str:
    category = f" ({escape(ask.category)})" if ask.category else ""
    return f"**{escape(ask.ability)}**{category}" + (f" against {_target(ask.tn)}" if unveiled else "")


def _target(tn: int) -> str:
    return f"{tn} ({effort.TARGETS[tn]})" if tn in effort.TARGETS else str(tn)


def _modifiers(plan: EffortPlan, result: effort.Result | None = None) -> list[tuple[str, int, int | None]]:
    """The name and value of each, and the die it went on."""
    placed = (result.quality_on, result.tool_on) if result else (None, None)
    both = zip((plan.quality, plan.tool), ("quality", "tool"), placed, strict=True)
    return [(escape(named.name or what), named.value, on) for named, what, on in both if named]
