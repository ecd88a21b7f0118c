"""Stats as people paste and type them, cut into headings and values."""

import re
from collections.abc import Iterator
from itertools import islice

from bot import limits
from bot.parsing import layout
from bot.parsing.grammar import BadStat, entries, reading
from bot.parsing.meaning import Meanings
from bot.parsing.phrases import Phrases
from bot.rules.sheets.entries import KEYWORDS, MAIN, Stat
from bot.rules.sheets.headings import DICE, QUOTED, clean_heading, is_ordinary, unquoted, without_marks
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
_LONGEST_PIECE = 1_100


def stats_in(text: str, meanings: Meanings) -> tuple[list[Stat], list[str]]:
    """The stats, and remarks on what was left out. Stops at one too many, which is enough to refuse."""
    pasted = _Pasted(_FENCE.sub("\n", text), meanings)
    return list(islice(pasted.stats(), limits.SHEET_ENTRIES + 1)), pasted.phrases.remarks


def _odd_names(text: str, meanings: Meanings) -> re.Pattern[str]:
    """Finds the names that tidying would damage. An entry that holds one is read as it stands."""
    known = meanings.known
    typed = (found for entry in entries(text) for found in re.findall(rf"(?<![^\s(]){QUOTED}", entry))
    names = {
        name
        for found in typed
        if not is_ordinary(inside := unquoted(found) or "")
        for name in (found, inside)
    }
    names |= {entry.name for entry in known.entries() if known.needs_quotes(entry)}
    names |= {e.category for e in known.entries() if e.category and not is_ordinary(e.category)}
    either = "|".join(re.escape(fold(name)) for name in sorted(names) if 0 < len(name) <= 3 * limits.NAME)
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])" if either else "(?!)")


