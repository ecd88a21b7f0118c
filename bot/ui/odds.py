"""Odds cards: the figures in words, and a chart of them."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.records.degree import DegreePlan
from bot.records.effort import EffortPlan
from bot.records.flux import FluxPlan
from bot.records.views import Forecast, P
from bot.rules import effort, flux
from bot.rules.odds.degree import DegreeOdds
from bot.rules.odds.effort import EffortOdds
from bot.rules.odds.flux import FluxOdds
from bot.rules.sheets import System
from bot.text.numbers import percent, signed
from bot.ui.card import Card, File
from bot.ui.games import WORDING
from bot.ui.games.effort.rolls import dice_line
from bot.ui.pictures import charts
from bot.ui.text import dotted, escape, name


async def odds_card(system: System, forecast: Forecast[Any]) -> Card:
    """Returns the card of a roll's exact odds, with its chart."""
    cards: dict[System, Callable[[Forecast[Any]], Awaitable[Card]]] = {
        "flux": _flux_card,
        "degree": _degree_card,
        "effort": _effort_card,
    }
    return await cards[system](forecast)


async def _flux_card(forecast: Forecast[FluxPlan]) -> Card:
    check = forecast.plan.check
    odds: FluxOdds = forecast.odds
    lines = [f"Critical {percent(odds.critical)} · botch {percent(odds.botch)}"]
    if check.flat:
        lines.insert(0, f"{signed(check.flat)} to the net before any die")
    if check.terms.sure_win:
        lines.append(
            "A sure win" + (": a critical counts only if you set `roll`" if flux.needs_no_roll(check) else "")
        )
    if not odds.success:
        lines.append(f"Impossible: the highest net is {signed(odds.highest_net)}.")
    return await _card("flux", forecast, odds.success, lines, charts.flux_chart(check, odds))


async def _degree_card(forecast: Forecast[DegreePlan]) -> Card:
    odds: DegreeOdds = forecast.odds
    lines = [f"Expected damage {odds.mean_damage:.2f} · bleed {percent(odds.bleed)}"]
    if forecast.plan.waived:
        lines.append("Both would be waived.")
    if not odds.success:
        lines.append(
            f"Impossible: from {signed(forecast.plan.total)}, even +10 on the dice falls short of 0."
        )
    return await _card("degree", forecast, odds.success, lines, charts.degree_chart(odds))


async def _effort_card(forecast: Forecast[EffortPlan]) -> Card:
    plan = forecast.plan
    odds: EffortOdds = forecast.odds
    outcomes, chance = odds.outcomes, odds.chance
    shares = [f"{outcome} {percent(share)}" for outcome, share in zip(effort.OUTCOMES, outcomes, strict=True)]
    lines, with_tag = [dice_line(plan), dotted(*shares[:2]), dotted(*shares[2:])], None
    if not chance:
        lines.append(f"Impossible: two dice can't both reach {plan.attempt.tn}.")
    if odds.without_tag is not None:
        lines.append(f"Without the Supernal tag: {percent(odds.without_tag)}")
    elif odds.with_tag:
        with_tag, better = odds.with_tag.outcomes, odds.with_tag.chance
        lines.append(f"With a Supernal tag: {percent(better)}, {100 * (better - chance):.1f} points more")
    card = await _card("effort", forecast, chance, lines, charts.effort_chart(outcomes, with_tag))
    return replace(card, title=f"{percent(chance)} chance of Success or Triumph")


async def picture(chart: charts.Chart) -> File:
    return File("chart.png", await charts.png(chart), chart.alt)


async def _card(
    system: System, forecast: Forecast[P], chance: float, lines: list[str], chart: charts.Chart
) -> Card:
    roller, target = name(forecast.who, forecast.roller), forecast.target and name(forecast.target)
    note = [f"“{escape(forecast.note)}”"] if forecast.note else []
    return Card(
        f"{percent(chance)} chance of success",
        [*note, *WORDING[system].task_lines(forecast.plan.view(), roller, target), *lines],
        footer=dotted("Exact odds, no dice rolled", not forecast.who and "no sheet", forecast.campaign),
        files=[await picture(chart)],
        private=forecast.private,
    )
