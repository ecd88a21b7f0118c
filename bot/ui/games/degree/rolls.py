"""How Degree reads on a card."""

from bot.records.degree import DegreeAsk, DegreePlanView, DegreeTask, DegreeView
from bot.records.rolls import Score
from bot.text.numbers import signed, unsigned
from bot.ui import conditions, reserves
from bot.ui.card import FAILURE, SUCCESS
from bot.ui.pictures.dice_pictures import Pictured, die
from bot.ui.text import escape


def verdict(roll: DegreeView) -> str:
    return f"{'Success' if roll.success else 'Failure'} · degree {signed(roll.result.degree)}"


def measure(roll: DegreeView) -> str:
    return signed(roll.result.degree)


def colour(roll: DegreeView) -> int:
    return SUCCESS if roll.success else FAILURE


def subject(plan: DegreePlanView) -> str:
    return escape(plan.attribute.name or "test")


def task_lines(plan: DegreePlanView, roller: str, target: str | None) -> list[str]:
    parts = [_score(plan.attribute, "attribute")]
    if plan.skill:
        parts.append(_score(plan.skill, "skill") + (" (unskilled)" if plan.lacks else ""))
    elif plan.lacks:
        parts.append(f"without {escape(plan.lacks)}")
    if plan.modifier is None:
        parts += ["hidden modifier"] if plan.hidden_difficulty else []
    elif plan.modifier or plan.reason:
        parts.append(_modifier(plan.modifier, plan.reason))
    return [f"{roller}: {', '.join(parts + conditions.modifiers(plan.statuses))}"]


def dice_lines(roll: DegreeView) -> list[str]:
    result = roll.result
    (a, b), (c, d) = result.added, result.subtracted
    luck = f" = {signed(result.luck)}"
    pictures = "(", die(6, a), " + ", die(6, b), ") − (", die(6, c), " + ", die(6, d), ")", luck
    rolled = Pictured(f"🎲 ({a} + {b}) − ({c} + {d}){luck}", *pictures)
    lines: list[str] = [rolled] if roll.dice_shown else []
    if roll.terms:
        first, *others = roll.terms
        added = "".join(f" {'−' if term < 0 else '+'} {abs(term)}" for term in others)
        capped = f", capped at {signed(result.degree)}" if result.degree != result.uncapped else ""
        lines.append(f"In all: {unsigned(first)}{added} = {signed(result.uncapped)}{capped}")
    if roll.plan.waived and not roll.success:
        lines.append("Damage waived")
    if roll.reserve and not roll.success:
        lines += reserves.change(*roll.reserve)
    elif roll.reserve and roll.reserve[1].bleed:  # it cost nothing, but the next turn will
        lines.append(reserves.line(roll.reserve[1]))
    return lines


def chance_text(roll: DegreeView, chance: str) -> str:
    return f"Chance {chance}"


def request_line(ask: DegreeTask) -> str:
    parts = [f"**{escape(ask.attribute)}** test"]
    if ask.skill:
        parts.append(f"skill {escape(ask.skill)}")
    if isinstance(ask, DegreeAsk) and (ask.modifier or ask.reason):
        parts.append(_modifier(ask.modifier, ask.reason))
    if not ask.damage:
        parts.append("no damage")
    return ", ".join(parts)


def _score(score: Score, what: str) -> str:
    return escape(score.name or what) + ("" if score.value is None else f" {signed(score.value)}")


def _modifier(modifier: int, reason: str) -> str:
    return f"modifier {signed(modifier)}" + (f" ({escape(reason)})" if reason else "")
