"""What it takes to make a roll once more. Again and saved rolls both run on this."""

from typing import NamedTuple, get_args

from pydantic import ValidationError

from bot.errors import Refusal
from bot.records.dice import DiceOptions
from bot.records.games import AnyOptions, SystemOptions
from bot.records.options import GivenOptions, Visibility
from bot.rules.document import Document
from bot.text.names import quoted


class Authors(Document):
    """Who wrote a roll's note, and any words in its options, so that /forget finds each copy of them.

    None stands for whoever rolls or saves it.
    """

    note: int | None = None
    options: int | None = None


class Repeat(Document):
    """A roll to make once more: its options, with its characters by id."""

    options: AnyOptions
    character_id: int | None = None
    target_ids: tuple[int, ...] = ()  # with none, an action that is no attack is for whoever uses it
    note: str = ""
    visibility: Visibility = "public"
    authors: Authors = Authors()

    @property
    def sheet_ids(self) -> set[int]:
        """The ids of its character and its targets, where it has them."""
        return {sheet_id for sheet_id in (self.character_id, *self.target_ids) if sheet_id is not None}


class UnskilledOffer(NamedTuple):
    """A Degree roll whose skill the roller lacks, and what it would cost to roll without that."""

    campaign_id: int
    repeat: Repeat
    penalty: int


def read_options(command: str, given: GivenOptions) -> AnyOptions:
    """Returns the options of a roll from a file or a button, which hold only those that were given."""
    options_class = _options_class(command)
    repeatable = options_class.model_fields.keys() - {"command", *options_class.NEVER_REPEATED}
    unknown = given.keys() - repeatable
    if unknown:
        raise Refusal(f"A saved /{command} has no option {quoted(min(unknown))}.")
    try:
        return options_class.model_validate({"command": command, **given}, strict=True)
    except ValidationError as error:
        option = error.errors()[0]["loc"][0]
        raise Refusal(f"Its option {option} is missing, or of the wrong kind.") from None


def _options_class(command: str) -> type[AnyOptions]:
    options_class: type[AnyOptions]
    for options_class in (DiceOptions, *get_args(SystemOptions)):
        if command in get_args(options_class.model_fields["command"].annotation):
            return options_class
    raise Refusal(f"{quoted(command)} is no command that can be saved.")
