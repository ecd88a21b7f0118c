import asyncio
import subprocess
import sys
import threading
from io import BytesIO
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from PIL import Image

from bot.rules import effort, luck
from bot.rules.odds import degree as degree_odds
from bot.rules.odds import effort as effort_odds
from bot.rules.odds import flux as flux_odds
from bot.ui.games.degree import odds as degree_wording
from bot.ui.games.effort import odds as effort_wording
from bot.ui.games.flux import odds as flux_wording
from bot.ui.pictures import charts
from tests.rules.support import RULES, flux_check

ATTEMPT = effort.Attempt(tn=6, talent=10, training=8, quality=2, tool=1)


def flux_chart(**options):
    check = flux_check(**options)
    return flux_wording.chart(check, flux_odds.odds(check, RULES))


def effort_chart(attempt):
    return effort_wording.chart(
        effort_odds.outcomes(attempt), effort_odds.outcomes(attempt.replace(talent=20))
    )


def luck_chart(sides, counts):
    return charts.luck_chart(luck.judge_faces({sides: counts})[0])


def fills(chart):
    return "".join(bar.fill.name[0] for bar in chart.bars)


EXTREMES = {
    "100 dice": flux_chart(dice=97, bonus=-100, effects=["disrupted"]),
    "impossible": flux_chart(need=120, dice=-2, explode="none"),
    "at the cap": degree_wording.chart(degree_odds.odds(-30)),
    "tag": effort_chart(ATTEMPT.replace(tn=21)),
    "a million dice": luck_chart(20, dict.fromkeys(range(1, 21), 50_000)),
}


def test_flux_bars_turn_at_the_need_and_the_critical():
    chart = flux_chart(explode="none")
    assert (fills(chart), chart.divide) == ("FFFFSSC", 3.5)
    assert [bar.label for bar in chart.bars] == ["−3", "−2", "−1", "0", "+1", "+2", "+3"]
    assert "Success 37.0%, critical 3.7%, botch 0%" in chart.alt


def test_a_sure_win_shows_no_failure_and_an_impossible_roll_no_success():
    sure = flux_chart(gap=2, explode="none")
    assert (sure.title, fills(sure), sure.divide) == ("Success 100% · sure win", "SSSSSSC", None)
    assert (EXTREMES["impossible"].title, fills(EXTREMES["impossible"])) == ("Success 0% · need 120", "FFF")


def test_a_wide_pool_loses_only_its_thinnest_tails():
    bars = EXTREMES["100 dice"].bars
    assert len(bars) < 80
    assert 99.8 < sum(bar.height for bar in bars) < 100


def test_degree_shows_the_whole_scale():
    chart = degree_wording.chart(degree_odds.odds(0))
    assert fills(chart) == "B" + "F" * 9 + "S" * 11
    assert "Success 55.6%, bleed 0.1%, expected damage 1.4" in chart.alt


def test_effort_gives_each_figure_and_tells_outcomes_apart_without_colour():
    chart = effort_chart(ATTEMPT)
    assert chart.bars[3].label == "Triumph\n24.4%\n◆ 30.9%"
    assert "Triumph 24.4%. With a Supernal tag: Botch 2.1%" in chart.alt
    assert len({bar.fill.hatch for bar in chart.bars}) == 4
    assert "tag" not in effort_wording.chart(effort_odds.outcomes(ATTEMPT), None).alt


def test_luck_sets_rolled_against_expected():
    chart = luck_chart(4, {1: 7, 4: 3})
    assert ([bar.height for bar in chart.bars], chart.level.at) == ([7, 0, 0, 3], 2.5)
    assert "1: 7; 2: 0; 3: 0; 4: 3" in chart.alt


@pytest.fixture
def drawn(monkeypatch):
    """Each figure that is saved, with the thread that saved it."""
    figures, save = [], Figure.savefig

    def watch(figure, *arguments, **options):
        figures.append((figure, threading.current_thread()))
        save(figure, *arguments, **options)

    monkeypatch.setattr(Figure, "savefig", watch)
    charts._draw.cache_clear()
    return figures


@pytest.mark.parametrize("chart", EXTREMES.values(), ids=EXTREMES)
async def test_an_extreme_is_opaque_with_no_text_cut_off_or_overlapping(chart, drawn):
    picture = Image.open(BytesIO(await charts.png(chart)))
    assert (picture.format, picture.getchannel("A").getextrema()) == ("PNG", (255, 255))
    assert len(chart.alt) <= 1_024
    [(figure, _)] = drawn
    texts = [*figure.texts, *figure.legends, *figure.axes[0].get_xticklabels()]
    boxes = [text.get_window_extent() for text in texts]
    for box in boxes:
        assert all(figure.bbox.contains(x, y) for x, y in box.corners())
        assert box.count_overlaps(boxes) == 1


async def test_equal_charts_are_drawn_once_and_off_the_event_loop(drawn):
    first, second = await asyncio.gather(*(charts.png(luck_chart(2, {1: 1_234})) for _ in range(2)))
    [(_, thread)] = drawn
    assert first == second
    assert thread is not threading.current_thread()


def test_matplotlib_loads_only_to_draw_and_never_pyplot():
    script = """
import asyncio, sys
from bot.ui import help, luck, odds
from bot.ui.games.effort.odds import chart as effort_chart
from bot.ui.panel import cards
from bot.ui.pictures import charts
chart = effort_chart((0.25,) * 4, None)
print("matplotlib" in sys.modules)
asyncio.run(charts.png(chart))
print("matplotlib" in sys.modules, "matplotlib.pyplot" in sys.modules)
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True
    )
    assert printed.split() == ["False", "True", "False"]
