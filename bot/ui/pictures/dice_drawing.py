"""Draws each die, to be read at 22 pixels on a light or a dark theme, with or without colour."""

import math
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.ui.card import FAILURE
from bot.ui.pictures.dice_pictures import Look, Picture

# In pixels. Drawing larger and shrinking smooths the edges.
_SIZE = 128
_DRAWN_AT = 256
_MIDDLE = _DRAWN_AT // 2
_BADGE_RADIUS = 46
_TOP_LEFT = _BADGE_RADIUS  # a badge's centre, on both axes
_BOTTOM_RIGHT = _DRAWN_AT - _BADGE_RADIUS

_WHITE = "#FFFFFF"
_DARK = "#1E1F22"
_GREY = "#8A8F98"
_BLUE = "#1D63D8"
_YELLOW = "#F2C230"
_ORANGE = f"#{FAILURE:06X}"


class _DieColours(NamedTuple):
    body: str | None
    edge: str
    number: str


# Without colour, the bodies are light, mid, dark and empty.
_COLOURS: dict[Look, _DieColours] = {
    "plain": _DieColours("#F2F3F5", "#6B7079", _DARK),
    "hit": _DieColours(_BLUE, _BLUE, _WHITE),
    "miss": _DieColours(_DARK, _ORANGE, "#FFB066"),
    "dropped": _DieColours(None, _GREY, _GREY),
}

# The strokes of a badge's symbol, each as its points from the badge's centre.
_Strokes = list[list[tuple[int, int]]]
_TICK = [[(-26, 0), (-8, 20), (26, -20)]]
_CROSS = [[(-21, -21), (21, 21)], [(-21, 21), (21, -21)]]
_PLUS = [[(-29, 0), (29, 0)], [(0, -29), (0, 29)]]


def png(picture: Picture) -> bytes:
    """Returns the picture as a PNG with a clear background."""
    image = Image.new("RGBA", (_DRAWN_AT, _DRAWN_AT))
    pen = ImageDraw.Draw(image)
    _draw_body(pen, picture)
    _draw_number(pen, picture)
    _draw_marks(pen, picture)
    data = BytesIO()
    image.reduce(_DRAWN_AT // _SIZE).save(data, "PNG")
    return data.getvalue()


def _draw_body(pen: ImageDraw.ImageDraw, picture: Picture) -> None:
    colours = _COLOURS[picture.look]
    if picture.is_square:
        box = (14, 14, _DRAWN_AT - 14, _DRAWN_AT - 14)
        pen.rounded_rectangle(box, radius=44, fill=colours.body, outline=colours.edge, width=14)
    else:
        angles = [math.radians(30 + 60 * corner) for corner in range(6)]
        corners = [(_MIDDLE + 136 * math.cos(angle), _MIDDLE + 127 * math.sin(angle)) for angle in angles]
        pen.polygon(corners, fill=colours.body, outline=colours.edge, width=12)


def _draw_number(pen: ImageDraw.ImageDraw, picture: Picture) -> None:
    size = 176 if picture.face < 10 else 136
    font = ImageFont.load_default(size)
    colour = _COLOURS[picture.look].number
    pen.text((_MIDDLE, _MIDDLE - 2), str(picture.face), colour, font, anchor="mm", stroke_width=5)


def _draw_marks(pen: ImageDraw.ImageDraw, picture: Picture) -> None:
    """Draws what shows that a die was dropped, hit, missed or was added."""
    if picture.look == "dropped":
        pen.line([(24, _DRAWN_AT - 24), (_DRAWN_AT - 24, 24)], _GREY, width=16)
    elif picture.look == "hit":
        _draw_badge(pen, _BOTTOM_RIGHT, _TICK, fill=_WHITE, ink=_BLUE)
    elif picture.look == "miss":
        _draw_badge(pen, _BOTTOM_RIGHT, _CROSS, fill=_ORANGE, ink=_DARK)
    if picture.is_added:
        _draw_badge(pen, _TOP_LEFT, _PLUS, fill=_YELLOW, ink=_DARK)


def _draw_badge(pen: ImageDraw.ImageDraw, centre: int, strokes: _Strokes, *, fill: str, ink: str) -> None:
    near = centre - _BADGE_RADIUS
    far = centre + _BADGE_RADIUS
    pen.ellipse((near, near, far, far), fill=fill, outline=ink, width=4)
    for stroke in strokes:
        pen.line([(centre + x, centre + y) for x, y in stroke], ink, width=17, joint="curve")
