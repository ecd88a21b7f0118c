"""Cuts stats, as people paste and type them, into headings and values. It works line by line."""

import re
from collections.abc import Iterator
from itertools import islice

from bot import limits
from bot.parsing import layout
from bot.parsing.grammar import MAX_ENTRY, BadStat, blaming
from bot.parsing.meaning import Meanings
from bot.parsing.phrases import PhraseReader
from bot.parsing.splitting import cut_into_entries
from bot.rules.sheets import Stat
from bot.rules.sheets.entries import MAIN
from bot.rules.sheets.quoting import is_ordinary
from bot.text.headings import DICE, QUOTED, clean_heading, unquoted, without_marks
from bot.text.names import fold, quoted, tidy
from bot.text.numbers import plain

_NOTE = re.compile(
    r"(?:^|[,;\uff0c\uff1b、|])[^\w,;\"“]{0,9}(?:[0-9]{1,3}[.)] )?[*_]{0,3}"  # where an entry starts
    r"(notes?\b[^,;:\uff1a]{0,200})[:\uff1a]",
    re.IGNORECASE,
)
# The dots and bullets may be inside a name, so they separate only after a value or a space.
_OTHER_COMMAS = re.compile(r"[、،؛。।፣፤]|(?<=[0-9 )])[·•・‧∙]")
_TITLED = re.compile(r"([^\W\d][\w ]{1,20}?)( ?: ?| - | )(?=[^\W\d]|[\"“])(.*)")
_HEADLINE = re.compile(r"#+ .*|(\*\*|__|==+|--+)[^:]+\1")
_FENCE = re.compile(r"```(?:[a-z]+(?=[\r\n]))?")
_EMPHASIS_BEFORE_COLON = re.compile(r"^[*_]|[,;|] ?[*_]|\*\*")  # **Note:** or **Note**:
_HOLDS_MORE_ENTRIES = re.compile(r"[,;] [^,;]+(?: [+-]?[0-9]+$|: )")
_SIGN_OF_VALUE = re.compile("[0-9:=]")
_LONGEST_PIECE = MAX_ENTRY + 100  # with room for the marks around an entry


def stats_in(text: str, meanings: Meanings) -> tuple[list[Stat], list[str]]:
    """Returns the stats in the text, and remarks on what was left out.

    It stops at one stat too many, which is enough to refuse.
    """
    reader = _LineReader(_FENCE.sub("\n", text), meanings)
    stats = list(islice(reader.stats(), limits.SHEET_ENTRIES + 1))
    return stats, reader.remarks


