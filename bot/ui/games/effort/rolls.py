"""How an Effort roll, or a request for one, reads on a card."""

from collections.abc import Sequence

from bot.records.effort import EffortAsk, EffortPlanView, EffortTask, EffortView, Placed
from bot.rules import effort
from bot.text.numbers import counted, signed
from bot.ui import conditions, reserves, sacrifices
from bot.ui.card import FAILURE, SACRIFICE, SUCCESS, TRIUMPH
from bot.ui.pictures.dice_pictures import Pictured, die
from bot.ui.text import dotted, escape

_COLOURS = (FAILURE, SACRIFICE, SUCCESS, TRIUMPH)  # by Effort, from 0 to 3
_ROLES = ("Talent", "Training", "Training")  # of the three dice


def verdict(view: EffortView) -> str:
    """Returns the outcome and the Effort."""
    return f"{view.outcome} · {measure(view)}"


def measure(view: EffortView) -> str:
    """Returns how many dice reached the target, such as "2 Effort"."""
    return f"{view.result.effort} Effort"


def colour(view: EffortView) -> int:
    """Returns the colour of the outcome."""
    return _COLOURS[view.result.effort]


def subject(plan: EffortPlanView) -> str:
    """Returns the name of the ability or category that is rolled, or else "Save" or "Effort"."""
    if plan.save:
        return "Save"
    return escape(plan.ability or plan.category or "Effort")


def task_lines(plan: EffortPlanView, roller: str, target: str | None) -> list[str]:
    """Returns who rolls what against which number, and then any boost and statuses."""
    return [f"{_task_line(plan, roller)} {_against(plan)}", *_addition_lines(plan)]


def dice_lines(view: EffortView) -> list[str]:
    """Returns a line for each die, then what the roll cost, and last the choice of a Sacrifice."""
    lines = [_die_line(view, index) for index in range(len(view.result.faces))]
    lines += _unplaced_lines(view)
    lines += _supernal_lines(view)
    lines += [reserves.line(pool) for pool in view.paid]
    if view.plan.initiative:
        lines.append(_initiative_line(view))
    return lines + _sacrifice_lines(view)


def shared_lines(views: Sequence[EffortView], roller: str) -> list[str]:
    """Returns the actor's three dice as they fell, what they cost, and the choice of any Sacrifice."""
    view = views[0]
    lines = [_task_line(view.plan, roller).removesuffix(","), *_addition_lines(view.plan)]
    for index, face in enumerate(view.result.faces):
        role, sides = _role_and_sides(view, index)
        luck = _raised_by(view, index) if index == view.result.lucky else ""
        lines.append(Pictured(f"🎲 {role}: {face}{luck}", die(sides, face), f"{luck} · {role}"))
    if view.modifiers:
        lines.append(f"Used wherever it helps: {_listed_modifiers(view.modifiers)}")
    lines += _supernal_lines(view)
    lines += [reserves.line(pool) for pool in view.paid]
    for scored in views:
        if scored.outcome == "Sacrifice":
            return lines + _sacrifice_lines(scored)
    return lines


def lines_for_a_target(view: EffortView) -> list[str]:
    """Returns which of the dice reached one target's number: "against 6: 7 ✓, 4 + 2 Agility ✓, 1 ✘"."""
    dice = []
    for index, face in enumerate(view.result.faces):
        mark = "✓" if view.reached[index] else "✘"
        dice.append(f"{face}{_raised_by(view, index)} {mark}")
    return [f"{_against(view.plan)}: {', '.join(dice)}"]


def chance_text(view: EffortView, chance: str) -> str:
    """Returns the footer's words for the chance. A Sacrifice can succeed too, so they say of what."""
    return f"Chance {chance} of 2+ Effort"


def request_line(task: EffortTask) -> str:
    """Returns the ability that a request asks for, with its target number unless that is hidden."""
    text = f"**{escape(task.ability)}**"
    if task.category:
        text += f" ({escape(task.category)})"
    if task.any_ability:
        text += ", with an ability of your choice,"
    if isinstance(task, EffortAsk):
        return f"{text} against {_target_number(task.tn)}"
    return text.removesuffix(",")


