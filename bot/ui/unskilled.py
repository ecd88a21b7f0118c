"""Roll unskilled. A refusal stores nothing, so its text holds the roll, and its button the characters."""

from pydantic import TypeAdapter

from bot.records.games import AnyOptions
from bot.records.repeats import Repeat, UnskilledOffer
from bot.text.numbers import signed
from bot.ui import refusals
from bot.ui.card import Card
from bot.ui.controls import Control

_OPTIONS: TypeAdapter[AnyOptions] = TypeAdapter(AnyOptions)


class RollUnskilled(Control, word="unskilled"):
    """Makes a Degree roll without the skill that its sheet lacks."""

    campaign_id: int  # 0 for the channel's
    sheet_id: int
    target_id: int  # 0 for none

    def repeat_in(self, shown: str) -> Repeat:
        """Returns the roll, given the text that `offer_card` put under its refusal."""
        command, *lines = shown.split("\n")
        given = dict(line.split(": ", 1) for line in lines)
        fields = {
            "character_id": self.sheet_id,
            "target_ids": [self.target_id] if self.target_id else [],
            "note": given.pop("note", ""),
            "visibility": given.pop("visibility", "public"),
        }
        options = _OPTIONS.validate_python({**given, "command": command.removeprefix("/"), "unskilled": True})
        return Repeat.model_validate({**fields, "options": options})


def offer_card(reason: str, offer: UnskilledOffer) -> Card:
    """Returns the refusal of a skill that the sheet lacks, with a button that rolls without it."""
    repeat = offer.repeat
    assert repeat.character_id
    given = repeat.options.given()
    if repeat.note:
        given["note"] = repeat.note
    if repeat.visibility != "public":
        given["visibility"] = repeat.visibility
    lines = [f"/{repeat.options.command}", *(f"{name}: {value}" for name, value in given.items())]
    way_out = "Or roll without it."
    if offer.penalty:
        way_out = f"Or roll unskilled, at {signed(offer.penalty)}."
    control = RollUnskilled(offer.campaign_id, repeat.character_id, next(iter(repeat.target_ids), 0))
    return refusals.refused(f"{reason} {way_out}", "\n".join(lines), [control.button("Roll unskilled")])
