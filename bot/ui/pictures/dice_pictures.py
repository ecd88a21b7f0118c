"""Dice as pictures: which there are, and how a card's line says where they go."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Self

Look = Literal["plain", "hit", "miss", "dropped"]

MOST_SIDES = 20  # of a die with pictures


class Picture(NamedTuple):
    square: bool  # a d6. Every other die is a hexagon
    face: int
    look: Look
    added: bool

    @property
    def name(self) -> str:
        """Of its emoji, which a screen reader says. Uploads are never replaced: rename what you redraw."""
        words = ["d6" if self.square else "die", str(self.face), self.look, "added" * self.added]
        return "_".join(word for word in words if word not in ("", "plain"))


_LOOKS: tuple[Look, ...] = ("plain", "hit", "miss", "dropped")
# In the order of uploading, so the most used come first.
PICTURES = [
    Picture(square, face, look, added)
    for square, added in ((True, False), (True, True), (False, False), (False, True))
    for look in _LOOKS
    for face in range(1, (6 if square else MOST_SIDES) + 1)
    if not (added and look == "dropped")
]
NAMES = [picture.name for picture in PICTURES]

Part = Picture | str


class Pictured(str):
    """A line of text that also has a form with pictures. Whatever is made from it is plain text again.

    So a user's words can't become a picture, and logs, files and limits see only the text.
    """

    parts: Sequence[Part]

    def __new__(cls, text: str, *parts: Part) -> Self:
        line = super().__new__(cls, text)
        line.parts = parts or [text]
        return line


def die(sides: int, face: int, look: Look = "plain", *, added: bool = False) -> Picture:
    return Picture(sides == 6, face, look, added and look != "dropped")


def with_pictures(lines: Sequence[str], emojis: Mapping[str, str]) -> Sequence[str]:
    """The lines as they are, unless `emojis` has every picture that they need."""
    try:
        return [
            "".join(p if isinstance(p, str) else emojis[p.name] for p in line.parts)
            if isinstance(line, Pictured)
            else line
            for line in lines
        ]
    except KeyError:
        return lines
