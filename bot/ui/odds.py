"""Odds cards: the figures in words, and a chart of them."""

from typing import Any

from bot.records.views import Forecast
from bot.rules.sheets import System
from bot.text.numbers import percent
from bot.ui.card import Card, File
from bot.ui.games import WORDING
from bot.ui.pictures import charts
from bot.ui.roll_remarks import note_lines
from bot.ui.text import dotted, name


async def odds_card(system: System, forecast: Forecast[Any]) -> Card:
    """Returns the card of a roll's exact odds, with its chart."""
    wording = WORDING[system]
    summary = wording.odds_summary(forecast)
    roller = name(forecast.who, forecast.roller)
    target = name(forecast.target) if forecast.target else None
    task_lines = wording.task_lines(forecast.plan.view(), roller, target)
    return Card(
        f"{percent(summary.chance)} chance of {summary.chance_of}",
        note_lines(forecast.note) + task_lines + summary.lines,
        footer=_footer(forecast),
        files=[await picture(summary.chart)],
        private=forecast.private,
    )


async def picture(chart: charts.Chart) -> File:
    """Draws the chart, and returns it as a file for a card to show."""
    return File("chart.png", await charts.png(chart), chart.alt)


def _footer(forecast: Forecast[Any]) -> str:
    parts = ["Exact odds, no dice rolled"]
    if not forecast.who:
        parts.append("no sheet")
    return dotted(*parts, forecast.campaign)
