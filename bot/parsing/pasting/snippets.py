"""Cuts pasted text at its lines, cells and commas, and follows which title each snippet is under."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.parsing.pasting import exact, layout
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.splitting import cut_into_entries
from bot.rules.sheets import Stat
from bot.text.headings import DICE, clean_heading, split_brackets, without_marks, words_of
from bot.text.names import fold, tidy

_FENCE = re.compile(r"```(?:[a-z]+(?=[\r\n]))?")
_BETWEEN_SNIPPETS = re.compile(
    r"((?:(?<![0-9]),|,(?![0-9])|[;、،؛。।፣፤]"  # the comma of 1,500 divides nothing
    r"|(?<=[0-9 )])[·•・‧∙]"  # these may also be inside a name
    r"|(?<=[0-9)])\.(?= [^\W\d])|(?<=[a-z]{4})\.(?= [A-Z]))"  # the end of a sentence
    r"(?![^()]{0,200}\)) ?)"  # nor does anything in brackets
)
_HEADLINE = re.compile(r"#+ .*|([*_]{2,}|==+|--+)[^:]+[*_=-]{2}|\[[^\[\]]+\]")
_LABELLED = re.compile(r"([^\W\d](?:[^\W\d]| ){1,24}?(?: ?\([^()]+\))?)(?: ?: ?| - )(.+)")
_STARTS_AS_VALUE = re.compile(
    rf"[-+:=(]|[0-9]+(?:$|[^ 0-9])|[0-9]+ (?:[^\w]|of |out of )|with |each |{DICE.pattern}", re.IGNORECASE
)
_TOTALS = ("total", "final", "max", "maximum")  # of several numbers in a row, the one that counts


class Snippet(NamedTuple):
    """Holds a stretch of text that is mostly one entry, or a few words of prose."""

    text: str
    title: str = ""  # the one in whose reach it is
    joiner: str = ""  # what parts it from the snippet before it on its line. Empty for a line's first
    exact: Stat | None = None  # how it is split, if it is to be taken just as it was typed
    is_title: bool = False  # one that means nothing to the game


def snippets_in(text: str, guesser: Guesser) -> list[Snippet]:
    return list(_LineReader(_FENCE.sub("\n", text), guesser).snippets())


class _LineReader:
    """Reads the lines in order, and remembers the title and the table that they are in."""

    def __init__(self, text: str, guesser: Guesser) -> None:
        self._guesser = guesser
        self._unread = text.splitlines()[::-1]
        self._odd_names = exact.OddNames(text, guesser.meanings)
        self._title = ""
        self._headings: dict[int, str] = {}  # of the table, by column
        self._has_begun = False  # something is under the title

    def snippets(self) -> Iterator[Snippet]:
        while self._unread:
            line = self._unread.pop()
            if any(map(str.isalnum, line)):
                line, note = exact.cut_note(line, self._guesser.meanings)
                yield from self._read_line(line)
                if note:
                    yield Snippet(": ".join(note), exact=note)
            elif self._has_begun:  # Markdown has a blank line or a rule straight after a title
                self._start("")

    def _start(self, title: str) -> None:
        self._title = title
        self._headings = {}
        self._has_begun = False

    def _read_line(self, line: str) -> Iterator[Snippet]:
        if self._odd_names.are_in(line):
            texts = cut_into_entries(line)
        else:
            texts = self._take_columns(line)
        if texts:
            self._has_begun = True
            yield from map(self._whole_snippet, texts)
            return
        cells = layout.cells_of(line)
        filled = [cell for cell in cells if any(map(str.isalnum, cell))]
        title = self._title_in(line, filled)
        if title:
            yield from self._take_title(title)
        elif len(filled) > 1 and self._are_headings(filled):
            self._start(self._title)
            self._headings = {column: clean_heading(cell) for column, cell in enumerate(cells)}
        else:
            self._has_begun = True
            yield from self._read_row(cells)

    def _whole_snippet(self, text: str) -> Snippet:
        if self._odd_names.are_in(text):
            return Snippet(text, exact=self._odd_names.split(text))
        return Snippet(without_marks(text), self._title)

    def _take_columns(self, line: str) -> list[str]:
        """Returns the entries of a row of names, if the next line has their values, and passes that line."""
        below = len(self._unread) - 1
        if below > 0 and self._unread[below].strip() and not any(map(str.isalnum, self._unread[below])):
            below -= 1  # the rule under a table's headings
        if below < 0:
            return []
        entries = layout.entries_in_columns(line, self._unread[below])
        if entries:
            del self._unread[below:]
        return entries

    def _title_in(self, line: str, cells: list[str]) -> str:
        """Returns the title that the line is, or "" if it is none."""
        if len(cells) != 1:
            return ""
        title = clean_heading(cells[0])
        name, _ = split_brackets(title)
        if re.search("[0-9:=+,;]", name) or any(map(self._guesser.is_level, words_of(title).split()[1:])):
            return ""
        if self._guesser.is_title(name):
            return title
        is_set_apart = cells[0].endswith(":") or _HEADLINE.fullmatch(tidy(line)) or cells[0].isupper()
        if is_set_apart and name == title and not self._guesser.is_familiar(name):
            return title
        return ""

    def _take_title(self, title: str) -> Iterator[Snippet]:
        name, _ = split_brackets(title)
        self._start(name)
        yield from self._snippets_in_title(title)
        if not self._guesser.is_title(name):
            yield Snippet(name, is_title=True)

    def _snippets_in_title(self, title: str) -> Iterator[Snippet]:
        """Yields the entry in a title such as `Skills (d10)`, if it holds one."""
        name, in_brackets = split_brackets(title)
        # Skills (3) only counts them, and Expert (+6) only repeats itself.
        if in_brackets and not (in_brackets.isdigit() or self._guesser.is_level(name)):
            yield Snippet(f"{name} {in_brackets}")

    def _are_headings(self, cells: list[str]) -> bool:
        """Tells whether the cells head a table's columns, as `Skill | Level` does."""
        if any(re.search("[0-9:]", cell) or self._guesser.is_level(cell) for cell in cells):
            return False
        first = clean_heading(cells[0])
        return self._guesser.is_title(first) or (fold(first) == "name" and len(cells) > 2)

    def _read_row(self, cells: list[str]) -> Iterator[Snippet]:
        """Yields the snippets of one line. A title inside it, such as `Skills:`, holds to its end."""
        joiner = ""
        inline_title = ""
        for title, text in self._entries_in_row(cells):
            for separator, part in self._cut_at_commas(without_marks(text)):
                label, rest = self._cut_label(without_marks(part))
                if label:
                    yield from self._snippets_in_title(label)
                    inline_title, _ = split_brackets(label)
                    yield Snippet(rest, inline_title)
                else:
                    yield Snippet(rest, inline_title or title, separator or joiner)
                joiner = ", "

    def _entries_in_row(self, cells: list[str]) -> list[tuple[str, str]]:
        """Joins each name with the cells that describe it. Returns each entry with its title."""
        entries: list[tuple[str, list[str]]] = []
        for column, cell in enumerate(cells):
            heading = self._headings.get(column, "")
            is_row_number = not entries and cell.rstrip(".").isdigit() and len(cells) > 2
            if is_row_number or not any(map(str.isalnum, cell)):
                continue
            starts_a_table = self._guesser.is_kind(heading) and not _STARTS_AS_VALUE.match(cell)
            if starts_a_table or (self._guesser.is_title(heading) and not entries):
                entries.append((heading, [cell]))
            elif not entries or not (heading or self._continues(entries[-1][1], cell)):
                entries.append((self._title, [cell]))
            elif fold(heading) in _TOTALS:
                entries[-1][1].insert(1, cell)
            else:
                entries[-1][1].append(cell)
        return [(title, _joined(its_cells)) for title, its_cells in entries]

    def _continues(self, cells: list[str], cell: str) -> bool:
        """Tells whether the cell belongs to the entry whose cells come before it."""
        if _STARTS_AS_VALUE.match(cell) or self._guesser.is_level(cell):
            return True
        is_lone_name = len(cells) == 1 and not re.search(r"[0-9]|[:=] ?\S", cells[0])
        return is_lone_name and not re.search("[:=]|[^-+*×/÷] [+-]?[0-9]+$", cell)

    def _cut_at_commas(self, text: str) -> list[tuple[str, str]]:
        """Returns each part of the text, after what separates it from the last. `Knife, 1d6` stays whole."""
        first, *rest = _BETWEEN_SNIPPETS.split(text)
        parts = [("", first)]
        for separator, part in zip(rest[::2], rest[1::2], strict=True):
            last_separator, last = parts[-1]
            is_value = layout.BARE_VALUE.fullmatch(part) or self._guesser.is_level(part)
            awaits_value = not re.search("[:=]", last) or self._guesser.is_level(last.rpartition(" ")[2])
            if is_value and awaits_value and not re.search("[0-9]", last):
                parts[-1] = (last_separator, f"{last}: {part}")
            elif part.startswith("recovers ") and re.search("[0-9=]", last):
                parts[-1] = (last_separator, f"{last} {part}")
            else:
                parts.append((separator, part))
        return [(separator, part.strip()) for separator, part in parts if any(map(str.isalnum, part))]

    def _cut_label(self, text: str) -> tuple[str, str]:
        """Returns the title that starts the text, or "" if none does, and the rest."""
        match = _LABELLED.fullmatch(text)
        if not match or _STARTS_AS_VALUE.match(match[2]):
            return "", text
        label, rest = match.groups()
        if self._guesser.starts_a_list(split_brackets(label)[0], rest):
            return label, without_marks(rest)
        return "", text


def _joined(cells: list[str]) -> str:
    """Writes a row's cells as a name, a colon and the rest."""
    name, *rest = cells
    if not rest:
        return name
    if rest[0].startswith(("=", "with ")) or (re.search("[0-9]", name) and len(rest) > 1):
        return " ".join(cells)
    return f"{name.rstrip(':= ')}: {' | '.join(rest).lstrip(': ')}"
