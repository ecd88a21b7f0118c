"""Describes a rest in the log."""

from typing import Literal

from bot.records.open_detail import OpenDetail


class Rest(OpenDetail):
    """Holds how long a rest was."""

    type: Literal["rest"] = "rest"
    hours: int | None  # None for a full rest
