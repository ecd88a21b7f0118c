"""An Effort sheet: Talent dice, trained abilities, qualities and tools."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from bot.errors import Refusal
from bot.rules import effort
from bot.rules.document import Document
from bot.rules.names import fold, quoted, same_name
from bot.rules.numbers import number_within
from bot.rules.sheets.grammar import (
    Once,
    Stat,
    after_keyword,
    reading,
    split_last_word,
    split_marked,
    stat_name,
)

_ABILITY = re.compile(r"([^()]*?) ?\( ?([^()]*?) ?\)")
_WITH = re.compile(" with ", re.IGNORECASE)
_Usual = tuple[str | None, str | None]  # a quality and a tool


class Ability(Document):
    category: str
    training: int  # sides of its two dice
    quality: str | None = None
    tool: str | None = None


class EffortSheet(Document):
    system: Literal["effort"] = "effort"
    version: Literal[1] = 1
    talents: dict[str, int] = Field(default_factory=dict)
    abilities: dict[str, Ability] = Field(default_factory=dict)
    qualities: dict[str, int] = Field(default_factory=dict)
    tools: dict[str, int] = Field(default_factory=dict)

    @staticmethod
    def split(entry: str) -> Stat:
        if match := _ABILITY.match(entry):
            return Stat(match[0], entry[match.end() :].strip())
        if stat := split_marked(entry):
            return stat
        first, *usual = _WITH.split(entry, maxsplit=1)
        if not usual or fold(entry).startswith(("talent ", "quality ", "tool ")):
            return split_last_word(entry)
        heading, training = split_last_word(first)
        return Stat(heading, f"{training} with {usual[0]}")

    def stats(self) -> list[Stat]:
        return self._stats(sign="")

    def lines(self) -> list[str]:
        return [" ".join(stat) for stat in self._stats(sign="+")]

    def _stats(self, sign: str) -> list[Stat]:
        return [
            *(Stat(f"talent {category}", f"d{sides}") for category, sides in self.talents.items()),
            *(
                Stat(f"{name} ({ability.category})", f"2d{ability.training}{self._usual_text(ability)}")
                for name, ability in self.abilities.items()
            ),
            *(Stat(f"quality {name}", f"{value:{sign}}") for name, value in self.qualities.items()),
            *(Stat(f"tool {name}", f"{value:{sign}}") for name, value in self.tools.items()),
        ]

    def with_stats(self, stats: Sequence[Stat]) -> Self:
        sheet, once, abilities = self.model_copy(deep=True), Once(), []
        for stat in stats:
            with reading(stat) as (heading, value):
                if not value:
                    raise Refusal(f"It needs a value, such as {_EXAMPLES}.")
                if _ABILITY.fullmatch(heading) or not sheet._put_keyworded(heading, value, once):
                    abilities.append(stat)
        for stat in abilities:  # last, because they may name qualities and tools typed after them
            with reading(stat) as (heading, value):
                once.put(sheet.abilities, *sheet._read_ability(heading, value))
        return sheet

    def categories(self) -> list[str]:
        used = (ability.category for ability in self.abilities.values())
        return list(dict.fromkeys([*effort.CATEGORIES, *self.talents, *used]))

    def talent(self, category: str) -> int:
        return self.talents.get(category, effort.DEFAULT_TALENT)

    def _category(self, text: str) -> str:
        name = effort.read_category(_name(text))
        return same_name(name, self.categories()) or name

    def _put_keyworded(self, heading: str, value: str, once: Once) -> bool:
        if (category := after_keyword(heading, "talent")) is not None:
            once.put(self.talents, self._category(category), effort.read_talent(value))
            return True
        for keyword, section in (("quality", self.qualities), ("tool", self.tools)):
            if (name := after_keyword(heading, keyword)) is not None:
                once.put(
                    section,
                    _name(name),
                    number_within(value, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, name),
                )
                return True
        return False

    def _read_ability(self, heading: str, value: str) -> tuple[str, Ability]:
        match = _ABILITY.fullmatch(heading)
        name = _name(match[1] if match else heading)
        old = self.abilities.get(same_name(name, self.abilities) or name)
        if match:
            category = self._category(match[2])
        elif old:
            category = old.category
        else:
            raise Refusal(f"Say what it is, as in {_EXAMPLES}.")
        training, *usual = _WITH.split(value, maxsplit=1)
        quality, tool = (
            self._read_usual(usual[0]) if usual else (old.quality, old.tool) if old else (None, None)
        )
        return name, Ability(
            category=category, training=effort.read_training(training), quality=quality, tool=tool
        )

    def _read_usual(self, text: str) -> _Usual:
        readings = self._readings(text)
        if len(readings) > 1:
            raise Refusal(f"{quoted(text)} can be read two ways. Put quality or tool before each name.")
        if not readings and fold(text) != "nothing":
            raise Refusal(
                f"After “with” come a quality, a tool or one of each from this sheet, and {quoted(text)} "
                "is not that. Add them too, as in quality Agility +2, tool Picks +1."
            )
        return readings.pop() if readings else (None, None)

    def _readings(self, text: str) -> set[_Usual]:
        """Every way to read `Agility and Picks`, since a name may itself hold an "and"."""

        def named(part: str, keyword: str, section: dict[str, int]) -> str | None:
            return same_name(after_keyword(part, keyword) or part, section) or same_name(part, section)

        found = {(named(text, "quality", self.qualities), None), (None, named(text, "tool", self.tools))}
        for joint in re.finditer(" and ", text, re.IGNORECASE):
            left, right = text[: joint.start()], text[joint.end() :]
            for first, second in ((left, right), (right, left)):
                pair = named(first, "quality", self.qualities), named(second, "tool", self.tools)
                if all(pair):
                    found.add(pair)
                    break
        return found - {(None, None)}

    def _usual_text(self, ability: Ability) -> str:
        usual = {kind: name for kind, name in (("quality", ability.quality), ("tool", ability.tool)) if name}
        text = " and ".join(usual.values())
        if text and self._readings(text) != {(ability.quality, ability.tool)}:
            text = " and ".join(f"{kind} {name}" for kind, name in usual.items())
        return f" with {text}" if text else ""


_EXAMPLES = "Lockpicking (Skills) 2d8, talent Skills d10, quality Agility +2 or tool Picks +1"


def _name(text: str) -> str:
    return stat_name(text, also_barred="()")
