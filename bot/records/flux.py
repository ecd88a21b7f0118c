"""A Flux roll, and a GM's request for one."""

from typing import Literal

from bot.records.rolls import Named, Plan
from bot.rules import flux
from bot.rules.document import Document


class FluxPlan(Plan):
    check: flux.Check
    power: Named | None = None  # both sides are None in a plain check
    against: Named | None = None


class FluxRoll(Document):
    type: Literal["flux"] = "flux"
    plan: FluxPlan
    result: flux.Result
    chance: float
    chain: flux.Chain | None = None  # after this action, in combat
    cas: int = 1

    @property
    def success(self) -> bool:
        return self.result.success

    def dice(self) -> list[tuple[int, int]]:
        return [(6, face) for run in self.result.runs for face in run]


class FluxAsk(Document):
    system: Literal["flux"] = "flux"
    need: int = 1
    power: str | None = None
    against: int | None = None
