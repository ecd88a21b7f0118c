"""How Effort reads on a card."""

from bot.records.effort import Choice, EffortAsk, EffortPlan, EffortPlanView, EffortTask, EffortView
from bot.rules import effort
from bot.text.numbers import counted, signed
from bot.ui import conditions, reserves
from bot.ui.card import FAILURE, SACRIFICE, SUCCESS, TRIUMPH
from bot.ui.pictures import dice_pictures
from bot.ui.pictures.dice_pictures import Pictured
from bot.ui.text import dotted, escape

UNDECIDED = "The player chooses: fail, or succeed at a cost."
DECIDED: dict[Choice, str] = {
    "fail": "**Chose to fail.**",
    "cost": "**Chose to succeed at a cost**, which the GM names.",
}


def verdict(roll: EffortView) -> str:
    return f"{effort.OUTCOMES[roll.result.effort]} · {roll.result.effort} Effort"


def measure(roll: EffortView) -> str:
    return f"{roll.result.effort} Effort"


def colour(roll: EffortView) -> int:
    return (FAILURE, SACRIFICE, SUCCESS, TRIUMPH)[roll.result.effort]


def subject(plan: EffortPlanView) -> str:
    return "Save" if plan.save else escape(plan.ability or plan.category or "Effort")


def task_lines(plan: EffortPlanView, roller: str, target: str | None) -> list[str]:
    tn = "a hidden target" if plan.tn is None else _target(plan.tn)
    untrained = ", untrained," if plan.sides and plan.sides[1] == effort.UNTRAINED else ""
    purpose = " for initiative" if plan.initiative else ""
    added = dotted(
        plan.boost and f"Boost {plan.boost}",
        *(f"{m} on each die" for m in conditions.modifiers(plan.statuses)),
    )
    return [f"{roller}: {subject(plan)}{untrained}{purpose} against {tn}", *filter(None, [added])]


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
    roles = ("Save",) * 3 if roll.plan.save else ("Talent", "Training", "Training")
    for die, face in enumerate(roll.result.faces):
        role = roles[die] + (f" d{sides[die]}" if sides else "")
        placed = "".join(f" + {value} {label}" for label, value, on in modifiers if on == die)
        if die == roll.result.lucky:
            placed = f" → {sides[die] if sides else 'its highest'} by Luck"
        hit = roll.reached[die]
        # A die whose size is hidden gets the picture that all sizes but the d6 share.
        picture = dice_pictures.die(
            sides[die] if sides else effort.SUPERNAL_TALENT, face, "hit" if hit else "miss"
        )
        lines.append(
            Pictured(f"🎲 {role}: {face}{placed} {'✓' if hit else '✘'}", picture, f"{placed} · {role}")
        )
    if idle := [f"{label} {signed(value)}" for label, value, on in modifiers if on is None]:
        how = "Left off, as no help" if roll.placement_shown else "Used wherever it helps"
        lines.append(f"{how}: {', '.join(idle)}")
    if sides and sides[0] == effort.SUPERNAL_TALENT:
        left = roll.tags_left
        lines.append("Supernal" if left is None else f"Supernal tag spent, {counted(left, 'tag')} left")
    lines += map(reserves.line, roll.paid)
    if roll.plan.initiative:
        lines.append(_place(roll))
    if roll.outcome == "Sacrifice":
        lines.append(DECIDED[roll.choice] if roll.choice else UNDECIDED)
    return lines


def chance_text(roll: EffortView, chance: str) -> str:
    """A Sacrifice can succeed too, so Effort says what its chance is of."""
    return f"Chance {chance} of 2+ Effort"


def request_line(ask: EffortTask) -> str:
    category = f" ({escape(ask.category)})" if ask.category else ""
    against = f" against {_target(ask.tn)}" if isinstance(ask, EffortAsk) else ""
    choice = ", with an ability of your choice," if ask.any_ability else ""
    return f"**{escape(ask.ability)}**{category}{choice}{against}".removesuffix(",")


def _target(tn: int) -> str:
    return f"{tn} ({effort.TARGETS[tn]})" if tn in effort.TARGETS else str(tn)


def _place(roll: EffortView) -> str:
    if roll.undecided:
        return "Goes after the opponents, or before them at a cost"
    return f"Goes {'before' if roll.success or roll.choice == 'cost' else 'after'} the opponents"
