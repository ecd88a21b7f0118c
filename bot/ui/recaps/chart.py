"""Chooses whose health a recap's chart shows, scales it, and describes it in words."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.recaps import HealthStory, Recap
from bot.rules.reserves import SIZE
from bot.text.numbers import counted
from bot.ui.card import File
from bot.ui.pictures import health_chart
from bot.ui.recaps import characters
from bot.ui.text import clip

_MOST_STRIPS = 8
_DEPTH_OF_WORST_LOSS = 0.75  # of a strip, since at the bottom it would look like a critical loss
_LONGEST_ALT = 1_024  # that Discord takes


class _Charted(NamedTuple):
    name: str
    health: HealthStory
    heights: list[float]  # from 0 to 1, for each of its moments


async def files(recap: Recap) -> list[File]:
    """Returns the chart, or nothing if nobody's health changed."""
    charted = _hardest_hit(recap)
    if not charted:
        return []
    chart = health_chart.HealthChart(
        strips=tuple(map(_strip, charted)),
        steps=recap.steps,
        fights=tuple((fight.first_step, fight.last_step) for fight in recap.fights),
        rests=tuple(recap.rest_steps),
    )
    return [File("recap.png", await health_chart.png(chart), _alt_text(recap, charted))]


def left_out_text(recap: Recap) -> str:
    """Says that the chart lacks some characters whose health changed, if it does."""
    if sum(story.health is not None for story in recap.characters) > _MOST_STRIPS:
        return f"The chart has the {_MOST_STRIPS} hardest hit"
    return ""


def _hardest_hit(recap: Recap) -> list[_Charted]:
    """Returns those whose health changed and fell lowest, in the order of the card's lines."""
    healths = [(story.who.name, story.health) for story in recap.characters if story.health]
    losses = [moment.value for _, health in healths if not health.pool for moment in health.moments]
    worst_loss = max([SIZE, *losses])
    everyone = [_Charted(name, health, _heights(health, worst_loss)) for name, health in healths]
    kept = sorted(everyone, key=lambda one: min(one.heights))[:_MOST_STRIPS]
    return [one for one in everyone if one in kept]


def _heights(health: HealthStory, worst_loss: int) -> list[float]:
    """Scales a pool to its maximum. Degree's reserves share one scale, which the worst loss sets."""
    values = [moment.value for moment in health.moments]
    if health.pool:
        full = max(1, health.pool.maximum, *values)
        return [value / full for value in values]
    return [1 - _DEPTH_OF_WORST_LOSS * value / worst_loss for value in values]


def _strip(charted: _Charted) -> health_chart.Strip:
    points = []
    for moment, height in zip(charted.health.moments, charted.heights, strict=True):
        points.append(health_chart.Point(moment.step, height, moment.is_bleeding))
    return health_chart.Strip(charted.name, characters.health_figures(charted.health), tuple(points))


def _alt_text(recap: Recap, charted: Sequence[_Charted]) -> str:
    """Describes the chart for whoever can't see it."""
    marked = f"{counted(len(recap.fights), 'fight')} and {counted(len(recap.rest_steps), 'rest')}"
    sentences = [f"Chart of health through the session, with {marked} marked."]
    for one in charted:
        sentences.append(f"{one.name}: {characters.health_text(one.health).replace(' → ', ' to ')}.")
    return clip(" ".join(sentences), _LONGEST_ALT)
