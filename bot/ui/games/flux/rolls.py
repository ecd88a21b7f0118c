"""How Flux reads on a card."""

from bot import limits
from bot.records.flux import FluxAsk, FluxPlanView, FluxTask, FluxView
from bot.records.rolls import Score
from bot.rules import flux
from bot.text.numbers import counted, signed, unsigned
from bot.ui import conditions
from bot.ui.card import FAILURE, SUCCESS, TRIUMPH
from bot.ui.pictures.dice_pictures import Look, Part, Pictured, die
from bot.ui.text import dotted, escape

_LOOKS: dict[int, Look] = {1: "hit", 0: "plain", -1: "miss"}  # by a face's score


def verdict(roll: FluxView) -> str:
    if not roll.dice_shown:
        return roll.outcome
    if not roll.result.runs:
        return "Success · no roll needed"
    return f"{'Success' if roll.success else 'Failure'} · net {signed(roll.result.net)}"


def measure(roll: FluxView) -> str:
    return f"net {signed(roll.result.net)}" if roll.dice_shown else ""


def colour(roll: FluxView) -> int:
    return TRIUMPH if roll.result.critical else SUCCESS if roll.success else FAILURE


def subject(plan: FluxPlanView) -> str:
    return escape(plan.power.name or "contest") if plan.power else "check"


def task_lines(plan: FluxPlanView, roller: str, target: str | None) -> list[str]:
    if plan.power and plan.against:
        typed = target and plan.against.name is None and plan.against.value is not None
        theirs = _side(plan.against) + (" as typed" if typed else "")
        task = f"{roller}: {_side(plan.power)} against" + (
            f"\n{target}: {theirs}" if target else f" {theirs}"
        )
    else:
        task = f"{roller}: check"
    if plan.check is None:
        return [task, *_effects(plan.faces), *_circumstances(plan)]
    return [
        f"{task}, need {plan.check.terms.need}",
        *_pool(plan.check),
        *_effects(plan.faces),
        *_circumstances(plan),
    ]


def dice_lines(roll: FluxView) -> list[str]:
    check, result, lines = roll.plan.check, roll.result, list[str]()
    if result.runs:
        lines.append(_runs(result, roll.plan.faces))
        if check:
            lines.append(_arithmetic(check, result))
    if roll.sure_win:
        lines.append("A sure win, whatever the dice" if result.runs else "A sure win")
    if result.stopped:
        lines.append(f"Stopped at the limit of {limits.ADDED_DICE} added dice")
    if result.critical or result.botch:
        lines.append(f"**{'Critical' if result.critical else 'Botch'}** may be invoked")
    if roll.chain:
        lines.append(_action(roll.chain, roll))
    return lines


def chance_text(roll: FluxView, chance: str) -> str:
    return f"Chance {chance}"


def request_line(ask: FluxTask) -> str:
    return dotted(_asked(ask), ask.action and "an action")


def _asked(ask: FluxTask) -> str:
    if not isinstance(ask, FluxAsk):
        return f"**{escape(ask.power)}** contest" if ask.power else "A Flux check"
    if ask.power is None or ask.against is None:
        return f"A Flux check, need {ask.need}"
    against = _side(Score(None, ask.against))
    return f"**{escape(ask.power)}** against {against}" + (f", need {ask.need}" if ask.need != 1 else "")


def _side(power: Score) -> str:
    if power.value is None:
        return escape(power.name or "a hidden Power Level")
    return f"{escape(power.name or '')} {unsigned(power.value)} (tier {flux.tier(power.value)})".strip()


def _pool(check: flux.Check) -> list[str]:
    sources = [(check.dice, ""), (check.terms.bonus_dice, " for overwhelming advantage")]
    added = "".join(f" {'+' if count > 0 else '−'} {abs(count)}{why}" for count, why in sources if count)
    floor = ", and never under 1" if check.unfloored_pool < 1 else ""
    pool = added and f"{counted(check.pool, 'die', 'dice')}: {flux.BASE_POOL}{added}{floor}"
    adding = {"both": "", "resonant": "Only 6s add a die", "discordant": "Only 1s add a die"}
    return [text] if (text := dotted(pool, adding.get(check.explode, "No added dice"))) else []


def _effects(faces: flux.Faces) -> list[str]:
    lines = []
    if faces.applied:
        wins, losses = faces.scores.count(1), faces.scores.count(-1)
        succeed, fail = (
            "6 succeeds" if wins == 1 else f"{7 - wins}–6 succeed",
            "1 fails" if losses == 1 else f"1–{losses} fail",
        )
        lines.append(f"{', '.join(map(str.title, faces.applied))}: {succeed}, {fail}")
    if faces.cancelled:
        lines.append(f"Cancelled: {', '.join(map(str.title, faces.cancelled))}")
    return lines


def _runs(result: flux.Result, faces: flux.Faces) -> str:
    """Each die of the pool, followed by those that it added."""
    pictures: list[Part] = []
    for run in result.runs:
        pictures += [
            die(6, face, _LOOKS[faces.scores[face - 1]], added=at > 0) for at, face in enumerate(run)
        ]
        pictures.append(" ")
    return Pictured("🎲 " + ", ".join(" → ".join(map(str, run)) for run in result.runs), *pictures[:-1])


def _arithmetic(check: flux.Check, result: flux.Result) -> str:
    scores = [check.faces.scores[face - 1] for run in result.runs for face in run]
    text = f"{counted(scores.count(1), 'success', 'successes')} − {counted(scores.count(-1), 'failure')}"
    for count, what in (
        (check.bonus, "bonus" if check.bonus > 0 else "penalty"),
        (check.terms.automatic, "automatic"),
    ):
        if count:
            text += f" {'+' if count > 0 else '−'} {abs(count)} {what}"
    return f"{text} = {signed(result.net)}"


def _action(chain: flux.Chain, roll: FluxView) -> str:
    count = f"Action {chain.actions}" + (f" of {roll.cas}" if roll.cas else "")
    if not chain.ended:
        return dotted(count, roll.cas and chain.actions >= roll.cas and "the last this round")
    return dotted(count, "no success, so the chain ends" if roll.ends_chain else "the chain had ended")


def _circumstances(plan: FluxPlanView) -> list[str]:
    said = dotted(
        *conditions.modifiers(plan.statuses),
        plan.stunned_target and "Stunned target: +1 die",
        plan.free and "Free: not an action",
    )
    return [said] if said else []
