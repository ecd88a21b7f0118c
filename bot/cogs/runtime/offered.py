"""The labels that autocomplete has lately offered. Their numbers may change before one is sent."""

from collections import OrderedDict
from collections.abc import Iterable

from discord.app_commands import Choice

_REMEMBERED = 5_000


class Offered:
    def __init__(self) -> None:
        self._values: OrderedDict[tuple[int, str], str] = OrderedDict()

    def remember(self, user_id: int, choices: Iterable[Choice[str]]) -> None:
        for choice in choices:
            if choice.name != choice.value:
                self._values[user_id, choice.name] = choice.value
                self._values.move_to_end((user_id, choice.name))
        while len(self._values) > _REMEMBERED:
            self._values.popitem(last=False)

    def value(self, user_id: int, label: str) -> str | None:
        return self._values.get((user_id, label))
