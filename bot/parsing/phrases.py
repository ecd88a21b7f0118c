"""Reads one piece of text between two commas, in the many ways that people write a name and its value."""

import re
from collections.abc import Iterator

from bot import limits
from bot.parsing.grammar import OUT_OF, BadStat, blaming
from bot.parsing.meaning import Meanings
from bot.rules.sheets import SheetEntry, Stat
from bot.rules.sheets.entries import MAIN
from bot.text.headings import (
    DICE,
    LONE_NUMBER,
    QUOTED,
    clean_heading,
    in_round_brackets,
    without_ending,
    without_marks,
)
from bot.text.names import expand, fold, quoted, same_name
from bot.text.spelling import near_miss

_NUMBER = r"[+-]?[0-9]+(?:,[0-9]{3})*(?:/[0-9]+)?"
_NAME = r"[^\W\d](?:[^0-9:=+*×÷]*?[^\s0-9:=+*×÷-])?"
_TRAINING = r"(?<=\) )2d[0-9]+(?=$| [^()+*×/-]+\()"  # after a category, and before the next name with one
_PAIR = re.compile(
    rf"(?:and |& )?(?P<name>{_NAME})(?P<mark> ?[:=] ?| - | |(?=[+-]))(?P<value>{_TRAINING}|{_NUMBER})"
    r"(?:$|\.? (?:[^\w\s(+*×÷]+ )?|[/.](?=[^\W\d]))"  # then a space, a mark or both
)
_LEADS_TO_VALUE = re.compile(r" ?(?:\.{2,}|[-=]+>|[→⇒➜➔➡]\ufe0f?) ?")
_VALUE_IN_BRACKETS = re.compile(rf"([^0-9]+?) ?[(\[]({_NUMBER}|[0-9]*[dD][0-9][^()]*)[)\]]")
_MINUS = re.compile(" minus (?=[0-9])", re.IGNORECASE)
_NO_SPACE = re.compile(r"([^\W\d]+)([0-9]+)")
_VALUE_FIRST = re.compile(rf"({_NUMBER}) ({_NAME})")
_BRACKET_AFTER = re.compile(r"([^=]*[0-9]) \((?!each |every |per )([^()0-9]+|[Tt]ier [0-9]+)\)")
_ADDS = re.compile(r"\+|\bplus\b", re.IGNORECASE)
_LABEL_IN_SUM = re.compile(r"\] ?(?:[-+*×/÷)\[]|x ?[0-9])")
_VALUE_STARTS = re.compile("[ :=+-]")
_KNOWN_VALUE = re.compile(rf" ?[:=].*| ?{_NUMBER}| 2?d[0-9]+(?: with .*)?")
_LONGEST_HEADING = 3 * limits.NAME
_CHARACTER_NAME = re.compile(r"(?:name|character|character name) ?: ?[^\W\d][^+]*", re.IGNORECASE)
_TEXT = re.compile(r"([^\W\d][^:=+0-9]*?) ?: ?([^\W\d][^=+*×÷]*(?<![0-9]))")
_DASHED = re.compile(r"([^:=+]*?[^\s0-9:=+-]) ?- (.+)")
_WITH_PLUS = re.compile(r"(?:^|[,;])[^0-9,;\n]*[^-\s0-9,;] ?\+[0-9]+ *(?:$|[,;])", re.MULTILINE)
_NAME_BEFORE_VALUE = re.compile(r"(?:^|[,;])([^0-9,;:=+\n]+)(?=[0-9:=+])", re.MULTILINE)
_CONTINUES_VALUE = re.compile(r"(with|x|of|out of)\b", re.IGNORECASE)


