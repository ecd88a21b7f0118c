"""Finds an action, or a weapon with clauses, in a snippet. Such a one is never scanned for other entries."""

import re

from bot.errors import Refusal
from bot.parsing.clauses.finding import cut_at_clause, has_more_than_with, split_action, starts_with_clause
from bot.parsing.clauses.parser import parse_clauses
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.pasting.pieces import Piece
from bot.parsing.pasting.trial import Trial
from bot.rules.sheets import SheetEntry, Stat
from bot.rules.sheets.clauses import CLAUSE_WORD, TELLING_WORD
from bot.rules.sheets.entries import ACTION_KINDS
from bot.rules.sheets.quoting import is_ordinary, reads_as_prose
from bot.text.headings import DICE, words_of
from bot.text.names import quoted, same_name

_TITLES = ("actions", "spells")
_SLIP_AND_NUMBER = re.compile(" (?:cost|target) [0-9]")
_QUOTATION_MARK = re.compile('["“]')


def has_clauses(entry: SheetEntry) -> bool:
    """Tells whether the entry is an action, or a weapon that has more than damage and a `with`."""
    if entry.kind != "weapon":
        return entry.kind == "action"
    _, ending = cut_at_clause(entry.value)
    if has_more_than_with(entry.value) or _SLIP_AND_NUMBER.search(entry.value):
        return True
    return ending.lower().startswith(" to ")


def goes_on(piece: Piece, text: str) -> bool:
    """Adds text that starts with a clause to the weapon or action before it. Tells whether it did."""
    first_word = CLAUSE_WORD.match(text)
    if not (first_word and first_word[0].islower() and piece.entry and piece.entry.kind in ACTION_KINDS):
        return False
    piece.text += f" {text}"
    piece.entry = piece.entry._replace(value=f"{piece.entry.value} {text}")
    piece.guesses.append(f"{quoted(text)} taken for more of it")
    return True


class ActionFinder:
    def __init__(self, guesser: Guesser, trial: Trial) -> None:
        self._guesser = guesser
        self._meanings = guesser.meanings
        self._trial = trial

    def piece_in(self, text: str, stat: Stat) -> Piece | None:
        """Returns the piece that the grammar makes of the text, or None if the text has no clauses."""
        entry = self._entry_of(stat)
        if not entry or not has_clauses(entry):
            return None
        is_known = self._meanings.has(entry.kind, entry.name)
        has_keyword = stat.heading.lower().startswith(f"{entry.kind} ")
        is_settled = is_known or (has_keyword and text[0].islower())
        if not (is_known or has_keyword) and (reads_as_prose(entry.name) or starts_with_clause(entry.value)):
            return None
        tried = self._trial.of(entry)
        if tried.fault and not is_settled and text.istitle():  # `Action Point Costs 3` is a stat
            return None
        piece = Piece(text, entry, is_settled=is_settled)
        is_doubtful_name = CLAUSE_WORD.search(entry.name) or not is_ordinary(entry.name)
        if is_doubtful_name and not is_known and not _QUOTATION_MARK.search(stat.heading):
            piece.guesses.append(f"{quoted(entry.name)} taken for its name")
        if "[" not in text:
            piece.guesses += [remark.rstrip(".") for remark in tried.remarks]
        if not has_keyword and not tried.fault:
            piece.guesses += self._doubtful_names(entry)
        return piece

    def mark_if_meant_otherwise(self, piece: Piece) -> None:
        """Marks a new entry with no clauses as a guess, if its name seems to have swallowed some."""
        entry = piece.entry
        if not entry or piece.guesses or self._meanings.has(entry.kind, entry.name):
            return
        if _QUOTATION_MARK.search(piece.text):
            return
        starts_as_action = piece.text.lower().startswith("action ")
        is_doubtful = starts_as_action and len(CLAUSE_WORD.findall(entry.name)) > 1
        if entry.kind == "weapon":
            is_doubtful = starts_as_action or bool(CLAUSE_WORD.search(entry.name))
        if is_doubtful:
            piece.guesses.append(f"{quoted(entry.name)} taken for its name")

    def guess_without_keyword(self, text: str, title: str) -> Piece | None:
        """Returns a guess for text such as `Mend heals 1d8`, or None if it is likelier something else."""
        if not CLAUSE_WORD.search(text) or self._meanings.split_keyword(text)[0] is not None:
            return None
        if self._guesser.is_familiar(self._meanings.split(text).heading):
            return None
        action = self._good_entry(split_action(f"action {text}"))
        if action:
            return self._guess_action(text, action, title)
        weapon = self._good_entry(self._meanings.split(f"weapon {text}"))
        if weapon and DICE.match(weapon.value) and is_ordinary(weapon.name) and "(" not in weapon.name:
            return Piece(text, weapon, ["by its dice", *self._doubtful_names(weapon)])
        return None

    def _guess_action(self, text: str, action: SheetEntry, title: str) -> Piece | None:
        if words_of(title) in _TITLES:
            return Piece(text, action, [f"under {quoted(title)}"])
        is_telling = TELLING_WORD.search(text) and re.search("[0-9]", action.value)
        if self._meanings.has("action", action.name) or (is_telling and not reads_as_prose(action.name)):
            return Piece(text, action, ["an action, by its clauses"])
        return None

    def _good_entry(self, stat: Stat | None) -> SheetEntry | None:
        """Returns the entry that the stat makes, if that has clauses and they can be read."""
        if not stat:
            return None
        entry = self._entry_of(stat)
        if entry and has_clauses(entry) and not self._trial.of(entry).fault:
            return entry
        return None

    def _entry_of(self, stat: Stat) -> SheetEntry | None:
        try:
            [typed] = self._meanings.entries([stat])
        except Refusal:
            return None
        return typed.entry

    def _doubtful_names(self, entry: SheetEntry) -> list[str]:
        """Returns a guess for the like of `against undead`, `to hit` or `costs 15 gp`, which name no stat."""
        fields = parse_clauses(entry.value, self._trial.names, is_weapon=True).fields
        guesses = []
        for name in (fields.get("against"), fields.get("damage_to")):
            if isinstance(name, str) and not self._guesser.is_familiar(name):
                guesses.append(f"{quoted(name)} taken for a stat of the target's")
        for cost in fields.get("costs", ()):
            if not (self._guesser.is_familiar(cost.name) or same_name(cost.name, self._trial.names)):
                guesses.append(f"{quoted(cost.name)} taken for a counter that pays for each use")
        return guesses
