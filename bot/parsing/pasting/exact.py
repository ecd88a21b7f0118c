"""Finds what must be taken just as it was typed: a note, and a name that tidying would damage."""

import re
from collections.abc import Iterator

from bot import limits
from bot.parsing.meaning import Meanings
from bot.parsing.splitting import cut_into_entries
from bot.rules.sheets import SheetEntry, Stat
from bot.rules.sheets.clauses import CLAUSE_WORD
from bot.rules.sheets.quoting import is_ordinary
from bot.text.headings import QUOTED, clean_heading, unquoted, without_marks
from bot.text.names import fold, tidy
from bot.text.numbers import plain

_NOTE = re.compile(
    r"(?:^|[,;\uff0c\uff1b、|])[^\w,;\"“]{0,9}(?:[0-9]{1,3}[.)] )?[*_]{0,3}"  # where an entry starts
    r"(notes?\b[^,;:\uff1a]{0,200})[:\uff1a]",
    re.IGNORECASE,
)
_EMPHASIS_BEFORE_COLON = re.compile(r"^[*_]|[,;|] ?[*_]|\*\*")  # **Note:** or **Note**:
_QUOTED_NAME = re.compile(rf"(?<![^\s(]){QUOTED}(?=.*[0-9:=])")  # without a value it is only a quotation
_HAS_CLAUSES = re.compile("action |weapon ", re.IGNORECASE)
_VALUE_STARTS = re.compile("[ :=+-]")
_KNOWN_VALUE = re.compile(r" ?[:=].*| ?[+-]?[0-9]+(?:,[0-9]{3})*(?:/[0-9]+)?| 2?d[0-9]+(?: with .*)?")
_LONGEST_HEADING = 3 * limits.NAME


def cut_note(line: str, meanings: Meanings) -> tuple[str, Stat | None]:
    """Returns the line without a note such as `note Species: Human`, and the note. It runs to the end."""
    for keyword in _NOTE.finditer(line):
        heading = plain(keyword[1])
        if meanings.is_known(heading) or " " not in clean_heading(heading):
            continue
        text = tidy(line[keyword.end() :])
        if _EMPHASIS_BEFORE_COLON.search(keyword[0]):
            text = text.lstrip("*_ ")
        return line[: keyword.start()], Stat(clean_heading(heading), text)
    return line, None


class OddNames:
    """Knows the names, on the sheet or in the text, that need quotation marks."""

    def __init__(self, text: str, meanings: Meanings) -> None:
        self._meanings = meanings
        odd_entries = list(filter(meanings.known.needs_quotes, meanings.known_entries))
        self._headings = {fold(_unquoted_heading(entry)) for entry in odd_entries}
        names = {*_odd_names_in(text), *(entry.name for entry in odd_entries)}
        for entry in meanings.known_entries:
            if entry.category and not is_ordinary(entry.category):
                names.add(entry.category)
        either = "|".join(
            re.escape(fold(name)) for name in sorted(names) if 0 < len(name) <= _LONGEST_HEADING
        )
        self._pattern = re.compile(rf"(?<![^\W_])(?:{either or '(?!)'})(?![^\W_])")

    def are_in(self, text: str) -> bool:
        return bool(self._pattern.search(fold(text)))

    def split(self, entry: str) -> Stat:
        """Splits an entry that holds such a name. One that is on the sheet may lack its quotation marks."""
        starts = [match.start() for match in _VALUE_STARTS.finditer(entry[:_LONGEST_HEADING])]
        for start in reversed(starts):
            if fold(entry[:start]) in self._headings and _KNOWN_VALUE.fullmatch(entry, start):
                return Stat(entry[:start].strip(), entry[start:].strip())
        return self._meanings.split(entry)


def _unquoted_heading(entry: SheetEntry) -> str:
    heading = f"{entry.kind} {entry.name}".lstrip()
    if entry.category:
        return f"{heading} ({entry.category})"
    return heading


def _odd_names_in(text: str) -> Iterator[str]:
    """Yields each quoted name that needs its quotation marks, with them and without."""
    for entry in cut_into_entries(text):
        quoted_names = _QUOTED_NAME.findall(entry)
        if _HAS_CLAUSES.match(without_marks(entry)) and CLAUSE_WORD.search(entry):
            quoted_names = re.findall(QUOTED, entry)  # in a clause, no value need follow a name
        for with_quotes in quoted_names:
            name = unquoted(with_quotes) or ""
            if not is_ordinary(name):
                yield with_quotes
                yield name
