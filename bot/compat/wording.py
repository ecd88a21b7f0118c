"""The first release's wording functions, which took a stored record and whether to show all its numbers."""

# ruff: noqa: ANN401
from typing import Any

from bot.records.degree import DegreePlan
from bot.records.effort import EffortPlan
from bot.records.flux import FluxPlan
from bot.ui import degree, effort, flux
from bot.ui.systems import WORDING, Wording

_BY_PLAN: dict[type, Wording] = {FluxPlan: flux, DegreePlan: degree, EffortPlan: effort}


def plan_lines(plan: Any, roller: str, target: str | None, unveiled: bool) -> list[str]:
    return _BY_PLAN[type(plan)].task_lines(plan.view(gm=unveiled), roller, target)


def result_lines(roll: Any, unveiled: bool) -> list[str]:
    return WORDING[roll.type].dice_lines(roll.view(gm=unveiled))


def ask_line(ask: Any, unveiled: bool) -> str:
    return WORDING[ask.system].request_line(ask if unveiled else ask.task())


class OldWording(Wording):
    def plan_lines(self, plan: Any, roller: str, target: str | None, unveiled: bool) -> list[str]:
        return plan_lines(plan, roller, target, unveiled)

    def result_lines(self, roll: Any, unveiled: bool) -> list[str]:
        return result_lines(roll, unveiled)

    def ask_line(self, ask: Any, unveiled: bool) -> str:
        return ask_line(ask, unveiled)