class _LineReader:
    """Reads the lines in order, and remembers the title that they are under."""

    def __init__(self, text: str, meanings: Meanings) -> None:
        self.remarks: list[str] = []
        self._meanings = meanings
        self._lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
        self._section = MAIN
        self._loose_notes: list[str] = []  # lines with no name, under the title Notes
        self._phrases = PhraseReader(text, meanings, self.remarks)
        self._odd_names = _pattern_of_odd_names(text, meanings)

    def stats(self) -> Iterator[Stat]:
        unread = self._lines[::-1]
        while unread:
            line, note = self._cut_note(unread.pop())
            columns = None
            if line and not note and unread:
                columns = layout.entries_in_columns(line, unread[-1])
            if columns:
                unread.pop()
                yield from self._read_pieces(columns, line)
            else:
                yield from self._read_line(line)
            if note:
                yield note
        if self._loose_notes:
            yield Stat("note Notes", "; ".join(self._loose_notes))

    def _read_line(self, line: str) -> Iterator[Stat]:
        stat = self._read_three_cells(line)
        if stat:
            yield stat
        elif not self._take_title(line):
            yield from self._read_pieces(self._cut_into_pieces(line), line)

    def _has_odd_name(self, text: str) -> bool:
        return bool(self._odd_names.search(fold(text)))

    def _read_three_cells(self, line: str) -> Stat | None:
        """Reads `Sword | Martial | 2d8`, or `Climbing | Agility | 2` among skills. Else it returns None."""
        row = layout.filled_cells(layout.typed_plainly(line))
        if len(row) == 1:
            parts = row[0].split(" - ")
            if DICE.fullmatch(parts[-1]):
                row = parts
        if len(row) != 3:
            return None
        name, middle, value = row
        if not re.fullmatch(r"\D+", name + middle) or self._has_odd_name(line):
            return None
        if self._meanings.section_of(name) is not None or fold(name) == "name":
            return None
        stat = Stat(name, value)
        with blaming(stat):
            return self._meanings.with_bracket(self._meanings.in_section(stat, self._section), middle)

    def _cut_note(self, line: str) -> tuple[str, Stat | None]:
        """Returns the line without its note, and the note.

        A note runs to the end of its line, so it comes off before the rest is cut at commas.
        """
        for match in _NOTE.finditer(line):
            note = self._read_note(match, line)
            if note:
                return line[: match.start()], note
        if self._section == "note" and not self._is_other_entry(line):
            return self._cut_line_of_notes(line)
        return line, None

    def _read_note(self, keyword: re.Match[str], line: str) -> Stat | None:
        """Reads the note that starts at a match of `_NOTE`. Returns None if it is something else."""
        heading = plain(keyword[1])
        text = tidy(line[keyword.end() :])
        if self._meanings.is_known(heading):
            return None
        if _EMPHASIS_BEFORE_COLON.search(keyword[0]):
            text = text.lstrip("*_ ")
        heading = clean_heading(heading)
        if " " not in heading:
            if not text or layout.BARE_VALUE.fullmatch(plain(text).split(", ")[0]):
                return None  # a title, or a stat called Notes
            heading = f"note {heading}"
        name = heading[len("note ") :]
        if _HOLDS_MORE_ENTRIES.search(text) and not self._meanings.has("note", name):
            self.remarks.append(f"A note runs to the end of its line, so this one holds {quoted(text)}.")
        return Stat(heading, text)

    def _cut_line_of_notes(self, line: str) -> tuple[str, Stat | None]:
        """Does the work of `_cut_note` for a line under the title Notes, which needs no keyword."""
        name, _, text = without_marks(tidy(line)).partition(":")
        text = text.lstrip("*_ ")
        if text:
            return "", Stat(f"note {name}", text)
        if self._meanings.section_of(clean_heading(name)) is not None or _HEADLINE.fullmatch(tidy(line)):
            return line, None  # the next title
        self._loose_notes.append(name)
        return "", None

    def _is_other_entry(self, line: str) -> bool:
        """Tells whether a line under the title Notes is some other kind of entry."""
        text = without_marks(layout.typed_plainly(line))
        kind, name = self._meanings.split_keyword(text)
        return bool(kind and name) or "=" in text or bool(re.fullmatch(r"[^:]+ [+-]?[0-9]+", text))

    def _take_title(self, line: str) -> bool:
        """Starts a section if the line is a title or a table's row of headings. Returns whether it is."""
        text = re.sub(r"(?<=s) \([0-9]+\):$", "", layout.typed_plainly(line))  # Skills (3):
        cells = [clean_heading(cell) for cell in layout.filled_cells(text)] or [""]
        if re.search(r"[0-9=+]", without_marks(text).rstrip("= ")):
            return False
        title = cells[0]
        if len(cells) > 1:
            return self._take_headings(title)
        section = self._meanings.section_of(title)
        if section is not None:
            self._section = section
            return True
        if not self._looks_like_title(line, title):
            return False
        last_word = title.rpartition(" ")[2]  # Combat Skills:
        self._section = self._meanings.section_of(last_word) or MAIN
        self.remarks.append(f"{quoted(title)} was taken for a title, and left out.")
        return True

    def _take_headings(self, first_cell: str) -> bool:
        """Does the work of `_take_title` for a row of several cells, such as `Skill | Level`."""
        section = self._meanings.section_of(first_cell)
        if section is None:
            return fold(first_cell) == "name"
        self._section = section
        if section == "stat":  # `Stat | Value` heads the game's main entries
            self._section = MAIN
        return True

    def _looks_like_title(self, line: str, name: str) -> bool:
        """Tells a title such as `Gear:` from `Strength:`, which lacks its value."""
        has_colon = layout.typed_plainly(line).endswith(":") and not self._phrases.is_familiar(name)
        return bool(has_colon or _HEADLINE.fullmatch(tidy(line))) and not re.search("[:,;]", name)

    def _cut_into_pieces(self, line: str) -> list[str]:
        """Cuts the line at its commas and cells. A piece mostly holds one entry."""
        if self._has_odd_name(line):
            return cut_into_entries(line)
        pieces: list[str] = []
        for text in layout.entries_in_row(layout.filled_cells(layout.typed_plainly(line))):
            for piece in cut_into_entries(_OTHER_COMMAS.sub(";", text)):
                if pieces and layout.BARE_VALUE.fullmatch(piece) and not _SIGN_OF_VALUE.search(pieces[-1]):
                    pieces[-1] += f": {piece}"  # Strength,3
                elif any(map(str.isalnum, piece)):
                    pieces.append(piece)
        return pieces

    def _read_pieces(self, pieces: list[str], line: str) -> Iterator[Stat]:
        """Yields the stats in the pieces of one line."""
        section = self._section
        if section == "note":  # its notes have been cut off already
            section = MAIN
        unread = pieces[::-1]
        while unread:
            piece = unread.pop()
            if len(piece) > _LONGEST_PIECE:
                raise BadStat(Stat(piece, ""), f"An entry has at most {MAX_ENTRY:,} letters.")
            stat = self._read_odd_name(piece, section)
            if not stat and section == MAIN:
                stat = self._read_text(piece, unread)
            if stat:
                yield stat
                continue
            section, piece = self._cut_inline_title(piece, section)
            yield from self._phrases.stats(piece, section, line_has_minus="−" in line)

    def _read_odd_name(self, piece: str, section: str) -> Stat | None:
        """Reads a piece as it stands, if it holds a name that tidying would damage."""
        stat = self._phrases.split_after_known_heading(piece)
        if not stat and self._has_odd_name(piece):
            return self._phrases.split(piece, section)
        return stat

    def _read_text(self, piece: str, unread: list[str]) -> Stat | None:
        """Reads `Gear: rope, torch` as a note, and takes its later words off `unread`."""
        note = self._phrases.as_note(piece)
        if not note:
            return None
        words = [note.value]
        while unread and not _SIGN_OF_VALUE.search(unread[-1]):
            words.append(unread.pop())
        return Stat(note.heading, ", ".join(words))

    def _cut_inline_title(self, piece: str, section: str) -> tuple[str, str]:
        """Returns the section for the rest of the line, and the piece without the title that starts it.

        `Skills: Climbing 2, Swimming 1` holds two skills.
        """
        match = _TITLED.fullmatch(without_marks(piece))
        if not match:
            return section, piece
        title, mark, rest = match.groups()
        new_section = self._meanings.section_of(title)
        if new_section is None or not _may_follow_title(rest):
            return section, piece
        if fold(title) == new_section:  # a keyword, which is for one entry
            return section, f"{title} {rest}"
        is_plural_keyword = self._meanings.known.is_own_kind(new_section) and "(" not in rest
        if mark != " " or is_plural_keyword:
            return new_section, rest
        return section, piece


