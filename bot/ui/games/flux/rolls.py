"""How a Flux roll, or a request for one, reads on a card."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.records.flux import FluxAsk, FluxPlanView, FluxTask, FluxView
from bot.records.rolls import Score
from bot.rules import flux
from bot.text.numbers import counted, signed, unsigned
from bot.ui import conditions
from bot.ui.card import FAILURE, SUCCESS, TRIUMPH
from bot.ui.games.sums import term
from bot.ui.pictures.dice_pictures import Look, Part, Pictured, die
from bot.ui.text import dotted, escape

_LOOKS: dict[int, Look] = {1: "hit", 0: "plain", -1: "miss"}  # by a face's score
_STUNNED_TARGET = "Stunned target: +1 die"
_ADDED_DICE: dict[flux.Explode, str] = {
    "both": "",  # the usual case goes unsaid
    "resonant": "Only 6s add a die",
    "discordant": "Only 1s add a die",
    "none": "No added dice",
}


def verdict(view: FluxView) -> str:
    """Returns the outcome, with the net if dice were rolled and may be seen."""
    if not view.dice_shown:
        return view.outcome
    if not view.result.runs:
        return "Success · no roll needed"
    return f"{view.outcome} · {measure(view)}"


def measure(view: FluxView) -> str:
    """Returns the net, or nothing if the dice are hidden."""
    if not view.dice_shown:
        return ""
    return f"net {signed(view.result.net)}"


def colour(view: FluxView) -> int:
    """Returns the colour of a critical, a success or a failure."""
    if view.result.critical:
        return TRIUMPH
    if view.success:
        return SUCCESS
    return FAILURE


def subject(plan: FluxPlanView) -> str:
    """Returns the name of the Power Level that is rolled, or else "contest" or "check"."""
    if plan.power:
        return escape(plan.power.name or "contest")
    return "check"


def task_lines(plan: FluxPlanView, roller: str, target: str | None) -> list[str]:
    """Returns who rolls what and what it needs, and then all that changes the usual roll."""
    task = _task(plan, roller, target)
    if plan.check is None:
        lines = [task]
    else:
        lines = [f"{task}, need {plan.check.terms.need}", *_pool_lines(plan.check)]
    return lines + _effect_lines(plan.faces) + _circumstance_lines(plan)


def dice_lines(view: FluxView) -> list[str]:
    """Returns the dice, how they make the net, and what follows from it."""
    result = view.result
    lines = []
    if result.runs:
        lines.append(_faces_line(result, view.plan.faces))
        if view.plan.check:
            lines.append(_arithmetic_line(view.plan.check, result))
    if view.sure_win and result.runs:
        lines.append("A sure win, whatever the dice")
    elif view.sure_win:
        lines.append("A sure win")
    if result.stopped:
        lines.append(f"Stopped at the limit of {limits.ADDED_DICE} added dice")
    if result.critical:
        lines.append("**Critical** may be invoked")
    elif result.botch:
        lines.append("**Botch** may be invoked")
    if view.chain:
        lines.append(_action_line(view.chain, view))
    return lines


def shared_lines(views: Sequence[FluxView], roller: str) -> list[str]:
    """Returns the actor's Power Level, all that changes each of its contests, and which action this is."""
    view = views[0]
    plan = view.plan
    assert plan.power
    lines = [f"{roller}: {_power_level(plan.power)}", *_effect_lines(plan.faces)]
    lines += _circumstance_lines(replace(plan, stunned_target=False))
    if view.chain:
        lines.append(_action_line(view.chain, view))
    return lines


def lines_for_a_target(view: FluxView) -> list[str]:
    """Returns one contest's other side and its dice."""
    plan = view.plan
    assert plan.against
    lines = [f"against {_power_level(plan.against)}"]
    if plan.check:
        lines = [f"{lines[0]}, need {plan.check.terms.need}", *_pool_lines(plan.check)]
    if plan.stunned_target:
        lines.append(_STUNNED_TARGET)
    return lines + dice_lines(replace(view, chain=None))


def chance_text(view: FluxView, chance: str) -> str:
    """Returns the footer's words for the chance of a success."""
    return f"Chance {chance}"


def request_line(task: FluxTask) -> str:
    """Returns what a request asks for, and says so if it counts as an action."""
    if task.action:
        return dotted(_requested_roll(task), "an action")
    return _requested_roll(task)


def _requested_roll(task: FluxTask) -> str:
    if not isinstance(task, FluxAsk):  # its difficulty is hidden
        if task.power:
            return f"**{escape(task.power)}** contest"
        return "A Flux check"
    if task.power is None or task.against is None:
        return f"A Flux check, need {task.need}"
    text = f"**{escape(task.power)}** against {_power_level(Score(None, task.against))}"
    if task.need != 1:
        text += f", need {task.need}"
    return text


