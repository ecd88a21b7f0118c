"""An Effort sheet: Talent dice, trained abilities, qualities and tools."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from bot.errors import Refusal
from bot.rules import effort
from bot.rules.document import Document
from bot.rules.sheets.grammar import (
    Once,
    Stat,
    after_keyword,
    bare_keyword,
    reading,
    split_last_word,
    split_marked,
    stat_name,
)
from bot.rules.sheets.usual import Modifiers, check_quality_name
from bot.text.names import by_fold, fold
from bot.text.numbers import number, number_within

_ABILITY = re.compile(r"([^()]*?) ?\( ?([^()]*?) ?\)")
_WITH = re.compile(" with ", re.IGNORECASE)
_EXAMPLES = "Lockpicking (Skills) 2d8, talent Skills d10, quality Agility +2 or tool Picks +1"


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
        entry = bare_keyword(entry)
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
        modifiers = Modifiers(self.qualities, self.tools)
        return [
            *(Stat(f"talent {category}", f"d{sides}") for category, sides in self.talents.items()),
            *(
                Stat(
                    f"{name} ({ability.category})",
                    f"2d{ability.training}{modifiers.text(ability.quality, ability.tool)}",
                )
                for name, ability in self.abilities.items()
            ),
            *(Stat(f"quality {name}", f"{value:{sign}}") for name, value in self.qualities.items()),
            *(Stat(f"tool {name}", f"{value:{sign}}") for name, value in self.tools.items()),
        ]

    def with_stats(self, stats: Sequence[Stat]) -> Self:
        sections = ("talents", "abilities", "qualities", "tools")
        sheet = self.but(**{section: dict(getattr(self, section)) for section in sections})
        reader, abilities = _Reader(sheet), []
        for stat in stats:
            with reading(stat) as (heading, value):
                if not value:
                    raise Refusal(f"It needs a value, such as {_EXAMPLES}.")
                if _ABILITY.fullmatch(heading) or not reader.put_keyworded(heading, value):
                    abilities.append(stat)
        modifiers = Modifiers(sheet.qualities, sheet.tools)
        for stat in abilities:  # last, because they may name qualities and tools typed after them
            with reading(stat) as (heading, value):
                reader.put_ability(heading, value, modifiers)
        return sheet

    def user_of(self, heading: str) -> str | None:
        """The heading of an ability whose usual quality or tool this is."""
        for name, ability in self.abilities.items():
            usual = {"quality": ability.quality, "tool": ability.tool}
            if heading in (f"{kind} {used}" for kind, used in usual.items() if used):
                return f"{name} ({ability.category})"
        return None

    def categories(self) -> list[str]:
        used = (ability.category for ability in self.abilities.values())
        return list(dict.fromkeys([*effort.CATEGORIES, *self.talents, *used]))

    def talent(self, category: str) -> int:
        return self.talents.get(category, effort.DEFAULT_TALENT)


class _Reader:
    """Fills in a sheet that nobody else holds yet."""

    def __init__(self, sheet: EffortSheet) -> None:
        self._sheet = sheet
        self._once = Once()
        self._categories = by_fold(sheet.categories())

    def put_keyworded(self, heading: str, value: str) -> bool:
        if (name := after_keyword(heading, "talent")) is not None:
            self._once.put(self._sheet.talents, self._category(name), effort.read_talent(value))
        elif (name := after_keyword(heading, "quality")) is not None:
            check_quality_name(name)
            self._once.put(self._sheet.qualities, _name(name), _modifier(value, name))
        elif (name := after_keyword(heading, "tool")) is not None:
            self._once.put(self._sheet.tools, _name(name), _modifier(value, name))
        return name is not None

    def put_ability(self, heading: str, value: str, modifiers: Modifiers) -> None:
        abilities, match = self._sheet.abilities, _ABILITY.fullmatch(heading)
        name = _name(match[1] if match else heading)
        # `Tool Use (Skills) 2d8` is an ability, but `tool Picks (fine) +1` must not become one.
        if fold(name).startswith(("quality ", "tool ")) and number(value) is not None:
            raise Refusal(
                "A quality's or tool's name can't hold brackets. For an ability, give dice, such as 2d8."
            )
        old = abilities.get(self._once.spelling(abilities, name))
        if match:
            category = self._category(match[2])
        elif old:
            category = old.category
        else:
            raise Refusal(f"Say what it is, as in {_EXAMPLES}.")
        training, *usual = _WITH.split(value, maxsplit=1)
        quality, tool = (
            modifiers.read(usual[0]) if usual else (old.quality, old.tool) if old else (None, None)
        )
        sides = effort.read_training(training)
        self._once.put(
            abilities, name, Ability(category=category, training=sides, quality=quality, tool=tool)
        )

    def _category(self, text: str) -> str:
        name = effort.read_category(_name(text))
        return self._categories.setdefault(fold(name), name)


def _name(text: str) -> str:
    return stat_name(text, also_barred="()")


def _modifier(text: str, name: str) -> int:
    return number_within(text, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, name)
