"""Which entry a heading means: its keyword's kind, else what the sheet already has, else the game's own."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing.grammar import EACH_TURN, OUT_OF, reading
from bot.rules.sheets.entries import KEYWORDS, MAIN, Entries, SheetEntry, Stat
from bot.rules.sheets.headings import DICE, clean_heading, glossed, in_quotes, near_miss, unquoted
from bot.text.names import expand, fold, listed, same_name

_TITLES = {
    "attribute", "abilities", "ability", "ability scores", "characteristics", "statistics", "traits",
    "core stats", "base stats", "derived", "derived stats", "other", "skills", "powers", "power levels",
    "scores", "physical", "mental", "social",
}  # fmt: skip
_FIRST_WORD = re.compile(r"([^ :]*) ?:? ?(.*)")


class Meanings:
    """Reads headings for one sheet. Each game adds what it infers from a name with no keyword."""

    FAMILIAR: tuple[str, ...] = ()  # names that most of the game's sheets have

    def __init__(self, known: Entries, stats: Sequence[Stat]) -> None:
        self.known = known
        self.kinds: dict[str, list[str]] = {}  # by folded name
        self.exact: set[str] = set()  # the folded names that were given in quotation marks
        for entry in known.entries():
            self.kinds.setdefault(fold(entry.name), []).append(entry.kind)
        headings = [*self.kinds, *(stat.heading for stat in stats)]
        self._dice_in_names = {dice.lower() for heading in headings for dice in DICE.findall(heading)}

    @staticmethod
    def split(entry: str) -> Stat:
        """Finds where the value starts in one typed entry."""
        raise NotImplementedError

    def entries(self, stats: Sequence[Stat], *, released: bool = False) -> list[tuple[Stat, SheetEntry]]:
        found = []
        for stat in stats:
            with reading(stat) as (heading, value):
                entry = self.as_released(heading, value) if released else self.entry(heading, value)
            found.append((stat, entry._replace(value=stat.value) if entry.kind == "note" else entry))
        return found if released else self._with_maximums(found)

    def entry(self, heading: str, value: str) -> SheetEntry:
        if not (self.has(MAIN, heading) or self.has(*self.keyword(heading))):
            heading = self.keyword_first(clean_heading(heading))
        kind, rest = (None, heading) if self.is_known(heading) else self.keyword(heading)
        # Weapon Skill 5 is far more often a stat than a weapon with no dice.
        if kind == "weapon" and value.lstrip("+-").isdigit() and not heading.startswith("weapon "):
            kind, rest = (kind, rest) if self.has(kind, rest) else (None, heading)
        name, exact = self.name(rest, kind)
        if exact:
            return SheetEntry(kind or MAIN, name, value)
        if not self.has(kind, name):
            name = self.known.maximum_of(name) or name
        entry = SheetEntry(kind or self._kind(name, value), name, value)
        if not kind and entry.kind == "pool" and self.known.refills(name) and not EACH_TURN.fullmatch(value):
            entry = entry._replace(value=f"{value} each turn")
        return self.adjusted(entry)

    def as_released(self, heading: str, value: str) -> SheetEntry:
        """With only the first release's keywords, and the name as it stands."""
        kind, rest = self.keyword(heading)
        if kind and kind in KEYWORDS and fold(heading).startswith((f"{kind} ", f"{kind}:")):
            return SheetEntry(kind, rest, value)
        return SheetEntry(MAIN, heading, value)

    def is_known(self, heading: str) -> bool:
        """Whether the sheet has a stat of this very name, such as `pool Size`, and no pool called Size."""
        first, _, rest = heading.partition(" ")
        return self.has(MAIN, heading) and not (first and self.has(fold(first), rest))

    def has(self, kind: str | None, name: str) -> bool:
        return (kind or MAIN) in self.kinds.get(fold(name), ())

    def keyword(self, heading: str) -> tuple[str | None, str]:
        match = _FIRST_WORD.fullmatch(heading)
        first = fold(match[1]) if match else ""
        # A later keyword with no name after it is itself a name, as it was in the first release.
        if match and first in self.known.KEYWORDS and (match[2] or first in KEYWORDS):
            return self.known.KEYWORDS[first], match[2]
        return None, heading

    def keyword_first(self, heading: str) -> str:
        """`Climbing (skill)` is `skill Climbing`."""
        name, inside = glossed(heading)
        if fold(inside) not in self.known.KEYWORDS or self.has(MAIN, heading):
            return heading
        kind, first = self.known.KEYWORDS[fold(inside)], self.keyword(name)[0]
        return name if kind in (MAIN, first) else f"{kind} {name}"

    def name(self, text: str, kind: str | None) -> tuple[str, bool]:
        """The name, and whether it is to be taken exactly."""
        inside = unquoted(text)
        if inside is not None and (self.has(kind, inside) or not self.has(kind, text)):
            self.exact.add(fold(inside))
            return inside, True
        return (text if self.has(kind, text) else clean_heading(text)), False

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        return entry

    def kinds_of(self, name: str) -> list[str]:
        """Those on the sheet that the name may stand for with no keyword."""
        return [kind for kind in self.kinds.get(fold(name), ()) if kind not in ("weapon", "note")]

    def new_kind(self, name: str) -> str:
        """The kind of a name that has no keyword and is not on the sheet."""
        return MAIN

    def is_damage(self, value: str) -> bool:
        return any(dice.lower() not in self._dice_in_names for dice in DICE.findall(value))

    def can_be_negative(self, heading: str) -> bool:
        kind, name, *_ = self.entry(heading, "1")
        return kind not in ("pool", "weapon") and not self.known.is_pool(name)

    def section(self, title: str) -> str | None:
        """What a title such as `Skills:` adds to the entries below it. None if it is no such title."""
        return self.known.KEYWORDS.get(fold(title), MAIN if fold(title) in _TITLES else None)

    def in_section(self, stat: Stat, section: str) -> Stat:
        kind, name = self.keyword(stat.heading)
        if kind is not None and name and self.entry(*stat).kind == kind:
            return stat
        return Stat(f"{section} {stat.heading}".lstrip(), stat.value)

    def is_text(self, name: str, value: str) -> bool:
        """Whether `Species: Human` can only be a note, as opposed to a slip in a stat."""
        familiar = (*self.FAMILIAR, *self.known.POOLS)
        if self.keyword(name)[0] is not None or self.section(name) is not None:
            return False
        if self.kinds_of(name) or self.has("weapon", name) or self.known.maximum_of(name):
            return False
        return not (
            same_name(expand(name, familiar), familiar) or near_miss(name, familiar) or self.is_damage(value)
        )

    def with_bracket(self, stat: Stat, inside: str) -> Stat | None:
        """The stat with what was in brackets after its value, if that means something."""
        return None

    def _kind(self, name: str, value: str) -> str:
        if self.is_damage(value):
            return "weapon"
        kinds = self.kinds_of(name)
        if MAIN in kinds:
            return MAIN
        if len(kinds) > 1:
            readings = listed((f"{kind} {name}" for kind in kinds), "or")
            raise Refusal(
                f"That could be {readings}. Write the one you mean, or {in_quotes(name)} for a new one."
            )
        return kinds[0] if kinds else self.new_kind(name)

    def _with_maximums(self, found: list[tuple[Stat, SheetEntry]]) -> list[tuple[Stat, SheetEntry]]:
        """`HP 72, Max HP 102` is `HP 72/102`."""
        pools = [
            each for each in found if each[1].kind in (MAIN, "pool") and self.known.is_pool(each[1].name)
        ]
        for stat, entry in pools:
            others = [
                each for each in pools if each[0] is not stat and fold(each[1].name) == fold(entry.name)
            ]
            if len(others) == 1 and self._is_maximum(stat) and not self._is_maximum(others[0][0]):
                both = f"{others[0][1].value}/{entry.value}"
                if OUT_OF.fullmatch(both):
                    found[found.index((stat, entry))] = (stat, entry._replace(value=both))
                    found.remove(others[0])
        return found

    def _is_maximum(self, stat: Stat) -> bool:
        return self.known.maximum_of(self.keyword(clean_heading(stat.heading))[1]) is not None
