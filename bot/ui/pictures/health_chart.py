"""Describes and draws a recap's chart: a strip for each character, with its health through the session."""

import re
from io import BytesIO
from typing import TYPE_CHECKING, Final, NamedTuple

from bot.ui.pictures.charts import BLEED, DPI, FAINT, INK, MARGIN, PAPER, SUCCESS, TEXT_POINTS
from bot.ui.pictures.drawing import draw_picture

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# In inches. A phone shows about 100 pixels of each.
_WIDTH = 3.0
_STRIP_HEIGHT = 0.68  # with its heading
_MOST_HEIGHT = 3.6  # of all the strips, past which each is lower
_LEGEND_HEIGHT = 0.3
_HEADING_WIDTH = _WIDTH - 2 * MARGIN - 0.12  # for a name and its figures, with a gap between them

_FEWEST_LETTERS = 4  # that a name is cut to
_FIGHT = "#F2C230"
_FIGHT_OPACITY = 0.25
_HEALTH_OPACITY = 0.55
_BLEED_HATCH = "/////"
_REST_LINE: Final = ":"


class Point(NamedTuple):
    """Holds a character's health from one step of the session on."""

    step: int
    height: float  # from 0 to 1
    is_bleeding: bool


class Strip(NamedTuple):
    """Describes one character's part of the chart."""

    name: str
    figures: str
    points: tuple[Point, ...]


class HealthChart(NamedTuple):
    """Describes the chart. It is plain data, because it may be sent to a child process."""

    strips: tuple[Strip, ...]
    steps: int
    fights: tuple[tuple[int, int], ...]  # the first and last step of each
    rests: tuple[int, ...]


async def png(chart: HealthChart) -> bytes:
    """Draws the chart off the event loop, and returns the picture."""
    return await draw_picture(_draw, chart)


def _draw(chart: HealthChart) -> bytes:
    # Imported late: it costs tens of megabytes, and many bots never draw.
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    count = len(chart.strips)
    height = min(_MOST_HEIGHT, count * _STRIP_HEIGHT) + _LEGEND_HEIGHT
    layout = ConstrainedLayoutEngine(w_pad=MARGIN, h_pad=MARGIN / 2, hspace=0, rect=(0, 0.01, 1, 0.98))
    figure = Figure(figsize=(_WIDTH, height), dpi=DPI, facecolor=PAPER, layout=layout)
    for number, strip in enumerate(chart.strips, 1):
        axes = figure.add_subplot(count, 1, number, facecolor=PAPER)
        _draw_heading(axes, strip, number)
        _draw_frame(axes, chart)
        _draw_health(axes, strip, last_step=chart.steps + 1)
    figure.legend(
        handles=_legend(chart), loc="outside lower center", ncols=4, frameon=False, fontsize=TEXT_POINTS,
        labelcolor=INK, handlelength=1.1, handletextpad=0.35, columnspacing=0.8, borderpad=0,
    )  # fmt: skip
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_heading(axes: "Axes", strip: Strip, number: int) -> None:
    """Writes the name and the figures above a strip. A dollar sign in a name starts no formula."""
    name = _drawable(strip.name)
    if name == "…":
        name = f"No. {number}"
    figures = _drawable(strip.figures)
    room = _HEADING_WIDTH - _inches_wide(figures, "normal")
    while len(name) > _FEWEST_LETTERS and _inches_wide(name, "bold") > room:
        name = f"{name[:-2].rstrip()}…"
    style = {"color": INK, "fontsize": TEXT_POINTS, "parse_math": False}
    axes.set_title(name, style | {"fontweight": "bold"}, loc="left", pad=3)
    axes.set_title(figures, style, loc="right", pad=3)


def _inches_wide(text: str, weight: str) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=TEXT_POINTS, weight=weight)
    points, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return points / 72


def _drawable(text: str) -> str:
    """Puts … in place of letters that the chart's font lacks, which would each be drawn as a box."""
    from matplotlib import font_manager

    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(weight="bold")))
    marked = "".join(letter if font.get_char_index(ord(letter)) else "…" for letter in text)
    return re.sub("…[… ]*…", "…", marked)


def _draw_frame(axes: "Axes", chart: HealthChart) -> None:
    """Draws what every strip has: its floor, the fights and the rests."""
    axes.set_xlim(0, chart.steps + 1)
    axes.set_ylim(0, 1.15)
    axes.set_xticks([])
    axes.set_yticks([])
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(FAINT)
    for first, last in chart.fights:
        axes.axvspan(first, last + 0.5, color=_FIGHT, alpha=_FIGHT_OPACITY, linewidth=0, zorder=0)
    for step in chart.rests:
        axes.axvline(step, color=INK, linewidth=1.2, linestyle=_REST_LINE, zorder=4)


def _draw_health(axes: "Axes", strip: Strip, *, last_step: int) -> None:
    """Draws health as steps, filled in one way while it bleeds and in another while it does not."""
    edges = [*(point.step for point in strip.points), last_step]
    heights = [point.height for point in strip.points]
    calm = [0 if point.is_bleeding else point.height for point in strip.points]
    bleeding = [point.height if point.is_bleeding else 0 for point in strip.points]
    axes.stairs(calm, edges, fill=True, color=SUCCESS.colour, alpha=_HEALTH_OPACITY, linewidth=0)
    axes.stairs(
        bleeding, edges, fill=True, facecolor=BLEED.colour, edgecolor=PAPER, hatch=_BLEED_HATCH, linewidth=0
    )
    axes.stairs(heights, edges, baseline=None, color=INK, linewidth=1.2, zorder=3, clip_on=False)


def _legend(chart: HealthChart) -> list["Artist"]:
    """Returns a key for each mark that the chart has."""
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    keys: list[Artist] = [Patch(label="Health", facecolor=SUCCESS.colour, alpha=_HEALTH_OPACITY)]
    if any(point.is_bleeding for strip in chart.strips for point in strip.points):
        keys.append(Patch(label="Bleed", facecolor=BLEED.colour, edgecolor=PAPER, hatch=_BLEED_HATCH))
    if chart.fights:
        keys.append(Patch(label="Fight", facecolor=_FIGHT, alpha=2 * _FIGHT_OPACITY))
    if chart.rests:
        keys.append(Line2D([], [], label="Rest", color=INK, linestyle=_REST_LINE))
    return keys
