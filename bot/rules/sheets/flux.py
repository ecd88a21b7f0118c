"""A Flux sheet: numbers, and Power Levels that are sums of them."""

import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal, Self

from pydantic import Field

from bot.errors import Refusal
from bot.rules.document import Document
from bot.rules.flux import MAX_POWER
from bot.rules.sheets.grammar import BadStat, Once, Stat, check_length, reading, split_marked, stat_name
from bot.text.names import by_fold, did_you_mean, fold, quoted, same_name
from bot.text.numbers import number, within

MAX_CAS = 100
# A dash inside a word belongs to the name, as in Hand-to-Hand.
_OPERATOR = re.compile(r" ?(\+|(?<![^ ])-|-(?=[ 0-9])) ?")


class FluxSheet(Document):
    system: Literal["flux"] = "flux"
    version: Literal[1] = 1
    powers: dict[str, int | str] = Field(default_factory=dict)  # a number, or a sum as text

    @staticmethod
    def split(entry: str) -> Stat:
        heading, _, value = entry.partition(" ")
        marked = split_marked(entry)
        return marked if marked and "+" not in marked.heading else Stat(heading, value)

    def stats(self) -> list[Stat]:
        return [Stat(name, str(power)) for name, power in self.powers.items()]

    def lines(self) -> list[str]:
        return [
            f"{name} {power}" if isinstance(power, int) else f"{name} = {power}"
            for name, power in self.powers.items()
        ]

    def with_stats(self, stats: Sequence[Stat]) -> Self:
        powers, once, sources = dict(self.powers), Once(), {}
        for stat in stats:
            with reading(stat) as (heading, value):
                name = stat_name(heading)
                if len(_terms(name)) > 1:
                    raise Refusal("That dash would read as a minus in a sum. Leave it out of the name.")
                if not value:
                    raise Refusal(f"It needs a value, such as {name} 6 or {name} = Combat + Strength.")
                sources[once.put(powers, name, value)] = stat
        names = by_fold(powers)
        for name, stat in sources.items():
            with reading(stat) as (_, value):
                powers[name] = _read_power(value, names)
                # A sum is printed with spaces, and must still read back.
                check_length(Stat(name, str(powers[name])))
        sheet = self.but(powers=powers)
        try:
            levels = sheet.levels()
        except CycleError as cycle:
            loop = cycle.args[1][::-1]
            culprit = next(sources[name] for name in loop if name in sources)
            raise BadStat(culprit, f"A sum can't include itself ({' → '.join(loop)}).") from None
        for name, level in levels.items():
            with reading(sources.get(name, Stat(name, str(powers[name])))):
                low, high = (1, MAX_CAS) if fold(name) == "cas" else (-MAX_POWER, MAX_POWER)
                within(level, low, high, name)
        return sheet

    def levels(self) -> dict[str, int]:
        """Every stat's number as of now."""
        sums = {name: _terms(power) for name, power in self.powers.items() if isinstance(power, str)}
        levels = {name: power for name, power in self.powers.items() if isinstance(power, int)}
        uses = {name: [term for _, term in terms if term in sums] for name, terms in sums.items()}
        for name in TopologicalSorter(uses).static_order():
            levels[name] = sum(
                sign * (levels[term] if term in levels else int(term)) for sign, term in sums[name]
            )
        return {name: levels[name] for name in self.powers}

    def cas(self) -> int:
        """Combat Action Speed: actions a round."""
        name = same_name("CAS", self.powers)
        return self.levels()[name] if name else 1


def _terms(text: str) -> list[tuple[int, str]]:
    pieces = _OPERATOR.split(text if text.startswith(("+", "-")) else "+" + text)[1:]
    return [(-1 if sign == "-" else 1, term) for sign, term in zip(pieces[::2], pieces[1::2], strict=True)]


def _read_power(text: str, names: dict[str, str]) -> int | str:
    if (value := number(text)) is not None:
        return value
    pieces = []
    for sign, term in _terms(text):
        if not term:
            raise Refusal("A sum needs a stat or a number after each + and -.")
        value = number(term)
        name = names.get(fold(term)) if value is None else str(value)
        if name is None:
            hint = did_you_mean(term, list(names.values())) or " Add it too, or give a number."
            raise Refusal(f"The sum names {quoted(term)}, which is not on the sheet.{hint}")
        pieces += ["+" if sign > 0 else "-", name]
    return " ".join(pieces).removeprefix("+ ")
