"""How Effort reads on a card."""

from bot.records.effort import Choice, EffortAsk, EffortPlan, EffortPlanView, EffortTask, EffortView
from bot.rules import effort
from bot.text.numbers import counted, signed
from bot.ui import dice_pictures
from bot.ui.card import FAILURE, SACRIFICE, SUCCESS, TRIUMPH
from bot.ui.dice_pictures import Pictured
from bot.ui.text import escape

UNDECIDED = "The player chooses: fail, or succeed at a cost."
DECIDED: dict[Choice, str] = {
    "fail": "**Chose to fail.**",
    "cost": "**Chose to succeed at a cost**, which the GM names.",
}


def verdict(roll: EffortView) -> str:
    return f"{effort.OUTCOMES[roll.result.effort]} · {roll.result.effort} Effort"


def colour(roll: EffortView) -> int:
    return (FAILURE, SACRIFICE, SUCCESS, TRIUMPH)[roll.result.effort]


def subject(plan: EffortPlanView) -> str:
    return escape(plan.ability or plan.category or "Effort")


def task_lines(plan: EffortPlanView, roller: str, target: str | None) -> list[str]:
    tn = "a hidden target" if plan.tn is None else _target(plan.tn)
    untrained = ", untrained," if plan.sides and plan.sides[1] == effort.UNTRAINED else ""
    return [f"{roller}: {subject(plan)}{untrained} against {tn}"]


def dice_line(plan: EffortPlan) -> str:
    parts = [
        f"Talent d{plan.attempt.talent}{' (Supernal)' if plan.supernal else ''}",
        f"Training 2d{plan.attempt.training}",
    ]
    modifiers = {"quality": plan.quality, "tool": plan.tool}
    parts += [f"{escape(m.name or kind)} {signed(m.value)}" for kind, m in modifiers.items() if m]
    return ", ".join(parts)


def dice_lines(roll: EffortView) -> list[str]:
    sides, lines = roll.plan.sides, list[str]()
    modifiers = [(escape(named.name or kind), named.value, on) for kind, named, on in roll.modifiers]
    for die, face in enumerate(roll.result.faces):
        role = ("Talent", "Training", "Training")[die] + (f" d{sides[die]}" if sides else "")
        placed = "".join(f" + {value} {label}" for label, value, on in modifiers if on == die)
        hit = roll.reached[die]
        # A die whose size is hidden gets the picture that all sizes but the d6 share.
        picture = dice_pictures.die(
            sides[die] if sides else effort.SUPERNAL_TALENT, face, "hit" if hit else "miss"
        )
        lines.append(
            Pictured(f"🎲 {role}: {face}{placed} {'✓' if hit else '✘'}", picture, f"{placed} · {role}")
        )
    if idle := [f"{label} {signed(value)}" for label, value, on in modifiers if on is None]:
        lines.append(f"Left off, as no help: {', '.join(idle)}")
    if sides and sides[0] == effort.SUPERNAL_TALENT:
        left = roll.tags_left
        lines.append("Supernal" if left is None else f"Supernal tag spent, {counted(left, 'tag')} left")
    if roll.outcome == "Sacrifice":
        lines.append(DECIDED[roll.choice] if roll.choice else UNDECIDED)
    return lines


def chance_text(roll: EffortView, chance: str) -> str:
    """A Sacrifice can succeed too, so Effort says what its chance is of."""
    return f"Chance {chance} of 2+ Effort"


def request_line(ask: EffortTask) -> str:
    category = f" ({escape(ask.category)})" if ask.category else ""
    against = f" against {_target(ask.tn)}" if isinstance(ask, EffortAsk) else ""
    return f"**{escape(ask.ability)}**{category}{against}"


def _target(tn: int) -> str:
    return f"{tn} ({effort.TARGETS[tn]})" if tn in effort.TARGETS else str(tn)
