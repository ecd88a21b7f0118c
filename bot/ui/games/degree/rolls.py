"""How a Degree test, or a request for one, reads on a card."""

from collections.abc import Sequence

from bot.records.degree import DegreeAsk, DegreePlanView, DegreeTask, DegreeView
from bot.records.rolls import Score
from bot.rules import degree
from bot.text.numbers import signed, unsigned
from bot.ui import conditions, reserves
from bot.ui.card import FAILURE, SUCCESS
from bot.ui.games.sums import term
from bot.ui.pictures.dice_pictures import Part, Pictured, die
from bot.ui.text import escape


def verdict(view: DegreeView) -> str:
    """Returns the outcome and the degree."""
    return f"{view.outcome} · degree {measure(view)}"


def measure(view: DegreeView) -> str:
    """Returns the degree, with its sign."""
    return signed(view.result.degree)


def colour(view: DegreeView) -> int:
    """Returns the colour of a success or a failure."""
    if view.success:
        return SUCCESS
    return FAILURE


def subject(plan: DegreePlanView) -> str:
    """Returns the name of the attribute, or "test" if it is a plain number."""
    return escape(plan.attribute.name or "test")


def stats_rolled(plan: DegreePlanView) -> str:
    """Returns the attribute's name, and then any skill's in brackets."""
    if plan.skill and plan.skill.name:
        return f"{subject(plan)} ({escape(plan.skill.name)})"
    return subject(plan)


def task_lines(plan: DegreePlanView, roller: str, target: str | None) -> list[str]:
    """Returns one line, which says who rolls and lists all that is added to the dice."""
    parts = [_score_text(plan.attribute, unnamed="attribute")]
    if plan.skill:
        skill = _score_text(plan.skill, unnamed="skill")
        if plan.lacks:
            skill += " (unskilled)"
        parts.append(skill)
    elif plan.lacks:
        parts.append(f"without {escape(plan.lacks)}")
    if plan.modifier is None:
        if plan.hidden_difficulty:
            parts.append("hidden modifier")
    elif plan.modifier or plan.reason:
        parts.append(_modifier_text(plan.modifier, plan.reason))
    parts += conditions.modifiers(plan.statuses)
    return [f"{roller}: {', '.join(parts)}"]


def dice_lines(view: DegreeView) -> list[str]:
    """Returns the dice, the sum that makes the degree, and what the test cost."""
    lines = []
    if view.dice_shown:
        lines.append(_faces_line(view.result))
    if view.terms:
        lines.append(_sum_line(view.terms, view.result))
    if view.plan.waived and not view.success:
        lines.append("Damage waived")
    if view.reserve:
        before, after = view.reserve
        if not view.success:
            lines += reserves.change(before, after)
        elif after.bleed:  # it cost nothing, but the next turn will
            lines.append(reserves.line(after))
    return lines


def shared_lines(views: Sequence[DegreeView], roller: str) -> list[str]:
    """Returns the whole of the actor's test, which is the same against every target."""
    return task_lines(views[0].plan, roller, None) + dice_lines(views[0])


def lines_for_a_target(view: DegreeView) -> list[str]:
    return []


def chance_text(view: DegreeView, chance: str) -> str:
    """Returns the footer's words for the chance of a success."""
    return f"Chance {chance}"


def request_line(task: DegreeTask) -> str:
    """Returns the test that a request asks for, with its modifier unless that is hidden."""
    parts = [f"**{escape(task.attribute)}** test"]
    if task.skill:
        parts.append(f"skill {escape(task.skill)}")
    if isinstance(task, DegreeAsk) and (task.modifier or task.reason):
        parts.append(_modifier_text(task.modifier, task.reason))
    if not task.damage:
        parts.append("no damage")
    return ", ".join(parts)


def _score_text(score: Score, *, unnamed: str) -> str:
    """Returns a score's name, and its value if that may be seen. A plain number is called `unnamed`."""
    label = escape(score.name or unnamed)
    if score.value is None:
        return label
    return f"{label} {signed(score.value)}"


def _modifier_text(modifier: int, reason: str) -> str:
    text = f"modifier {signed(modifier)}"
    if reason:
        text += f" ({escape(reason)})"
    return text


def _faces_line(result: degree.Result) -> str:
    """Shows the four dice and what they come to, such as "(5 + 3) − (2 + 2) = +4"."""
    first, second = result.added
    third, fourth = result.subtracted
    total = f" = {signed(result.luck)}"
    added: list[Part] = [die(6, first), " + ", die(6, second)]
    subtracted: list[Part] = [die(6, third), " + ", die(6, fourth)]
    text = f"🎲 ({first} + {second}) − ({third} + {fourth}){total}"
    return Pictured(text, "(", *added, ") − (", *subtracted, ")", total)


def _sum_line(terms: tuple[int, ...], result: degree.Result) -> str:
    """Shows how the degree came about, such as "In all: 2 − 1 + 4 = +5"."""
    first, *others = terms
    written = [unsigned(first)] + [term(value) for value in others]
    line = f"In all: {' '.join(written)} = {signed(result.uncapped)}"
    if result.degree != result.uncapped:
        line += f", capped at {signed(result.degree)}"
    return line
