"""Finds an action, or a weapon with clauses, in a snippet. Such a one is never scanned for other entries."""

import re

from bot.errors import Refusal
from bot.parsing.clauses.finding import cut_at_clause, has_more_than_with, split_action
from bot.parsing.clauses.parser import parse_clauses
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.pasting.pieces import Piece
from bot.parsing.pasting.trial import Trial
from bot.rules.sheets import SheetEntry, Stat
from bot.rules.sheets.clauses import CLAUSE_WORD, TELLING_WORD
from bot.rules.sheets.entries import ACTION_KINDS
from bot.rules.sheets.quoting import is_ordinary, reads_as_prose
from bot.text.headings import DICE, words_of
from bot.text.names import quoted

_TITLES = ("actions", "spells")


def has_clauses(entry: SheetEntry) -> bool:
    """Tells whether the entry is an action, or a weapon that has more than damage and a `with`."""
    if entry.kind != "weapon":
        return entry.kind == "action"
    _, ending = cut_at_clause(entry.value)
    return has_more_than_with(entry.value) or ending.lower().startswith(" to ")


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
        tried = self._trial.of(entry)
        # `Action Point Costs 3` may be a stat, and `Axe 1d8 and costs little` a weapon and some prose.
        if tried.fault and not is_settled and (text.istitle() or not has_keyword):
            return None
        piece = Piece(text, entry, is_settled=is_settled)
        is_doubtful_name = CLAUSE_WORD.search(entry.name) or not is_ordinary(entry.name)
        if not (is_known or has_keyword) and reads_as_prose(entry.name):
            return None
        if is_doubtful_name and not is_known and not re.search('["“]', stat.heading):
            piece.guesses.append(f"{quoted(entry.name)} taken for its name")
        if "[" not in text:
            piece.guesses += [remark.rstrip(".") for remark in tried.remarks]
        if not has_keyword and not tried.fault:
            piece.guesses += self._doubtful_targets(entry)
        return piece

    def guess_without_keyword(self, text: str, title: str) -> Piece | None:
        """Returns an action for text such as `Mend heals 1d8`, or None if it is likelier something else."""
        stat = split_action(f"action {text}")
        if not stat or self._meanings.split_keyword(text)[0] is not None:
            return None
        entry = self._entry_of(stat)
        if not entry or entry.kind != "action" or self._trial.of(entry).fault:
            return None
        if self._guesser.is_familiar(self._meanings.split(text).heading) or DICE.search(entry.name):
            return None
        if words_of(title) in _TITLES:
            return Piece(text, entry, [f"under {quoted(title)}"])
        is_telling = TELLING_WORD.search(text) and re.search("[0-9]", entry.value)
        if self._meanings.has("action", entry.name) or (is_telling and not reads_as_prose(entry.name)):
            return Piece(text, entry, ["an action, by its clauses"])
        return None

    def _entry_of(self, stat: Stat) -> SheetEntry | None:
        try:
            [typed] = self._meanings.entries([stat])
        except Refusal:
            return None
        return typed.entry

    def _doubtful_targets(self, entry: SheetEntry) -> list[str]:
        """Returns a guess for the like of `1d8 against undead` or `1d8 to hit`, which name no stat."""
        fields = parse_clauses(entry.value, self._trial.names, is_weapon=True).fields
        guesses = []
        for name in (fields.get("against"), fields.get("damage_to")):
            if isinstance(name, str) and not self._guesser.is_familiar(name):
                guesses.append(f"{quoted(name)} taken for a stat of the target's")
        return guesses