def _task(plan: FluxPlanView, roller: str, target: str | None) -> str:
    """Says who rolls a check, or which Power Levels meet. A target's side takes a second line."""
    if not plan.power or not plan.against:
        return f"{roller}: check"
    own_side = f"{roller}: {_power_level(plan.power)}"
    other_side = _power_level(plan.against)
    if not target:
        return f"{own_side} against {other_side}"
    if plan.against.name is None and plan.against.value is not None:
        other_side += " as typed"
    return f"{own_side}\nagainst {target}: {other_side}"


def _power_level(power: Score) -> str:
    """Returns a Power Level's name, value and tier, or as much of that as may be seen."""
    if power.value is None and power.name:
        return f"{escape(power.name)} (hidden)"
    if power.value is None:
        return "a hidden Power Level"
    return f"{escape(power.name or '')} {unsigned(power.value)} (tier {flux.tier(power.value)})".strip()


def _pool_lines(check: flux.Check) -> list[str]:
    """Returns a line on the pool's size and on which faces add dice, or none if both are as usual."""
    line = dotted(_pool_size(check), _ADDED_DICE[check.explode])
    if not line:
        return []
    return [line]


def _pool_size(check: flux.Check) -> str:
    """Shows how the number of dice came about, such as "4 dice: 3 + 1", if anything changed it."""
    if not check.dice and not check.terms.bonus_dice:
        return ""
    text = f"{counted(check.pool, 'die', 'dice')}: {flux.BASE_POOL}"
    if check.dice:
        text += f" {term(check.dice)}"
    if check.terms.bonus_dice:
        text += f" {term(check.terms.bonus_dice)} for overwhelming advantage"
    if check.unfloored_pool < 1:
        text += ", and never under 1"
    return text


def _effect_lines(faces: flux.Faces) -> list[str]:
    """Returns the effects that change how the faces count, and those that were cancelled."""
    lines = []
    if faces.applied:
        applied = ", ".join(effect.title() for effect in faces.applied)
        lines.append(f"{applied}: {_succeeding_faces(faces)}, {_failing_faces(faces)}")
    if faces.cancelled:
        cancelled = ", ".join(effect.title() for effect in faces.cancelled)
        lines.append(f"Cancelled: {cancelled}")
    return lines


def _succeeding_faces(faces: flux.Faces) -> str:
    count = faces.scores.count(1)
    if count == 1:
        return "6 succeeds"
    return f"{7 - count}–6 succeed"


def _failing_faces(faces: flux.Faces) -> str:
    count = faces.scores.count(-1)
    if count == 1:
        return "1 fails"
    return f"1–{count} fail"


def _circumstance_lines(plan: FluxPlanView) -> list[str]:
    """Returns a line on statuses, a stunned target and a free roll, or none if none of them applies."""
    parts = list(conditions.modifiers(plan.statuses))
    if plan.stunned_target:
        parts.append(_STUNNED_TARGET)
    if plan.free:
        parts.append("Free: not an action")
    if not parts:
        return []
    return [dotted(*parts)]


def _faces_line(result: flux.Result, faces: flux.Faces) -> str:
    """Shows each die of the pool, followed by those that it added."""
    runs = []
    pictures: list[Part] = []
    for run in result.runs:
        runs.append(" → ".join(str(face) for face in run))
        if pictures:
            pictures.append(" ")
        for index, face in enumerate(run):
            score = faces.scores[face - 1]
            pictures.append(die(6, face, _LOOKS[score], added=index > 0))
    return Pictured(f"🎲 {', '.join(runs)}", *pictures)


def _arithmetic_line(check: flux.Check, result: flux.Result) -> str:
    """Shows how the net came about, such as "2 successes − 1 failure + 1 bonus = +2"."""
    scores = []
    for run in result.runs:
        scores += [check.faces.scores[face - 1] for face in run]
    text = f"{counted(scores.count(1), 'success', 'successes')} − {counted(scores.count(-1), 'failure')}"
    if check.bonus > 0:
        text += f" {term(check.bonus)} bonus"
    elif check.bonus < 0:
        text += f" {term(check.bonus)} penalty"
    if check.terms.automatic:
        text += f" {term(check.terms.automatic)} automatic"
    return f"{text} = {signed(result.net)}"


def _action_line(chain: flux.Chain, view: FluxView) -> str:
    """Says which of the round's actions this was, and whether another may follow."""
    action = f"Action {chain.actions}"
    if view.cas:
        action += f" of {view.cas}"
    if chain.ended and view.ends_chain:
        return dotted(action, "no success, so the chain ends")
    if chain.ended:
        return dotted(action, "the chain had ended")
    if view.cas and chain.actions >= view.cas:
        return dotted(action, "the last this round")
    return action
