"""One piece of typed text between two commas, in the many ways that people write a name and its value."""

import re
from collections.abc import Iterator

from bot import limits
from bot.parsing.grammar import OUT_OF, BadStat, reading
from bot.parsing.meaning import Meanings
from bot.rules.sheets.entries import MAIN, Stat
from bot.rules.sheets.headings import (
    DICE,
    LONE_NUMBER,
    QUOTED,
    clean_heading,
    in_round_brackets,
    is_decoration,
    near_miss,
    without_marks,
)
from bot.text.names import expand, fold, quoted, same_name

_NUMBER = r"[+-]?[0-9]+(?:,[0-9]{3})*(?:/[0-9]+)?"
_NAME = r"[^\W\d](?:[^0-9:=+*×÷]*?[^\s0-9:=+*×÷-])?"
_TRAINING = r"(?<=\) )2d[0-9]+(?=$| [^()+*×/-]+\()"  # an Effort ability's, before the next one
_PAIR = re.compile(
    rf"(?:and |& )?({_NAME})( ?[:=] ?| - | |(?=[+-]))({_TRAINING}|{_NUMBER})"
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


def _with_round_brackets(text: str) -> str:
    """Makes square brackets round, except the labels inside damage such as `1d8 [cold] + 3`."""
    dice = DICE.search(text)
    if dice and _LABEL_IN_SUM.search(text, dice.end()):
        return in_round_brackets(text[: dice.start()]) + text[dice.start() :]
    return in_round_brackets(text)


class Phrases:
    def __init__(self, text: str, meanings: Meanings) -> None:
        self.remarks: list[str] = []
        self._meanings = meanings
        self._split = meanings.split
        self._writes_signs = bool(_WITH_PLUS.search(text))
        self._given = {fold(name) for name in re.findall(r"(?m)(?:^|[,;])([^0-9,;:=+\n]+)(?=[0-9:=+])", text)}
        known = meanings.known
        odd = (e for e in known.entries() if known.needs_quotes(e))
        headings = (f"{e.kind} {e.name}".lstrip() + (e.category and f" ({e.category})") for e in odd)
        self._odd = set(map(fold, headings))

    def known_heading(self, piece: str) -> Stat | None:
        """A name that would need quotation marks needs none on a sheet that has it."""
        starts = (
            [match.start() for match in _VALUE_STARTS.finditer(piece[:_LONGEST_HEADING])] if self._odd else []
        )
        for at in reversed(starts):
            if fold(piece[:at]) in self._odd and _KNOWN_VALUE.fullmatch(piece, at):
                return Stat(piece[:at].strip(), piece[at:].strip())
        return None

    def stats(self, piece: str, section: str, *, has_minus: bool) -> Iterator[Stat]:
        if "~~" in piece:
            raise BadStat(
                Stat(piece, ""), "Some of that is struck out. Delete that part, or the ~~ around it."
            )
        text = without_marks(piece)
        if _CHARACTER_NAME.fullmatch(text) and not self.is_familiar(text.partition(":")[0]):
            self.remarks.append(f"{quoted(text)} was left out. /sheet rename changes a character's name.")
            return
        while text and (is_decoration(text[-1]) or text[-1] in " .}"):
            text = text[:-1]
        text = _with_round_brackets(_MINUS.sub(" -", _LEADS_TO_VALUE.sub(": ", text, count=1)))
        if (match := _VALUE_IN_BRACKETS.fullmatch(text)) or (
            (match := _NO_SPACE.fullmatch(text)) and self.is_familiar(match[1])
        ):
            text = f"{match[1]}: {match[2]}"
        elif (match := _VALUE_FIRST.fullmatch(text)) and not piece.endswith(f"- {text}"):
            text = f"{match[2]}: {match[1]}"
        for entry in self._run_together(text):
            match = _BRACKET_AFTER.fullmatch(entry)
            if match and DICE.search(match[1]) and _ADDS.search(match[2]):
                match = None  # 1d8 (+Strength) is refused, as without it the damage would be wrong
            stat = self.split(self._undashed(match[1] if match else entry, section, has_minus), section)
            if match:
                with reading(stat):
                    with_bracket = self._meanings.with_bracket(stat, match[2])
                if not with_bracket:
                    self.remarks.append(f"{quoted(f'({match[2]})')} after {stat.heading} was left out.")
                stat = with_bracket or stat
            yield stat

    def note(self, piece: str) -> Stat | None:
        """`Species: Human` is a note, unless its text starts like a formula."""
        match = _TEXT.fullmatch(text := without_marks(piece))
        if not match or _CHARACTER_NAME.fullmatch(text) or "~~" in text:
            return None
        name, value = clean_heading(match[1]), match[2]
        if self._meanings.has("note", name) and not self._meanings.kinds_of(name):
            return Stat(f"note {name}", value)
        if not self._meanings.is_text(name, value) or self._may_be_formula(value):
            return None
        self.remarks.append(f"{quoted(name)} holds text, so it was kept as a note, which is never rolled.")
        return Stat(f"note {name}", value)

    def _may_be_formula(self, value: str) -> bool:
        """It starts with a stat's name, or with a slip for one."""
        meanings = self._meanings
        if meanings.known.standard_names():  # where a formula needs a keyword
            return False
        names = [*self._given, *meanings.kinds, *meanings.FAMILIAR]
        first = re.split(" ?/| -| x ", value)[0]
        return bool(same_name(expand(first, names), names) or near_miss(first, names))

    def split(self, entry: str, section: str) -> Stat:
        stat = self._split(entry)
        with reading(stat):
            is_note = (
                self._meanings.keyword(stat.heading)[0] == "note"
                and self._meanings.entry(*stat).kind == "note"
            )
        if is_note:
            raise BadStat(
                stat,
                "A note needs a colon after its name, as in note Species: Human. "
                "For a stat whose name starts with Note, put the name in quotation marks.",
            )
        self._check_numbers(stat, marked=bool(re.search("[:=(]", entry) or DICE.search(stat.value)))
        if section == MAIN:
            return stat
        with reading(stat):
            return self._meanings.in_section(Stat(clean_heading(stat.heading), stat.value), section)

    def _check_numbers(self, stat: Stat, *, marked: bool) -> None:
        """A name may end in a number if something marks where the value starts: `Attack 1: 5`."""
        name = clean_heading(re.sub(QUOTED, "a", stat.heading)).partition(" (")[0]
        found = LONE_NUMBER.search(name)
        if not found or (marked and found.end() == len(name)) or not stat.value:
            return
        if fold(self._meanings.keyword(name)[1]) not in self._meanings.kinds:
            raise BadStat(
                stat,
                "There is a number inside the name. Is a comma missing between two entries? "
                "If it is all one name, put it in quotation marks.",
            )

    def _run_together(self, text: str) -> list[str]:
        """`Str +1 End +2` is two entries. `Level 2 Spells 4` may be one, and is left to be refused."""
        pairs, at = [], 0
        while at < len(text) and (pair := _PAIR.match(text, at)):
            pairs.append(pair)
            at = pair.end()
        if (
            at < len(text)
            or len(pairs) < 2
            or any(re.match(r"(?i)(with|x|of|out of)\b", p[1]) for p in pairs[1:])
        ):
            return [text]
        marks = {pair[2].strip() for pair in pairs}
        if marks & {":", "="} and len(marks) > 1:  # Attack = 10 - Penalty 1
            return [text]
        is_clear = (
            len(pairs) > 2
            or marks != {""}
            or pairs[0][3][0] in "+-"
            or not pairs[0][0].endswith(f"{pairs[0][3]} ")
            or pairs[1][0].startswith(("and ", "& "))
            or all(pair[1].endswith(")") for pair in pairs)
            or any(same_name(pair[1], self._meanings.known.standard_names()) for pair in pairs)
            or all(self.is_familiar(pair[1]) for pair in pairs)
        )
        return ["".join(pair.groups()) for pair in pairs] if is_clear else [text]

    def _undashed(self, entry: str, section: str, has_minus: bool) -> str:
        """In `Attack - 12` the dash may be a minus, or only lead to the value."""
        if not (match := _DASHED.fullmatch(entry)) or DICE.search(match[1]) or LONE_NUMBER.search(match[1]):
            return entry
        name, value = match[1], match[2]
        _, _, after_first_word = self._meanings.keyword(name)[1].partition(" ")
        if after_first_word and self._is_term(name, after_first_word):
            return entry  # Feint Combat - 2
        with reading(Stat(entry, "")):
            heading = self._meanings.in_section(Stat(name, value), section).heading
            is_signed = self._meanings.can_be_negative(heading)
        if not is_signed or value[0] in "+-" or value == "0" or DICE.match(value) or OUT_OF.fullmatch(value):
            return f"{name}: {value}"
        if value[0].isalpha() and not self._is_term(name, re.split(" [-+*×/] ", value)[0]):
            return f"{name}: {value}"  # tool Picks - Fine
        if has_minus or self._writes_signs:
            return f"{name}: -{value}"
        raise BadStat(
            Stat(entry, ""),
            f"That could be {quoted(value)} or {quoted(f'−{value}')}. Write a colon in place of the dash, "
            "or put the minus right against the number, as in Agility -2.",
        )

    def _is_term(self, heading: str, name: str) -> bool:
        """Whether the entry may be a formula, and this a name in it."""
        takes_formula = not self._meanings.known.standard_names() or fold(heading).startswith(
            ("stat ", "pool ")
        )
        return takes_formula and (fold(name) in self._given or fold(name) in self._meanings.kinds)

    def is_familiar(self, text: str) -> bool:
        meanings = self._meanings
        kind, name = meanings.keyword(clean_heading(text))
        names = (*meanings.FAMILIAR, *meanings.known.POOLS)
        return bool(kind) or fold(name) in meanings.kinds or fold(expand(name, names)) in map(fold, names)
