"""The first release's list of buttons, and its check of the right to give away or delete a sheet."""

from typing import Literal

from bot.play.core import rights
from bot.play.core.character import Character
from bot.play.core.table import Table

Action = Literal[
    "undo", "view", "reveal", "fail", "cost", "fail_here", "cost_here", "turn", "roll", "rest", "close",
    "log", "delete_sheet", "delete_campaign", "forget", "import", "cancel_import", "cancel",
    "edit", "edit_again", "form",
]  # fmt: skip


def require_disposal(table: Table, character: Character, doing: str) -> None:
    (rights.require_may_delete if doing == "delete" else rights.require_may_give)(table, character)