def _task_line(plan: EffortPlanView, roller: str) -> str:
    line = f"{roller}: {subject(plan)}"
    if plan.sides and plan.sides[1] == effort.UNTRAINED:
        line += ", untrained,"
    if plan.initiative:
        line += " for initiative"
    return line


def _against(plan: EffortPlanView) -> str:
    if plan.tn is None:
        return "against a hidden number"
    return f"against {_target_number(plan.tn)}"


def _addition_lines(plan: EffortPlanView) -> list[str]:
    """Returns a line on the boost and the statuses, or none if it has neither."""
    additions = []
    if plan.boost:
        additions.append(f"Boost {plan.boost}")
    additions += [f"{modifier} on each die" for modifier in conditions.modifiers(plan.statuses)]
    if not additions:
        return []
    return [dotted(*additions)]


def _sacrifice_lines(view: EffortView) -> list[str]:
    if view.outcome != "Sacrifice":
        return []
    if view.choice:
        return [sacrifices.DECIDED[view.choice]]
    return [sacrifices.UNDECIDED]


def _target_number(tn: int) -> str:
    """Returns a target number, with the rules' name for that difficulty if it has one."""
    if tn in effort.TARGETS:
        return f"{tn} ({effort.TARGETS[tn]})"
    return str(tn)


def _die_line(view: EffortView, index: int) -> str:
    """Shows one die: its role, its face, what raised it, and whether it reached the target."""
    face = view.result.faces[index]
    role, sides = _role_and_sides(view, index)
    if view.reached[index]:
        mark = "✓"
        picture = die(sides, face, "hit")
    else:
        mark = "✘"
        picture = die(sides, face, "miss")
    raised_by = _raised_by(view, index)
    return Pictured(f"🎲 {role}: {face}{raised_by} {mark}", picture, f"{raised_by} · {role}")


def _role_and_sides(view: EffortView, index: int) -> tuple[str, int]:
    """Returns what a die is called, such as "Talent d8", and the sides of its picture."""
    role = "Save" if view.plan.save else _ROLES[index]
    if view.plan.sides:
        return f"{role} d{view.plan.sides[index]}", view.plan.sides[index]
    # A die whose size is hidden gets the picture that all sizes but the d6 share.
    return role, effort.SUPERNAL_TALENT


def _raised_by(view: EffortView, index: int) -> str:
    """Returns what follows a die's face: the Luck that was spent on it, or the modifier that went on it."""
    if index == view.result.lucky:
        if view.plan.sides:
            return f" → {view.plan.sides[index]} by Luck"
        return " → its highest by Luck"
    on_this_die = [modifier for modifier in view.modifiers if modifier.on == index]
    return "".join(f" + {modifier.named.value} {_label(modifier)}" for modifier in on_this_die)


def _unplaced_lines(view: EffortView) -> list[str]:
    """Returns a line for any quality and tool that are shown on no die."""
    unplaced = [modifier for modifier in view.modifiers if modifier.on is None]
    if not unplaced:
        return []
    modifiers = _listed_modifiers(unplaced)
    if view.placement_shown:
        return [f"Left off, as no help: {modifiers}"]
    return [f"Used wherever it helps: {modifiers}"]


def _listed_modifiers(modifiers: Sequence[Placed]) -> str:
    return ", ".join(f"{_label(modifier)} {signed(modifier.named.value)}" for modifier in modifiers)


def _label(modifier: Placed) -> str:
    return escape(modifier.named.name or modifier.kind)


def _supernal_lines(view: EffortView) -> list[str]:
    """Returns a line if the Talent die is seen to be Supernal, with the tags left if one was spent."""
    sides = view.plan.sides
    if not sides or sides[0] != effort.SUPERNAL_TALENT:
        return []
    if view.tags_left is None:
        return ["Supernal"]
    return [f"Supernal tag spent, {counted(view.tags_left, 'tag')} left"]


def _initiative_line(view: EffortView) -> str:
    if view.undecided:
        return "Goes after the opponents, or before them at a cost"
    if view.success or view.choice == "cost":
        return "Goes before the opponents"
    return "Goes after the opponents"
