"""Decides which entry a heading means: its keyword's kind, else what the sheet has, else the game's own."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing.clauses.finding import ACTION_KEYWORD, cut_at_clause, is_meant_as_clauses
from bot.parsing.grammar import (
    EACH_TURN,
    OUT_OF,
    TypedEntry,
    blaming,
    cut_added_number,
    cut_after_amount,
    cut_at_recovers,
)
from bot.parsing.standard_names import StandardNames
from bot.rules.sheets import Sheet, SheetEntry, Stat, formulas
from bot.rules.sheets.entries import ACTION_KINDS, MAIN
from bot.text.headings import DICE, clean_heading, in_quotes, split_brackets, unquoted, words_of
from bot.text.names import fold, listed
from bot.text.numbers import number

NEED_KEYWORDS = (*ACTION_KINDS, "note")  # the kinds that a name and a number alone never mean
_WEAPON_DICE = (4, 6, 8, 10, 12)
_FIRST_WORD = re.compile(r"([^ :]*) ?:? ?(.*)")


class Meanings:
    """Reads headings for one sheet. Each game's subclass adds what it infers from a name with no keyword."""

    STANDARD: StandardNames
    ATTRIBUTES: tuple[str, ...] = ()  # names that every character has, typed or not
    CATEGORIES: tuple[str, ...] = ()  # the standard categories, if the game's entries have them
    MAIN_TAKES_FORMULAS = False  # an entry with no keyword may hold a formula

    # What an import needs to know of the game's spreadsheets.
    STANDARD_HEADINGS: tuple[str, ...] = ()  # text under one of these is a slip, never a note
    TELLING_KEYWORDS: tuple[str, ...] = ()  # a cell that starts with one of these is a stat's heading

    def __init__(self, known: Sheet, stats: Sequence[Stat]) -> None:
        """`known` is the sheet as it is, and `stats` are those that are about to be read."""
        self.known = known
        self.known_entries = known.entries()
        self.kinds: dict[str, list[str]] = {}  # of the known entries, by folded name
        self.exact: set[str] = set()  # the folded names that were given in quotation marks
        for entry in self.known_entries:
            self.kinds.setdefault(fold(entry.name), []).append(entry.kind)
        self._new_headings = [stat.heading for stat in stats]
        self._dice_in_names: set[str] = set()
        for heading in (*self.kinds, *(stat.heading for stat in stats)):
            self._dice_in_names.update(map(str.lower, DICE.findall(heading)))

    @staticmethod
    def split(entry: str) -> Stat:
        """Finds where the value starts in one typed entry."""
        raise NotImplementedError

    @classmethod
    def is_standard_heading(cls, heading: str) -> bool:
        """Tells whether a spreadsheet's heading is one that the game itself gives a meaning."""
        return words_of(heading) in map(str.lower, cls.STANDARD_HEADINGS)

    def entries(self, stats: Sequence[Stat]) -> list[TypedEntry]:
        """Returns each stat with the entry that it means."""
        typed_entries = []
        for stat in stats:
            with blaming(stat) as (heading, value):
                entry = self.entry(heading, value)
            if entry.kind == "note":
                entry = entry._replace(value=stat.value)  # a note keeps its own dashes and digits
            typed_entries.append(TypedEntry(stat, entry))
        return self.with_maximums_joined(typed_entries)

    def entry(self, heading: str, value: str) -> SheetEntry:
        """Returns the entry that a heading and its value mean."""
        if self.is_action(heading, value):
            name, _ = self.read_name(ACTION_KEYWORD.sub("", heading, count=1), "action")
            return SheetEntry("action", name, value)
        if not (self.has(MAIN, heading) or self.has(*self.split_keyword(heading))):
            heading = self.with_keyword_first(clean_heading(heading))
        kind, rest = self._meant_keyword(heading, value)
        name, is_exact = self.read_name(rest, kind)
        if is_exact and kind == "pool" and _is_only_a_rate(value):
            return SheetEntry(kind, name, self._with_ending_kept(name, value))
        if is_exact:
            return SheetEntry(kind or MAIN, name, value)
        if not self.has(kind, name):
            name = self.known.maximum_of(name) or name
        if not kind:
            kind = self._infer_kind(name, value)
            if kind == "pool":
                value = self._with_ending_kept(name, value)
        elif kind == "pool" and _is_only_a_rate(value):
            value = self._with_ending_kept(name, value)
        return self.adjusted(SheetEntry(kind, name, value))

    def is_action(self, heading: str, value: str) -> bool:
        """Tells whether the heading's first word is the keyword `action`, and not the start of a name."""
        keyword = ACTION_KEYWORD.match(heading)
        if not keyword:
            return False
        if unquoted(heading[keyword.end() :]) and not self.has(MAIN, heading):
            return True
        return is_meant_as_clauses(value) and not self._is_formula(value)

    def is_known(self, heading: str) -> bool:
        """Tells whether the sheet has a stat of this very name, such as `pool Size`, and no pool Size."""
        first, _, rest = heading.partition(" ")
        return self.has(MAIN, heading) and not (first and self.has(fold(first), rest))

    def has(self, kind: str | None, name: str) -> bool:
        """Tells whether the sheet has an entry of that kind and name. None stands for the main kind."""
        return (kind or MAIN) in self.kinds.get(fold(name), ())

    def split_keyword(self, heading: str) -> tuple[str | None, str]:
        """Returns the kind that the heading's keyword stands for, or None if it has none, and the rest."""
        match = _FIRST_WORD.fullmatch(heading)
        if not match:
            return None, heading
        first_word = fold(match[1])
        rest = match[2]
        # A shared keyword with no name after it is itself a name: a sheet may have a stat called Pool.
        if first_word in self.known.KEYWORDS and (rest or self.known.is_own_kind(first_word)):
            return self.known.KEYWORDS[first_word], rest
        return None, heading

    def with_keyword_first(self, heading: str) -> str:
        """Turns `Climbing (skill)` into `skill Climbing`."""
        name, in_brackets = split_brackets(heading)
        kind = self.known.KEYWORDS.get(fold(in_brackets))
        if kind is None or self.has(MAIN, heading):
            return heading
        kind_in_front, _ = self.split_keyword(name)
        if kind in (MAIN, kind_in_front):
            return name
        return f"{kind} {name}"

    def read_name(self, text: str, kind: str | None) -> tuple[str, bool]:
        """Returns the name in the text, and whether it was quoted and so is to be taken exactly."""
        inside = unquoted(text)
        if inside is not None and (self.has(kind, inside) or not self.has(kind, text)):
            self.exact.add(fold(inside))
            return inside, True
        if self.has(kind, text):
            return text, False
        return clean_heading(text), False

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        """Makes the game's own last changes to an entry whose name was not quoted."""
        return entry

    def kinds_of(self, name: str) -> list[str]:
        """Returns the kinds on the sheet that the name may stand for with no keyword."""
        return [kind for kind in self.kinds.get(fold(name), ()) if kind not in NEED_KEYWORDS]

    def new_kind(self, name: str) -> str:
        """Returns the kind of a name that has no keyword and is not on the sheet."""
        return MAIN

    def is_damage(self, value: str) -> bool:
        """Tells whether the value makes an entry a weapon: it has dice that are no part of a stat's name."""
        return any(dice.lower() not in self._dice_in_names for dice in DICE.findall(value))

    def may_be_negative(self, entry: SheetEntry) -> bool:
        return entry.kind not in ("pool", *ACTION_KINDS) and not self.known.is_pool(entry.name)

    def may_be_score(self, entry: SheetEntry) -> bool:
        """Tells whether the number may be a score, where the sheet keeps a modifier. By default none may."""
        return False

    def is_likely_score(self, entry: SheetEntry) -> bool:
        """Tells whether such a number is too high to be a likely modifier. By default none is."""
        return False

    def unsigned_namesake(self, entry: SheetEntry) -> SheetEntry | None:
        """Returns the sheet's entry of that kind and name, unless that is written with a sign."""
        for old in self.known_entries:
            is_same = old.kind == entry.kind and fold(old.name) == fold(entry.name)
            if (
                is_same
                and old.kind != "action"
                and not (self.known.is_signed(old) or old.value.startswith("-"))
            ):
                return old
        return None

    def raised(self, entry: SheetEntry, by: int) -> SheetEntry:
        """Returns the entry with that much added to its number, its formula or its damage."""
        amount, ending = cut_after_amount(entry.value)
        if entry.kind == "weapon":
            amount, ending = cut_at_clause(entry.value)
        pool = self.known.pools.get(entry.name)
        if entry.kind == "pool" and pool:
            amount, ending = str(pool.size), pool.ending
        return entry._replace(value=f"{_with_added(amount, by)}{ending}")

    def die_sizes(self, entry: SheetEntry) -> Sequence[int]:
        """Returns the sides that the entry's dice may be raised through. By default only a weapon has any."""
        if entry.kind == "weapon":
            return _WEAPON_DICE
        return ()

    def standard_entry(self, name: str, value: str) -> SheetEntry:
        """Works like `entry`, but gives a standard name that the sheet lacks its standard kind."""
        kind = self.STANDARD.kinds.get(name)
        if kind and not self.kinds_of(name):
            return self.entry(f"{kind} {name}", value)
        return self.entry(name, value)

    def names_without_keyword(self) -> list[str]:
        """Returns the names that a new one with no keyword may be a slip for."""
        known = [entry.name for entry in self.known_entries if entry.kind not in NEED_KEYWORDS]
        return [*self.STANDARD.kinds, *known]

    def names_of_kind(self, kind: str) -> list[str]:
        """Returns the names that a new one of that kind may be a slip for."""
        known = [entry.name for entry in self.known_entries if entry.kind == kind]
        return [*known, *self.STANDARD.of_kind(kind)]

    def category_of(self, entry: SheetEntry) -> str:
        """Returns the category that the entry names, in full, or "" if it names none."""
        return entry.category

    def with_maximums_joined(self, entries: Sequence[TypedEntry]) -> list[TypedEntry]:
        """Returns the entries with `HP 72/102` in place of `HP 72` and `Max HP 102`."""
        typed_entries = list(entries)
        pools = [typed for typed in typed_entries if self._is_standard_pool(typed.entry)]
        for maximum in pools:
            namesakes = [pool for pool in pools if fold(pool.entry.name) == fold(maximum.entry.name)]
            others = [pool for pool in namesakes if pool.stat is not maximum.stat]
            if len(others) != 1 or not self._is_maximum(maximum.stat) or self._is_maximum(others[0].stat):
                continue
            value = f"{others[0].entry.value}/{maximum.entry.value}"
            if OUT_OF.fullmatch(value):
                joined = TypedEntry(maximum.stat, maximum.entry._replace(value=value))
                typed_entries[typed_entries.index(maximum)] = joined
                typed_entries.remove(others[0])
        return typed_entries

    def _is_formula(self, value: str) -> bool:
        """Tells whether the value is a formula over the stats, one of which may be called Costs."""
        names = [*self.known.values(), *(unquoted(heading) or heading for heading in self._new_headings)]
        first_word = value.partition(" ")[0].lower()
        if not self.MAIN_TAKES_FORMULAS or all(name.lower().split(" ")[0] != first_word for name in names):
            return False
        try:
            formulas.parsed(value, tuple(names))
        except Refusal:
            return False
        return True

    def _meant_keyword(self, heading: str, value: str) -> tuple[str | None, str]:
        """Works like `split_keyword`, but leaves a keyword on where it is likelier a part of the name."""
        if self.is_known(heading):
            return None, heading
        kind, rest = self.split_keyword(heading)
        # Weapon Skill 5 is far more often a stat than a weapon with no dice.
        is_doubtful = kind == "weapon" and value.lstrip("+-").isdigit() and not heading.startswith("weapon ")
        if is_doubtful and not self.has(kind, rest):
            return None, heading
        return kind, rest

    def _infer_kind(self, name: str, value: str) -> str:
        """Returns the kind of an entry with no keyword. Refuses a name that the sheet has in two kinds."""
        if self.is_damage(value) and (self.has("weapon", name) or not self.STANDARD.certain(name)):
            return "weapon"
        kinds = self.kinds_of(name)
        if self._is_meant_to_recover(name, value, kinds):
            return "pool"
        if not kinds:
            return self.new_kind(name)
        if MAIN in kinds:
            return MAIN
        if len(kinds) > 1:
            readings = listed((f"{kind} {name}" for kind in kinds), "or")
            raise Refusal(
                f"That could be {readings}. Write the one you mean, or {in_quotes(name)} for a new one."
            )
        return kinds[0]

    def _is_meant_to_recover(self, name: str, value: str, kinds: list[str]) -> bool:
        """Tells whether the value has a `recovers`, and the name is a pool's or is free for one."""
        _, rate = cut_at_recovers(value, self.known.values())
        if rate is None or self._is_formula(value):
            return False
        if self.known.is_pool(name) or "pool" in kinds:
            return True
        return not (kinds or self.STANDARD.certain(name))

    def _with_ending_kept(self, name: str, value: str) -> str:
        """Adds to a pool's new value what it omits of the old: the maximum, `each turn` or `recovers`."""
        old = self.known.pool_called(name)
        if old is None:
            return value
        maximum, rate = cut_at_recovers(value, self.known.values())
        maximum = maximum or str(old.size)
        if old.refills and not EACH_TURN.fullmatch(maximum):
            maximum += " each turn"
        if rate is not None:
            return f"{maximum} recovers {rate}"
        if old.recovers is not None:
            return f"{maximum} recovers {old.recovers}"
        return maximum

    def _is_standard_pool(self, entry: SheetEntry) -> bool:
        return entry.kind in (MAIN, "pool") and self.known.is_pool(entry.name)

    def _is_maximum(self, stat: Stat) -> bool:
        _, name = self.split_keyword(clean_heading(stat.heading))
        return self.known.maximum_of(name) is not None


def _is_only_a_rate(value: str) -> bool:
    """Tells whether the value is like `recovers 5`, with no maximum."""
    maximum, rate = cut_at_recovers(value)
    return rate is not None and not maximum


def _with_added(amount: str, by: int) -> str:
    """Adds to a number, or to the number that ends a formula, so that two raises don't leave `+ 1 + 1`."""
    value = number(amount)
    if value is not None:
        return str(value + by)
    formula, added = cut_added_number(amount)
    if added + by == 0:
        return formula
    return f"{formula} {added + by:+}"
