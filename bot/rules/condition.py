"""What play has done to a character in one campaign."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from bot.rules.document import Document
from bot.rules.flux import Chain, Effect
from bot.rules.reserves import Reserve
from bot.rules.sheets import DegreeSheet, Sheet
from bot.text.names import fold


class Loss(Document):
    lost: int = Field(default=0, ge=0)
    bleed: int = Field(default=0, ge=0)


class Condition(Document):
    version: Literal[1] = 1
    losses: dict[str, Loss] = Field(default_factory=dict)  # by folded attribute
    tags: int = Field(default=0, ge=0)
    effects: dict[Effect, int | None] = Field(default_factory=dict)  # rounds left; None lasts until removed
    chain: Chain = Chain()
    away: bool = False

    def reserve(self, sheet: DegreeSheet, attribute: str) -> Reserve:
        loss = self.losses.get(fold(attribute), Loss())
        return Reserve(
            attribute=attribute, maximum=sheet.maximum(attribute), lost=loss.lost, bleed=loss.bleed
        )

    def hurt_reserves(self, sheet: Sheet) -> list[Reserve]:
        """A loss to an attribute since taken off the sheet is kept, but not listed."""
        if not self.losses or not isinstance(sheet, DegreeSheet):
            return []
        return [self.reserve(sheet, name) for name in sheet.all_attributes() if fold(name) in self.losses]

    def reserves_changed(self, after: "Condition", sheet: Sheet) -> tuple[tuple[Reserve, Reserve], ...]:
        """The before and after of each reserve that differs."""
        if self.losses == after.losses or not isinstance(sheet, DegreeSheet):
            return ()
        pairs = ((self.reserve(sheet, name), after.reserve(sheet, name)) for name in sheet.all_attributes())
        return tuple((was, now) for was, now in pairs if was != now)

    def numbers(self, sheet: Sheet) -> dict[str, int]:
        """Every name that an expression may use, with Degree's attributes at their current scores."""
        return sheet.numbers({reserve.attribute: reserve.score for reserve in self.hurt_reserves(sheet)})

    def with_reserves(self, reserves: Iterable[Reserve]) -> Self:
        losses = self.losses | {fold(r.attribute): Loss(lost=r.lost, bleed=r.bleed) for r in reserves}
        return self.but(losses={name: loss for name, loss in losses.items() if loss.lost or loss.bleed})

    def after_turns(self, sheet: Sheet, turns: int) -> Self:
        """Bleeds tick and timed effects run down."""
        effects = {
            effect: None if rounds is None else rounds - turns
            for effect, rounds in self.effects.items()
            if rounds is None or rounds > turns
        }
        ticked = [reserve.after_turns(turns) for reserve in self.hurt_reserves(sheet)]
        return self.with_reserves(ticked).but(effects=effects)


WHOLE = Condition()