class PhraseReader:
    """Reads the pieces of one text. What the whole text holds helps it to read each."""

    def __init__(self, text: str, meanings: Meanings, remarks: list[str]) -> None:
        """It adds to `remarks` a sentence on each thing that it leaves out or reads as a note."""
        self._remarks = remarks
        self._meanings = meanings
        self._writes_signs = bool(_WITH_PLUS.search(text))
        self._names_given = set(map(fold, _NAME_BEFORE_VALUE.findall(text)))
        odd_entries = filter(meanings.known.needs_quotes, meanings.known_entries)
        self._odd_headings = {fold(_unquoted_heading(entry)) for entry in odd_entries}

    def split_after_known_heading(self, piece: str) -> Stat | None:
        """Splits after a heading that would need quotation marks, were it not on the sheet already."""
        if not self._odd_headings:
            return None
        starts = [match.start() for match in _VALUE_STARTS.finditer(piece[:_LONGEST_HEADING])]
        for start in reversed(starts):
            if fold(piece[:start]) in self._odd_headings and _KNOWN_VALUE.fullmatch(piece, start):
                return Stat(piece[:start].strip(), piece[start:].strip())
        return None

    def stats(self, piece: str, section: str, *, line_has_minus: bool) -> Iterator[Stat]:
        """Yields the stats in the piece: usually one, several if they run together, or none."""
        if "~~" in piece:
            raise BadStat(
                Stat(piece, ""), "Some of that is struck out. Delete that part, or the ~~ around it."
            )
        text = without_marks(piece)
        if _CHARACTER_NAME.fullmatch(text) and not self.is_familiar(text.partition(":")[0]):
            self._remarks.append(f"{quoted(text)} was left out. /sheet rename changes a character's name.")
            return
        text = self._with_value_last(_with_plain_marks(text), piece)
        for whole_entry in self._cut_run_together(text):
            entry, in_brackets = _cut_bracket(whole_entry)
            stat = self.split(self._with_dash_read(entry, section, line_has_minus=line_has_minus), section)
            if in_brackets:
                stat = self._with_bracket(stat, in_brackets)
            yield stat

    def as_note(self, piece: str) -> Stat | None:
        """Reads a piece such as `Species: Human` as a note. Returns None if it may be a stat or a formula."""
        text = without_marks(piece)
        match = _TEXT.fullmatch(text)
        if not match or _CHARACTER_NAME.fullmatch(text) or "~~" in text:
            return None
        name = clean_heading(match[1])
        value = match[2]
        if self._meanings.has("note", name) and not self._meanings.kinds_of(name):
            return Stat(f"note {name}", value)
        if not self._meanings.is_text(name, value) or self._may_be_formula(value):
            return None
        self._remarks.append(f"{quoted(name)} holds text, so it was kept as a note, which is never rolled.")
        return Stat(f"note {name}", value)

    def split(self, entry: str, section: str) -> Stat:
        """Splits one entry into heading and value, and gives it the keyword of the section that it is in."""
        stat = self._meanings.split(entry)
        self._check_is_no_note(stat)
        self._check_no_number_in_name(stat, entry)
        if section == MAIN:
            return stat
        with blaming(stat):
            return self._meanings.in_section(Stat(clean_heading(stat.heading), stat.value), section)

    def is_familiar(self, text: str) -> bool:
        """Tells whether the text has a keyword, is a name on the sheet, or is one that most sheets have."""
        kind, name = self._meanings.split_keyword(clean_heading(text))
        if kind or fold(name) in self._meanings.kinds:
            return True
        familiar = self._meanings.familiar_names()
        return same_name(expand(name, familiar), familiar) is not None

    def _with_value_last(self, text: str, piece: str) -> str:
        """Turns `Strength (3)`, `Str3` and `3 Strength` into a name, a colon and a value."""
        match = _VALUE_IN_BRACKETS.fullmatch(text)
        if match:
            return f"{match[1]}: {match[2]}"
        match = _NO_SPACE.fullmatch(text)
        if match and self.is_familiar(match[1]):
            return f"{match[1]}: {match[2]}"
        match = _VALUE_FIRST.fullmatch(text)
        if match and not piece.endswith(f"- {text}"):  # that dash may be a minus
            return f"{match[2]}: {match[1]}"
        return text

    def _with_bracket(self, stat: Stat, inside: str) -> Stat:
        """Adds to the stat what was in brackets after its value, or remarks that it was left out."""
        with blaming(stat):
            with_bracket = self._meanings.with_bracket(stat, inside)
        if with_bracket:
            return with_bracket
        self._remarks.append(f"{quoted(f'({inside})')} after {stat.heading} was left out.")
        return stat

    def _may_be_formula(self, value: str) -> bool:
        """Tells whether the value of an entry with no keyword starts with a stat, or a slip for one."""
        if not self._meanings.MAIN_TAKES_FORMULAS:
            return False
        names = [*self._names_given, *self._meanings.kinds, *self._meanings.FAMILIAR]
        first_term = re.split(" ?/| -| x ", value)[0]
        return bool(same_name(expand(first_term, names), names) or near_miss(first_term, names))

    def _check_is_no_note(self, stat: Stat) -> None:
        """Refuses a note that has come this far, as only one without a colon does."""
        with blaming(stat):
            kind, _ = self._meanings.split_keyword(stat.heading)
            is_note = kind == "note" and self._meanings.entry(*stat).kind == "note"
        if is_note:
            raise BadStat(
                stat,
                "A note needs a colon after its name, as in note Species: Human. "
                "For a stat whose name starts with Note, put the name in quotation marks.",
            )

    def _check_no_number_in_name(self, stat: Stat, entry: str) -> None:
        """Refuses a new name with a number in it, unless that ends a marked name, as in `Attack 1: 5`."""
        heading = clean_heading(re.sub(QUOTED, "a", stat.heading)).partition(" (")[0]
        number = LONE_NUMBER.search(heading)
        if not number or not stat.value:
            return
        is_value_marked = re.search("[:=(]", entry) or DICE.search(stat.value)
        if is_value_marked and number.end() == len(heading):
            return
        _, name = self._meanings.split_keyword(heading)
        if fold(name) not in self._meanings.kinds:
            raise BadStat(
                stat,
                "There is a number inside the name. Is a comma missing between two entries? "
                "If it is all one name, put it in quotation marks.",
            )

    def _cut_run_together(self, text: str) -> list[str]:
        """Cuts `Str +1 End +2` into two entries. `Level 2 Spells 4` may be one, and is left to be refused."""
        pairs = _pairs_in(text)
        if len(pairs) < 2 or any(_CONTINUES_VALUE.match(pair["name"]) for pair in pairs[1:]):
            return [text]
        marks = {pair["mark"].strip() for pair in pairs}
        if marks & {":", "="} and len(marks) > 1:  # Attack = 10 - Penalty 1
            return [text]
        if len(pairs) == 2 and marks == {""} and not self._are_two_entries(*pairs):
            return [text]
        return ["".join(pair.groups()) for pair in pairs]

    def _are_two_entries(self, first: re.Match[str], second: re.Match[str]) -> bool:
        """Tells whether something shows that two names, each with just a space and a number, are two."""
        is_signed = first["value"][0] in "+-"
        has_mark_between = not first[0].endswith(f"{first['value']} ")
        if is_signed or has_mark_between or second[0].startswith(("and ", "& ")):
            return True
        names = (first["name"], second["name"])
        standard = (*self._meanings.ATTRIBUTES, *self._meanings.CATEGORIES)
        return (
            all(name.endswith(")") for name in names)
            or any(same_name(name, standard) for name in names)
            or all(map(self.is_familiar, names))
        )

    def _with_dash_read(self, entry: str, section: str, *, line_has_minus: bool) -> str:
        """Rewrites `Attack - 12`, whose dash may be a minus or lead to the value. Refuses if in doubt."""
        match = _DASHED.fullmatch(entry)
        if not match:
            return entry
        heading, value = match.groups()
        if DICE.search(heading) or LONE_NUMBER.search(heading) or self._runs_into_formula(heading):
            return entry
        with blaming(Stat(entry, "")):
            whole_heading = self._meanings.in_section(Stat(heading, value), section).heading
            may_be_negative = self._meanings.may_be_negative(whole_heading)
        if not may_be_negative or not self._may_follow_minus(heading, value):
            return f"{heading}: {value}"
        if line_has_minus or self._writes_signs:
            return f"{heading}: -{value}"
        raise BadStat(
            Stat(entry, ""),
            f"That could be {quoted(value)} or {quoted(f'−{value}')}. Write a colon in place of the dash, "
            "or put the minus right against the number, as in Agility -2.",
        )

    def _runs_into_formula(self, heading: str) -> bool:
        """Tells whether what is before a dash is a name and then a term, as in `Feint Combat - 2`."""
        _, name = self._meanings.split_keyword(heading)
        _, _, after_first_word = name.partition(" ")
        return bool(after_first_word) and self._is_term(heading, after_first_word)

    def _may_follow_minus(self, heading: str, value: str) -> bool:
        if value[0] in "+-" or value == "0" or DICE.match(value) or OUT_OF.fullmatch(value):
            return False
        if value[0].isalpha():  # a formula may, but not the Fine of `tool Picks - Fine`
            return self._is_term(heading, re.split(" [-+*×/] ", value)[0])
        return True

    def _is_term(self, heading: str, name: str) -> bool:
        """Tells whether the entry with that heading may be a formula, and the name a stat in it."""
        takes_formula = self._meanings.MAIN_TAKES_FORMULAS or fold(heading).startswith(("stat ", "pool "))
        return takes_formula and (fold(name) in self._names_given or fold(name) in self._meanings.kinds)


