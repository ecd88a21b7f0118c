"""How Flux reads on a card. Numbers for GMs only are left out unless `unveiled`."""

from bot import limits
from bot.records.flux import FluxAsk, FluxPlan, FluxRoll
from bot.records.rolls import Named
from bot.rules import flux
from bot.text.numbers import counted, signed, unsigned
from bot.ui.card import FAILURE, SUCCESS, TRIUMPH
from bot.ui.text import dotted, escape


def verdict(roll: FluxRoll) -> str:
    if not roll.result.runs:
        return "Success · no roll needed"
    return f"{'Success' if roll.success else 'Failure'} · net {signed(roll.result.net)}"


def colour(roll: FluxRoll) -> int:
    return TRIUMPH if roll.result.critical else SUCCESS if roll.success else FAILURE


def subject(plan: FluxPlan) -> str:
    return escape(plan.power.name or "contest") if plan.power else "check"


def plan_lines(plan: FluxPlan, roller: str, target: str | None, unveiled: bool) -> list[str]:
    check = plan.check
    if plan.power and plan.against:
        ours = _side(plan.power, unveiled or not plan.npc)
        theirs = _side(plan.against, unveiled or not plan.hidden_difficulty)
        task = f"{roller}: {ours} against" + (f"\n{target}: {theirs}" if target else f" {theirs}")
    else:
        task = f"{roller}: check"
    if not unveiled:
        return [task, *_effects(check.faces)]
    return [f"{task}, need {check.terms.need}", *_pool(check), *_effects(check.faces)]


def result_lines(roll: FluxRoll, unveiled: bool) -> list[str]:
    check, result, lines = roll.plan.check, roll.result, []
    if result.runs:
        lines.append("🎲 " + ", ".join(" → ".join(map(str, run)) for run in result.runs))
        if unveiled:
            lines.append(_arithmetic(check, result))
    if check.terms.sure_win:
        lines.append("A sure win, whatever the dice" if result.runs else "A sure win")
    if result.stopped:
        lines.append(f"Stopped at the limit of {limits.ADDED_DICE} added dice")
    if result.critical or result.botch:
        lines.append(f"**{'Critical' if result.critical else 'Botch'}** may be invoked")
    if roll.chain:
        lines.append(_action(roll.chain, roll.cas if unveiled or not roll.plan.npc else None, roll))
    return lines


def ask_line(ask: FluxAsk, unveiled: bool) -> str:
    if ask.power is None or ask.against is None:
        return f"A Flux check, need {ask.need}" if unveiled else "A Flux check"
    if not unveiled:
        return f"**{escape(ask.power)}** contest"
    against = _side(Named(value=ask.against), shown=True)
    return f"**{escape(ask.power)}** against {against}" + (f", need {ask.need}" if ask.need != 1 else "")


def _side(power: Named, shown: bool) -> str:
    if not shown:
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


def _action(chain: flux.Chain, cas: int | None, roll: FluxRoll) -> str:
    count = f"Action {chain.actions}" + (f" of {cas}" if cas else "")
    if not chain.ended:
        return dotted(count, cas and chain.actions >= cas and "the last this round")
    ends_it = flux.after_action(flux.Chain(), roll.plan.check, roll.result, roll.plan.rules).ended
    return dotted(count, "no success, so the chain ends" if ends_it else "the chain had ended")
