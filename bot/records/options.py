"""The options of a roll: what is rolled, apart from who rolls it and who may see it."""

from typing import ClassVar, Literal, Self

from bot.rules.document import Document

Visibility = Literal["public", "secret", "blind"]
GivenOptions = dict[str, bool | int | str]  # as in a slash command: only those that were not left out

# Takes the place of a reason that is erased or kept back, since a large modifier can't go without one.
WITHHELD = "withheld"


class RollOptions(Document):
    """The options of one of the commands that roll. Each such command has a subclass.

    A slash command fills one in as it was typed, and resolves it. From then on each stat has its whole name.
    """

    command: str  # as it is typed, such as "degree test"

    TAKES_TARGET: ClassVar[bool] = False
    # The fields that hold for one roll alone, such as what a GM allowed. Again and saved rolls drop them.
    NEVER_REPEATED: ClassVar[tuple[str, ...]] = ()

    def given(self) -> GivenOptions:
        """Returns the options that someone would have to type."""
        return self.model_dump(exclude={"command"}, exclude_defaults=True)

    def as_typed(self) -> tuple[str, GivenOptions]:
        """Returns the slash command that makes this roll, and its options."""
        return self.command, self.given()

    def to_repeat(self) -> Self:
        """Returns the options with which the same roll is made once more."""
        fields = type(self).model_fields
        return self.replace(**{name: fields[name].default for name in self.NEVER_REPEATED})

    def without_spending(self) -> Self:
        """Returns the options of the same roll with nothing paid to improve it. By default nothing is."""
        return self

    def without_words(self) -> Self:
        """Takes out any free text, such as a reason or a label. By default options have none."""
        return self

    @property
    def has_numbers(self) -> bool:
        """Says whether someone typed a number into it, which against an NPC may be that NPC's."""
        given = self.given()
        given.pop("weapon", None)  # a digit there is part of a name
        typed = " ".join(map(str, given.values()))
        return any(letter.isdigit() for letter in typed)


class ActionOptions(RollOptions):
    """The options of an action or a weapon, in any game. Each game has a subclass.

    Its command is the game's own attack command, or one such as "flux action" if it was started by `/act`.
    """

    weapon: str | None = None  # the name of any action. Left out, the actor's only weapon

    TAKES_TARGET: ClassVar = True

    def as_typed(self) -> tuple[str, GivenOptions]:
        given = self.given()
        if not self.command.endswith(" action"):
            return self.command, given
        given = {name: value for name, value in given.items() if value is not False}  # such as no tag
        return "act", {"name": given.pop("weapon", ""), **given}
