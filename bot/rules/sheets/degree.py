"""A Degree sheet: attributes at their maximum, and skills."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from bot.errors import Refusal
from bot.rules.degree import ATTRIBUTES, SCALE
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
from bot.text.names import expand
from bot.text.numbers import number_within


class DegreeSheet(Document):
    system: Literal["degree"] = "degree"
    version: Literal[1] = 1
    attributes: dict[str, int] = Field(default_factory=dict)
    skills: dict[str, int] = Field(default_factory=dict)

    @staticmethod
    def split(entry: str) -> Stat:
        entry = bare_keyword(entry)
        return split_marked(entry) or split_last_word(entry)

    def stats(self) -> list[Stat]:
        return [Stat(heading, str(score)) for heading, score in self._scores()]

    def lines(self) -> list[str]:
        return [f"{heading} {score:+}" if score else f"{heading} 0" for heading, score in self._scores()]

    def _scores(self) -> list[tuple[str, int]]:
        return [*self.attributes.items(), *((f"skill {name}", score) for name, score in self.skills.items())]

    def with_stats(self, stats: Sequence[Stat]) -> Self:
        attributes, skills, once = dict(self.attributes), dict(self.skills), Once()
        for stat in stats:
            with reading(stat) as (heading, value):
                skill = after_keyword(heading, "skill")
                name = expand(stat_name(heading), ATTRIBUTES) if skill is None else stat_name(skill)
                if not value:
                    raise Refusal(f"It needs a value, such as {heading} +3.")
                score = number_within(value, -SCALE, SCALE, name)
                once.put(attributes if skill is None else skills, name, score)
        return self.but(attributes=attributes, skills=skills)

    def all_attributes(self) -> list[str]:
        """Those on the sheet, then the standard ones that are still 0."""
        return list(dict.fromkeys([*self.attributes, *ATTRIBUTES]))

    def maximum(self, attribute: str) -> int:
        return self.attributes.get(attribute, 0)
