"""Describes and draws bar charts, sized for a phone. Each game makes its own `Chart` of its odds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.luck import FaceLuck
from bot.text.numbers import counted, signed
from bot.ui.pictures.drawing import draw_picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# A chart brings its own background, since no ink reads well on both of Discord's themes.
PAPER = "#1E1F22"
INK = "#F2F3F5"
FAINT = "#45484F"
_INCHES = (3.0, 2.2)  # a phone shows about 100 pixels an inch
DPI = 300
MARGIN = 0.07  # inches, clear of the corners that Discord rounds off
TEXT_POINTS = 9
_TITLE_POINTS = 11
_AXIS_LETTERS = 32  # how many fit side by side under the bars
_MOST_FACE_LABELS = 12  # a larger die has only some of its faces labelled
_GAPS_UP_TO = 25  # with more bars than this, gaps would leave no room for the patterns


class Fill(NamedTuple):
    """Says how a bar is painted. Fills differ in pattern as well as in colour."""

    name: str  # in the legend
    colour: str
    hatch: str = ""


FAILURE = Fill("Failure", "#E8710A", "////")
BLEED = Fill("Bleed", "#E8710A", "xxxxx")
SACRIFICE = Fill("Sacrifice", "#F2C230", "---")
SUCCESS = Fill("Success", "#3B82F6")
CRITICAL = Fill("Critical", "#9B59F6", "....")
_ROLLED = Fill("Rolled", "#3B82F6")


class Bar(NamedTuple):
    """Describes one bar. Its label goes under it, and may be empty."""

    label: str
    height: float
    fill: Fill


class Level(NamedTuple):
    """Describes a dashed line across the chart, to compare the bars with."""

    name: str  # in the legend
    at: float


class Markers(NamedTuple):
    """Describes a second figure for each bar, which is drawn as a diamond."""

    name: str  # in the legend
    heights: tuple[float, ...]


@dataclass(frozen=True)
class Chart:
    """Describes a bar chart. It holds no text that a user typed.

    It is plain data in tuples, because it is a cache's key and may be sent to a child process.
    """

    title: str
    alt: str  # describes the picture, for whoever can't see it
    bars: tuple[Bar, ...]
    axis: str = ""  # the x axis's title; if empty, each bar is labelled with its name and figure
    unit: str = "%"
    divide: float | None = None  # the position, in bars, of the line between failure and success
    level: Level | None = None
    markers: Markers | None = None


async def png(chart: Chart) -> bytes:
    """Draws the chart off the event loop, and returns the picture."""
    return await draw_picture(_draw, chart)


def bars_on_a_scale(chances: Mapping[int, float], fills: Mapping[int, Fill]) -> tuple[Bar, ...]:
    """Returns a bar for each value in `fills`, as high as its chance. Only round values are labelled."""
    widest_label = max(len(signed(value)) for value in fills)
    step = _label_step(len(fills), most_labels=_AXIS_LETTERS / (widest_label + 1))
    bars = []
    for value, fill in fills.items():
        label = ""
        if value % step == 0:
            label = signed(value)
        bars.append(Bar(label, 100 * chances.get(value, 0), fill))
    return tuple(bars)


def luck_chart(faces: FaceLuck) -> Chart:
    """Returns the chart of how often each face of a die came up, against what was expected."""
    times_by_face = dict(enumerate(faces.counts, 1))
    title = f"d{faces.sides} · {counted(faces.total, 'die', 'dice')}"
    counts = "; ".join(f"{face}: {times:,}" for face, times in times_by_face.items())
    alt = (
        f"Bar chart of faces rolled, {title}, against {faces.expected:,.1f} expected of each. "
        f"Mean {faces.mean:.2f} against {faces.expected_mean:g}. Counts by face: {counts}."
    )
    bars = [Bar(_face_label(face, faces.sides), times, _ROLLED) for face, times in times_by_face.items()]
    level = Level(f"Expected {faces.expected:,.1f}", faces.expected)
    return Chart(title=title, alt=alt, bars=tuple(bars), axis="Face", unit="", level=level)


def _face_label(face: int, sides: int) -> str:
    if sides <= _MOST_FACE_LABELS or face == 1 or face % 5 == 0:
        return str(face)
    return ""


def _label_step(bar_count: int, *, most_labels: float) -> int:
    """Returns the smallest of 1, 2, 5, 10, 20 and so on that leaves room for a label at each multiple."""
    power_of_ten = 1
    while True:
        for digit in (1, 2, 5):
            step = digit * power_of_ten
            if bar_count / step <= most_labels:
                return step
        power_of_ten *= 10


@lru_cache(maxsize=32)
def _draw(chart: Chart) -> bytes:
    # Imported late: it costs tens of megabytes, and many bots never draw.
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    layout = ConstrainedLayoutEngine(w_pad=MARGIN, h_pad=MARGIN)
    figure = Figure(figsize=_INCHES, dpi=DPI, facecolor=PAPER, layout=layout)
    figure.suptitle(chart.title, color=INK, fontsize=_TITLE_POINTS, fontweight="bold")
    axes = figure.add_subplot(facecolor=PAPER)
    _draw_bars(axes, chart)
    _draw_lines_and_markers(axes, chart)
    _draw_scales(axes, chart)
    _draw_legend(figure, axes)
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_bars(axes: "Axes", chart: Chart) -> None:
    """Draws the bars one fill at a time, so that the legend names each fill once."""
    width = 0.8
    if len(chart.bars) > _GAPS_UP_TO:
        width = 1
    visible_fills = dict.fromkeys(bar.fill for bar in chart.bars if bar.height)
    for fill in visible_fills:
        heights = {position: bar.height for position, bar in enumerate(chart.bars) if bar.fill == fill}
        legend_name = fill.name if chart.axis else None
        axes.bar(
            list(heights), list(heights.values()), width=width, label=legend_name,
            color=fill.colour, hatch=fill.hatch, edgecolor=PAPER, linewidth=0, antialiased=False,
        )  # fmt: skip


def _draw_lines_and_markers(axes: "Axes", chart: Chart) -> None:
    if chart.divide is not None:
        axes.axvline(chart.divide, color=INK, linewidth=1, linestyle="--")
    if chart.level:
        axes.axhline(chart.level.at, color=INK, linewidth=1.4, linestyle="--", label=chart.level.name)
    if chart.markers:
        axes.plot(
            chart.markers.heights, "D", label=chart.markers.name,
            color=INK, markeredgecolor=PAPER, markersize=7, clip_on=False, zorder=3,
        )  # fmt: skip


def _draw_scales(axes: "Axes", chart: Chart) -> None:
    labels = {position: bar.label for position, bar in enumerate(chart.bars) if bar.label}
    axes.set_xticks(list(labels), list(labels.values()))
    axes.set_xlim(-0.6, len(chart.bars) - 0.4)
    axes.set_ylim(bottom=0)
    axes.tick_params(colors=INK, labelsize=TEXT_POINTS, length=2, pad=2, left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(INK)
    if not chart.axis:
        axes.set_yticks([])
        return
    axes.set_xlabel(chart.axis, color=INK, fontsize=TEXT_POINTS, labelpad=2)
    axes.locator_params(axis="y", nbins=4, integer=True, steps=[1, 2, 5, 10])
    axes.yaxis.set_major_formatter("{x:,.0f}" + chart.unit)
    axes.grid(axis="y", color=FAINT, linewidth=0.6)
    axes.set_axisbelow(True)


def _draw_legend(figure: "Figure", axes: "Axes") -> None:
    """Adds a legend under the chart, if anything that was drawn has a name."""
    _, names = axes.get_legend_handles_labels()
    if names:
        figure.legend(
            loc="outside lower center", ncols=3, frameon=False, fontsize=TEXT_POINTS, labelcolor=INK,
            handlelength=1.4, handleheight=1.1, handletextpad=0.4, columnspacing=1, borderpad=0,
        )  # fmt: skip
