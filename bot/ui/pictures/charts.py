"""Bar charts of odds and luck, sized for a phone. They hold no text that a user typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import accumulate, count
from typing import TYPE_CHECKING, NamedTuple

from bot.rules import degree, effort, flux
from bot.rules.luck import FaceLuck
from bot.rules.odds.degree import DegreeOdds
from bot.rules.odds.effort import success_or_triumph
from bot.rules.odds.flux import FluxOdds
from bot.text.numbers import counted, percent, signed, unsigned
from bot.ui.pictures.drawing import drawn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A chart brings its own background, since no ink reads well on both of Discord's themes.
_PAPER, _INK, _FAINT = "#1E1F22", "#F2F3F5", "#45484F"
_INCHES, _DPI = (3.0, 2.2), 300  # a phone shows about 100 pixels an inch
_MARGIN = 0.07  # inches, clear of the corners that Discord rounds off
_TEXT, _TITLE = 9, 11  # points
_AXIS_LETTERS = 32  # how many fit side by side under the bars
_UNSEEN_TAIL = 0.001
_GAPS_UP_TO = 25  # with more bars than this, gaps would leave no room for the patterns


class Fill(NamedTuple):
    """Each has a pattern as well as a colour."""

    name: str
    colour: str
    hatch: str = ""


_FAILURE = Fill("Failure", "#E8710A", "////")
_BLEED = Fill("Bleed", "#E8710A", "xxxxx")
_SACRIFICE = Fill("Sacrifice", "#F2C230", "---")
_SUCCESS = Fill("Success", "#3B82F6")
_CRITICAL = Fill("Critical", "#9B59F6", "....")
_ROLLED = Fill("Rolled", "#3B82F6")


class Bar(NamedTuple):
    label: str
    height: float
    fill: Fill


class Line(NamedTuple):
    name: str
    at: float


@dataclass(frozen=True)
class Chart:
    title: str
    alt: str
    bars: tuple[Bar, ...]
    axis: str = ""  # the x axis's title; if empty, each bar is labelled with its name and figure
    unit: str = "%"
    divide: float | None = None  # the position, in bars, of the line between failure and success
    level: Line | None = None
    with_tag: tuple[float, ...] = ()


def flux_chart(check: flux.Check, odds: FluxOdds) -> Chart:
    need, sure_win = check.terms.need, check.terms.sure_win

    def fill(net: int) -> Fill:
        return _CRITICAL if net >= odds.critical_from else _SUCCESS if sure_win or net >= need else _FAILURE

    nets = _visible(odds.nets)
    terms = "sure win" if sure_win else f"need {unsigned(need)}"
    likeliest = max(odds.nets, key=lambda net: round(odds.nets[net], 12))
    return Chart(
        title=f"Success {percent(odds.success)} · {terms}",
        alt=(
            f"Bar chart of net successes on {counted(check.pool, 'die', 'dice')}, {terms}. "
            f"Success {percent(odds.success)}, critical {percent(odds.critical)}, "
            f"botch {percent(odds.botch)}. "
            f"The likeliest net is {signed(likeliest)}, at {percent(odds.nets[likeliest])}."
        ),
        bars=_on_a_scale({net: (odds.nets.get(net, 0), fill(net)) for net in nets}),
        axis=f"Net successes on {counted(check.pool, 'die', 'dice')}",
        divide=need - nets.start - 0.5 if not sure_win and nets.start < need <= nets.stop else None,
    )


def degree_chart(odds: DegreeOdds) -> Chart:
    def fill(result: int) -> Fill:
        return _SUCCESS if degree.succeeds(result) else _BLEED if degree.bleeds(result) else _FAILURE

    scale = range(-degree.SCALE, degree.SCALE + 1)
    return Chart(
        title=f"Success {percent(odds.success)}",
        alt=(
            f"Bar chart of the degree of success, from −10 to +10. Success {percent(odds.success)}, "
            f"bleed {percent(odds.bleed)}, expected damage {odds.mean_damage:.1f}."
        ),
        bars=_on_a_scale({result: (odds.degrees.get(result, 0), fill(result)) for result in scale}),
        axis="Degree of success",
        divide=degree.SCALE - 0.5,
    )


def effort_chart(outcomes: tuple[float, ...], with_tag: tuple[float, ...] | None) -> Chart:
    def figures(chances: tuple[float, ...]) -> str:
        return ", ".join(f"{name} {percent(p)}" for name, p in zip(effort.OUTCOMES, chances, strict=True))

    labels = [f"{name}\n{percent(chance)}" for name, chance in zip(effort.OUTCOMES, outcomes, strict=True)]
    alt = f"Bar chart of the four outcomes: {figures(outcomes)}."
    if with_tag:
        labels = [f"{label}\n◆ {percent(chance)}" for label, chance in zip(labels, with_tag, strict=True)]
        alt += f" With a Supernal tag: {figures(with_tag)}."
    return Chart(
        title=f"Success or Triumph {percent(success_or_triumph(outcomes))}",
        alt=alt,
        bars=tuple(
            map(Bar, labels, (100 * p for p in outcomes), (_FAILURE, _SACRIFICE, _SUCCESS, _CRITICAL))
        ),
        with_tag=tuple(100 * chance for chance in with_tag or ()),
    )


def luck_chart(faces: FaceLuck) -> Chart:
    tally = dict(enumerate(faces.counts, 1))
    title = f"d{faces.sides} · {counted(faces.total, 'die', 'dice')}"
    return Chart(
        title=title,
        alt=(
            f"Bar chart of faces rolled, {title}, against {faces.expected:,.1f} expected of each. "
            f"Mean {faces.mean:.2f} against {faces.expected_mean:g}. "
            f"Counts by face: {'; '.join(f'{face}: {times:,}' for face, times in tally.items())}."
        ),
        bars=tuple(
            Bar(str(face) if faces.sides <= 12 or face == 1 or face % 5 == 0 else "", times, _ROLLED)
            for face, times in tally.items()
        ),
        axis="Face",
        unit="",
        level=Line(f"Expected {faces.expected:,.1f}", faces.expected),
    )


async def png(chart: Chart) -> bytes:
    return await drawn(_draw, chart)


def _visible(chances: Mapping[int, float]) -> range:
    """The values, less the tails that are too thin to see."""
    values = sorted(chances)
    so_far = list(zip(values, accumulate(chances[value] for value in values), strict=True))
    low = next(value for value, share in so_far if share > _UNSEEN_TAIL)
    high = next(value for value, share in so_far if share > 1 - _UNSEEN_TAIL)
    return range(low, high + 1)


def _on_a_scale(chances: Mapping[int, tuple[float, Fill]]) -> tuple[Bar, ...]:
    """Labels only round values, as many as fit."""
    room = _AXIS_LETTERS / (max(len(signed(value)) for value in chances) + 1)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if len(chances) / step <= room)
    return tuple(
        Bar("" if value % step else signed(value), 100 * chance, fill)
        for value, (chance, fill) in chances.items()
    )


@lru_cache(maxsize=32)
def _draw(chart: Chart) -> bytes:
    # Imported late: it costs tens of megabytes, and many bots never draw.
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    layout = ConstrainedLayoutEngine(w_pad=_MARGIN, h_pad=_MARGIN)
    figure = Figure(figsize=_INCHES, dpi=_DPI, facecolor=_PAPER, layout=layout)
    figure.suptitle(chart.title, color=_INK, fontsize=_TITLE, fontweight="bold")
    axes = figure.add_subplot(facecolor=_PAPER)
    _draw_marks(axes, chart)
    _draw_scales(axes, chart)
    if axes.get_legend_handles_labels()[0]:
        figure.legend(
            loc="outside lower center", ncols=3, frameon=False, fontsize=_TEXT, labelcolor=_INK,
            handlelength=1.4, handleheight=1.1, handletextpad=0.4, columnspacing=1, borderpad=0,
        )  # fmt: skip
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_marks(axes: "Axes", chart: Chart) -> None:
    for fill in dict.fromkeys(bar.fill for bar in chart.bars if bar.height):
        heights = {at: bar.height for at, bar in enumerate(chart.bars) if bar.fill == fill}
        axes.bar(
            list(heights), list(heights.values()), width=0.8 if len(chart.bars) <= _GAPS_UP_TO else 1,
            color=fill.colour, hatch=fill.hatch, edgecolor=_PAPER, linewidth=0, antialiased=False,
            label=fill.name if chart.axis else None,
        )  # fmt: skip
    if chart.divide is not None:
        axes.axvline(chart.divide, color=_INK, linewidth=1, linestyle="--")
    if chart.level:
        axes.axhline(chart.level.at, color=_INK, linewidth=1.4, linestyle="--", label=chart.level.name)
    if chart.with_tag:
        axes.plot(
            chart.with_tag, "D", color=_INK, markeredgecolor=_PAPER, markersize=7, clip_on=False, zorder=3,
            label="With a Supernal tag",
        )  # fmt: skip


def _draw_scales(axes: "Axes", chart: Chart) -> None:
    labels = {at: bar.label for at, bar in enumerate(chart.bars) if bar.label}
    axes.set_xticks(list(labels), list(labels.values()))
    axes.set_xlim(-0.6, len(chart.bars) - 0.4)
    axes.set_ylim(bottom=0)
    axes.tick_params(colors=_INK, labelsize=_TEXT, length=2, pad=2, left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(_INK)
    if not chart.axis:
        axes.set_yticks([])
        return
    axes.set_xlabel(chart.axis, color=_INK, fontsize=_TEXT, labelpad=2)
    axes.locator_params(axis="y", nbins=4, integer=True, steps=[1, 2, 5, 10])
    axes.yaxis.set_major_formatter("{x:,.0f}" + chart.unit)
    axes.grid(axis="y", color=_FAINT, linewidth=0.6)
    axes.set_axisbelow(True)