class _Pasted:
    def __init__(self, text: str, meanings: Meanings) -> None:
        self._meanings = meanings
        self._lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
        self._section = MAIN
        self._loose_notes: list[str] = []  # lines with no name, under the title Notes
        self.phrases = Phrases(text, meanings)
        self._odd = _odd_names(text, meanings)

    def stats(self) -> Iterator[Stat]:
        lines = self._lines[::-1]
        while lines:
            line, note = self._cut_note(lines.pop())
            if line and not note and lines and (columns := layout.columns(line, lines[-1])):
                lines.pop()
                yield from self._in_section(columns, line)
            elif stat := self._row_with_bracket(line):
                yield stat
            elif not self._take_title(line):
                yield from self._in_section(self._pieces(line), line)
            if note:
                yield note
        if self._loose_notes:
            yield Stat("note Notes", "; ".join(self._loose_notes))

    def _row_with_bracket(self, line: str) -> Stat | None:
        """`Sword | Martial | 2d8`, or `Climbing | Agility | 2` among skills."""
        row = layout.cells(layout.typed_plainly(line))
        if len(row) == 1 and DICE.fullmatch((parts := row[0].split(" - "))[-1]):
            row = parts
        if len(row) != 3 or not re.fullmatch(r"\D+", row[0] + row[1]) or self._odd.search(fold(line)):
            return None
        if self._meanings.section(row[0]) is not None or fold(row[0]) == "name":
            return None
        with reading(stat := Stat(row[0], row[2])):
            return self._meanings.with_bracket(self._meanings.in_section(stat, self._section), row[1])

    def _cut_note(self, line: str) -> tuple[str, Stat | None]:
        """A note runs to the end of its line, so it comes off before the rest is cut at commas."""
        for match in _NOTE.finditer(line):
            heading, text = plain(match[1]), tidy(line[match.end() :])
            if self._meanings.is_known(heading):
                continue
            if re.search(r"^[*_]|[,;|] ?[*_]|\*\*", match[0]):  # **Note:** or **Note**:
                text = text.lstrip("*_ ")
            if " " not in (heading := clean_heading(heading)):
                if not text or layout.BARE_VALUE.fullmatch(plain(text).split(", ")[0]):
                    continue  # a title, or a stat called Notes
                heading = f"note {heading}"
            if re.search(r"[,;] [^,;]+(?: [+-]?[0-9]+$|: )", text) and not self._meanings.has(
                "note", heading[5:]
            ):
                self.phrases.remarks.append(
                    f"A note runs to the end of its line, so this one holds {quoted(text)}."
                )
            return line[: match.start()], Stat(heading, text)
        if self._section == "note" and not self._is_entry(line):
            name, colon, text = without_marks(tidy(line)).partition(":")
            if colon and (text := text.lstrip("*_ ")):
                return "", Stat(f"note {name}", text)
            if self._meanings.section(clean_heading(name)) is None and not _HEADLINE.fullmatch(tidy(line)):
                self._loose_notes.append(name)
                return "", None
        return line, None

    def _is_entry(self, line: str) -> bool:
        """Whether a line under the title Notes is some other kind of entry."""
        text = without_marks(layout.typed_plainly(line))
        kind, name = self._meanings.keyword(text)
        return bool(kind and name) or "=" in text or bool(re.fullmatch(r"[^:]+ [+-]?[0-9]+", text))

    def _take_title(self, line: str) -> bool:
        """A title, or a table's row of headings, says what the entries below it are."""
        text = re.sub(r"(?<=s) \([0-9]+\):$", "", layout.typed_plainly(line))  # Skills (3):
        first, *others = [clean_heading(cell) for cell in layout.cells(text)] or [""]
        if re.search(r"[0-9=+]", without_marks(text).rstrip("= ")):
            return False
        section = self._meanings.section(first)
        if others and (section is not None or fold(first) == "name"):
            self._section = self._section if section is None else MAIN if section == "stat" else section
        elif not others and section is not None:
            self._section = section
        elif not others and self._looks_like_title(line, first):
            self._section = self._meanings.section(first.rpartition(" ")[2]) or MAIN  # Combat Skills:
            self.phrases.remarks.append(f"{quoted(first)} was taken for a title, and left out.")
        else:
            return False
        return True

    def _looks_like_title(self, line: str, name: str) -> bool:
        """`Gear:` is a title, but `Strength:` lacks its value."""
        has_colon = layout.typed_plainly(line).endswith(":") and not self.phrases.is_familiar(name)
        return bool(has_colon or _HEADLINE.fullmatch(tidy(line))) and not re.search("[:,;]", name)

    def _pieces(self, line: str) -> list[str]:
        if self._odd.search(fold(line)):
            return entries(line)
        rows = layout.joined(layout.cells(layout.typed_plainly(line)))
        pieces: list[str] = []
        for piece in (piece for row in rows for piece in entries(_OTHER_COMMAS.sub(";", row))):
            if pieces and layout.BARE_VALUE.fullmatch(piece) and not re.search("[0-9:=]", pieces[-1]):
                pieces[-1] += f": {piece}"  # Strength,3
            elif any(map(str.isalnum, piece)):
                pieces.append(piece)
        return pieces

    def _in_section(self, pieces: list[str], line: str) -> Iterator[Stat]:
        section = self._section if self._section != "note" else MAIN
        pieces.reverse()
        while pieces:
            if len(piece := pieces.pop()) > _LONGEST_PIECE:
                raise BadStat(Stat(piece, ""), "An entry has at most 1,000 letters.")
            if stat := self.phrases.known_heading(piece):
                yield stat
            elif self._odd.search(fold(piece)):
                yield self.phrases.split(piece, section)
            elif section == MAIN and (note := self.phrases.note(piece)):
                words = [note.value]  # Gear: rope, torch
                while pieces and not re.search("[0-9:=]", pieces[-1]):
                    words.append(pieces.pop())
                yield Stat(note.heading, ", ".join(words))
            else:
                section, piece = self._inline_title(without_marks(piece), piece, section)
                yield from self.phrases.stats(piece, section, has_minus="−" in line)

    def _inline_title(self, text: str, piece: str, section: str) -> tuple[str, str]:
        """`Skills: Climbing 2, Swimming 1` holds two skills."""
        match = _TITLED.fullmatch(text)
        if not match or (titled := self._meanings.section(match[1])) is None:
            return section, piece
        title, colon, rest = match[1], match[2] != " ", match[3]
        is_formula = re.match(r"[^:=0-9]* [-+*×/] ", rest) and not DICE.search(rest)
        if layout.BARE_VALUE.fullmatch(rest) or is_formula or not re.search("[ 0-9]", rest):
            return section, piece
        if fold(title) == titled:  # a keyword, which is for one entry
            return section, f"{title} {rest}"
        is_plural = titled in KEYWORDS and fold(title) in self._meanings.known.KEYWORDS and "(" not in rest
        return (titled, rest) if colon or is_plural else (section, piece)
