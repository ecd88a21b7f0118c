"""How Degree reads on a card. Numbers for GMs only are left out unless `unveiled`."""

from bot.records.degree import DegreeAsk, DegreePlan, DegreeRoll
from bot.records.rolls import Named
from bot.text.numbers import signed, unsigned
from bot.ui import reserves
from bot.ui.card import FAILURE, SUCCESS
from bot.ui.text import escape


def verdict(roll: DegreeRoll) -> str:
    return f"{'Success' if roll.success else 'Failure'} · degree {signed(roll.result.degree)}"


def colour(roll: DegreeRoll) -> int:
    return SUCCESS if roll.success else FAILURE


def subject(plan: DegreePlan) -> str:
    return escape(plan.attribute.name or "test")


def plan_lines(plan: DegreePlan, roller: str, target: str | None, unveiled: bool) -> list[str]:
    shown = unveiled or not plan.npc
    parts = [_score(plan.attribute, "attribute", shown)]
    if plan.skill:
        parts.append(_score(plan.skill, "skill", shown))
    if unveiled and (plan.modifier or plan.reason):
        parts.append(_modifier(plan.modifier, plan.reason))
    elif plan.hidden_difficulty and not unveiled:
        parts.append("hidden modifier")
    return [f"{roller}: {', '.join(parts)}"]


def result_lines(roll: DegreeRoll, unveiled: bool) -> list[str]:
    plan, result = roll.plan, roll.result
    (a, b), (c, d) = result.added, result.subtracted
    lines = [f"🎲 ({a} + {b}) − ({c} + {d}) = {signed(result.luck)}"]
    if unveiled:
        extras = [*([plan.skill.value] if plan.skill else []), *filter(None, [plan.modifier]), result.luck]
        added = "".join(f" {'−' if extra < 0 else '+'} {abs(extra)}" for extra in extras)
        capped = f", capped at {signed(result.degree)}" if result.degree != result.uncapped else ""
        lines.append(f"In all: {unsigned(plan.attribute.value)}{added} = {signed(result.uncapped)}{capped}")
    if plan.waived and not roll.success:
        lines.append("Damage waived")
    if roll.reserve and (unveiled or not plan.npc):
        lines += reserves.change(*roll.reserve)
    return lines


def ask_line(ask: DegreeAsk, unveiled: bool) -> str:
    parts = [f"**{escape(ask.attribute)}** test"]
    if ask.skill:
        parts.append(f"skill {escape(ask.skill)}")
    if unveiled and (ask.modifier or ask.reason):
        parts.append(_modifier(ask.modifier, ask.reason))
    return ", ".join(parts)


def _score(score: Named, what: str, shown: bool) -> str:
    return escape(score.name or what) + (f" {signed(score.value)}" if shown else "")


def _modifier(modifier: int, reason: str) -> str:
    return f"modifier {signed(modifier)}" + (f" ({escape(reason)})" if reason else "")