def _unquoted_heading(entry: SheetEntry) -> str:
    heading = f"{entry.kind} {entry.name}".lstrip()
    if entry.category:
        return f"{heading} ({entry.category})"
    return heading


def _with_plain_marks(text: str) -> str:
    """Turns arrows and rows of dots into a colon, "minus" into its sign, and square brackets round."""
    text = without_ending(text, " .}")
    text = _LEADS_TO_VALUE.sub(": ", text, count=1)
    text = _MINUS.sub(" -", text)
    dice = DICE.search(text)
    if dice and _LABEL_IN_SUM.search(text, dice.end()):  # the labels in `1d8 [cold] + 3` stay square
        return in_round_brackets(text[: dice.start()]) + text[dice.start() :]
    return in_round_brackets(text)


def _cut_bracket(entry: str) -> tuple[str, str | None]:
    """Returns the entry without the brackets after its value, and what they held, if it has any."""
    match = _BRACKET_AFTER.fullmatch(entry)
    if not match:
        return entry, None
    start, inside = match.groups()
    if DICE.search(start) and _ADDS.search(inside):
        return entry, None  # 1d8 (+Strength) is left to be refused, as without it the damage would be wrong
    return start, inside


def _pairs_in(text: str) -> list[re.Match[str]]:
    """Returns each name and value in the text, or none if it holds anything else."""
    pairs = []
    position = 0
    while position < len(text):
        pair = _PAIR.match(text, position)
        if not pair:
            return []
        pairs.append(pair)
        position = pair.end()
    return pairs
