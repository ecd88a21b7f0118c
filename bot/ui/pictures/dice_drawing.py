"""Draws each die, to be read at 22 pixels on a light or a dark theme, with or without colour."""

import math
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.ui.card import FAILURE
from bot.ui.pictures.dice_pictures import Look, Picture

_SIZE, _DRAWN_AT = 128, 256  # pixels. Drawing larger and shrinking smooths the edges
_MIDDLE = _DRAWN_AT // 2
_BADGE = 46  # its radius
_WHITE, _DARK, _GREY, _BLUE, _ORANGE = "#FFFFFF", "#1E1F22", "#8A8F98", "#1D63D8", f"#{FAILURE:06X}"
# The body, its edge and its figures: light, mid, dark and empty.
_INKS: dict[Look, tuple[str | None, str, str]] = {
    "plain": ("#F2F3F5", "#6B7079", _DARK),
    "hit": (_BLUE, _BLUE, _WHITE),
    "miss": (_DARK, _ORANGE, "#FFB066"),
    "dropped": (None, _GREY, _GREY),
}
_TICK = [[(-26, 0), (-8, 20), (26, -20)]]
_CROSS = [[(-21, -21), (21, 21)], [(-21, 21), (21, -21)]]
_PLUS = [[(-29, 0), (29, 0)], [(0, -29), (0, 29)]]


def png(picture: Picture) -> bytes:
    image = Image.new("RGBA", (_DRAWN_AT, _DRAWN_AT))
    pen, (body, edge, ink) = ImageDraw.Draw(image), _INKS[picture.look]
    if picture.square:
        pen.rounded_rectangle((14, 14, _DRAWN_AT - 14, _DRAWN_AT - 14), 44, body, edge, width=14)
    else:
        angles = (math.radians(30 + 60 * corner) for corner in range(6))
        corners = [(_MIDDLE + 136 * math.cos(a), _MIDDLE + 127 * math.sin(a)) for a in angles]
        pen.polygon(corners, body, edge, width=12)
    font = ImageFont.load_default(176 if picture.face < 10 else 136)
    pen.text((_MIDDLE, _MIDDLE - 2), str(picture.face), ink, font, anchor="mm", stroke_width=5)
    far = _DRAWN_AT - _BADGE
    if picture.look == "dropped":
        pen.line([(24, _DRAWN_AT - 24), (_DRAWN_AT - 24, 24)], _GREY, width=16)
    elif picture.look != "plain":
        _badge(pen, far, *((_TICK, _WHITE, _BLUE) if picture.look == "hit" else (_CROSS, _ORANGE, _DARK)))
    if picture.added:
        _badge(pen, _BADGE, _PLUS, "#F2C230", _DARK)
    image.reduce(_DRAWN_AT // _SIZE).save(data := BytesIO(), "PNG")
    return data.getvalue()


def _badge(
    pen: ImageDraw.ImageDraw, at: int, strokes: list[list[tuple[int, int]]], paper: str, ink: str
) -> None:
    pen.ellipse((at - _BADGE, at - _BADGE, at + _BADGE, at + _BADGE), paper, ink, width=4)
    for stroke in strokes:
        pen.line([(at + x, at + y) for x, y in stroke], ink, width=17, joint="curve")
