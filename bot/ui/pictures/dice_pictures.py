"""Dice as pictures: which there are, and how a card's line says where they go."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple, Self

Look = Literal["plain", "hit", "miss", "dropped"]

MOST_SIDES = 20  # of a die with pictures


class Picture(NamedTuple):
    """The picture of one face of a die."""

    is_square: bool  # a d6. Every other die is a hexagon
    face: int
    look: Look
    is_added: bool  # another die's result brought it into the roll

    @property
    def name(self) -> str:
        """Returns its emoji's name, which a screen reader says.

        Uploads are never replaced, so rename what you redraw.
        """
        shape = "d6" if self.is_square else "die"
        name = f"{shape}_{self.face}"
        if self.look != "plain":
            name += f"_{self.look}"
        if self.is_added:
            name += "_added"
        return name


def _pictures_of_shape(*, is_square: bool, is_added: bool) -> list[Picture]:
    sides = 6 if is_square else MOST_SIDES
    looks: list[Look] = ["plain", "hit", "miss"]
    if not is_added:
        looks.append("dropped")
    return [Picture(is_square, face, look, is_added) for look, face in product(looks, range(1, sides + 1))]


# In the order of uploading, so the most used come first.
PICTURES = [
    *_pictures_of_shape(is_square=True, is_added=False),
    *_pictures_of_shape(is_square=True, is_added=True),
    *_pictures_of_shape(is_square=False, is_added=False),
    *_pictures_of_shape(is_square=False, is_added=True),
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
    """Returns the picture of a die. One that was dropped does not show that it was added."""
    return Picture(is_square=sides == 6, face=face, look=look, is_added=added and look != "dropped")


def with_pictures(lines: Sequence[str], emojis: Mapping[str, str]) -> Sequence[str]:
    """Returns the lines with their dice as emojis, or all as they are if `emojis` lacks any picture."""
    try:
        return [_line_with_pictures(line, emojis) for line in lines]
    except KeyError:
        return lines


def _line_with_pictures(line: str, emojis: Mapping[str, str]) -> str:
    if not isinstance(line, Pictured):
        return line
    text = ""
    for part in line.parts:
        if isinstance(part, Picture):
            text += emojis[part.name]
        else:
            text += part
    return text
