"""What it takes to make a roll once more. Again and saved rolls both run on this."""

from typing import Literal, Self

from bot.rules.document import Document
from bot.rules.expressions.parser import bare_dice

Visibility = Literal["public", "secret", "blind"]
Given = dict[str, bool | int | str]  # a command's options, without those that were left out

# A GM allows these for one roll.
NEVER_REPEATED = ("force", "damage")
# Takes the place of a reason that is erased or kept back, since a large modifier can't go without one.
WITHHELD = "withheld"


def options_without_words(options: Given) -> Given:
    """Returns a roll's options without its reason, or the labels and notes of its dice."""
    if "reason" in options:
        return options | {"reason": WITHHELD}
    dice = options.get("dice")
    if not isinstance(dice, str):  # in Flux it is a number
        return options
    return options | {"dice": bare_dice(dice)}


class Authors(Document):
    """Who wrote a roll's note, and any words in its options, so that /forget finds each copy of them.

    None stands for whoever rolls or saves it.
    """

    note: int | None = None
    options: int | None = None


class Repeat(Document):
    """Stats are named in full, and characters by id."""

    command: str
    options: Given
    character_id: int | None = None
    target_id: int | None = None
    note: str = ""
    visibility: Visibility = "public"
    authors: Authors = Authors()

    @classmethod
    def of(cls, command: str, given: Given, **more: bool | int | str | None) -> Self:
        """`more` is what the roll itself shows. Whatever is empty or 0 there was left out."""
        options = {name: value for name, value in more.items() if value} | given
        return cls(command=command, options={n: v for n, v in options.items() if n not in NEVER_REPEATED})

    @property
    def sheet_ids(self) -> set[int]:
        return set(filter(None, (self.character_id, self.target_id)))

    @property
    def has_numbers(self) -> bool:
        """Someone typed a number into it, which against an NPC may be that NPC's."""
        return any(
            letter.isdigit()
            for name, value in self.options.items()
            if name != "weapon"
            for letter in str(value)
        )
