"""Which module words each system's rolls."""

# ruff: noqa: ANN401
from typing import Any, Protocol

from bot.rules.sheets import System
from bot.ui import degree, effort, flux


class Wording(Protocol):
    """Each function takes that system's own record."""

    def verdict(self, roll: Any) -> str: ...
    def colour(self, roll: Any) -> int: ...
    def subject(self, plan: Any) -> str: ...
    def plan_lines(self, plan: Any, roller: str, target: str | None, unveiled: bool) -> list[str]: ...
    def result_lines(self, roll: Any, unveiled: bool) -> list[str]: ...
    def ask_line(self, ask: Any, unveiled: bool) -> str: ...


WORDING: dict[System, Wording] = {"flux": flux, "degree": degree, "effort": effort}