def _may_follow_title(text: str) -> bool:
    """Tells whether the text may be a whole entry, as opposed to a value or a formula."""
    is_formula = re.match(r"[^:=0-9]* [-+*×/] ", text) and not DICE.search(text)
    if layout.BARE_VALUE.fullmatch(text) or is_formula:
        return False
    return bool(re.search("[ 0-9]", text))


def _pattern_of_odd_names(text: str, meanings: Meanings) -> re.Pattern[str]:
    """Returns a pattern that finds, in folded text, the names that tidying would damage."""
    names = set(_odd_names_in(text))
    for entry in meanings.known_entries:
        if meanings.known.needs_quotes(entry):
            names.add(entry.name)
        if entry.category and not is_ordinary(entry.category):
            names.add(entry.category)
    either = "|".join(re.escape(fold(name)) for name in sorted(names) if 0 < len(name) <= 3 * limits.NAME)
    if not either:
        return re.compile("(?!)")  # matches nothing
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])")


def _odd_names_in(text: str) -> Iterator[str]:
    """Yields each quoted name that needs its quotation marks, with them and without."""
    for entry in cut_into_entries(text):
        for with_quotes in re.findall(rf"(?<![^\s(]){QUOTED}", entry):
            name = unquoted(with_quotes) or ""
            if not is_ordinary(name):
                yield with_quotes
                yield name
