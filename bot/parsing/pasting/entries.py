"""Finds the entries in one snippet: by the grammar if it can, or else by scanning for names and values."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing.grammar import BadStat, TypedEntry, cut_at_recovers
from bot.parsing.pasting.actions import ActionFinder, has_clauses
from bot.parsing.pasting.guesser import GEAR, Guesser
from bot.parsing.pasting.phrases import AFTER_NAME, DAMAGE, Phrase, phrases_in
from bot.parsing.pasting.pieces import Piece, note_of
from bot.parsing.pasting.snippets import Snippet
from bot.parsing.pasting.trial import Trial
from bot.parsing.splitting import without_keyword_colon
from bot.rules.sheets import Stat
from bot.rules.sheets.entries import MAIN
from bot.rules.sheets.quoting import reads_as_prose
from bot.text.headings import (
    DICE,
    LONE_NUMBER,
    clean_heading,
    in_round_brackets,
    split_brackets,
    unquoted,
    without_ending,
)
from bot.text.names import listed, quoted

_DASHED = re.compile(r"([^:=0-9]*?[^\s0-9:=+-]) ?- [0-9]")  # Attack - 12
_HYPHENATED = re.compile(r"[^\W\d]-[0-9]")  # Attack-12
_NUMBERED_NAME = re.compile(r"[^ ]+(?: [^0-9 ][^ ]*)* [0-9]+ ?[:=].*")  # Attack 1: 5
# Such as - 12, (12), 10/12/8 and 555-1234.
_SELDOM_A_FORMULA = re.compile(r"- .*|\([^ ]+\)|[0-9]+(?:/[0-9]+){2,}|[0-9]+(?:-[0-9]+)+")
_RATE_IN_BRACKETS = re.compile(r" \((recovers [^()]+)\)$")
_TIES_TO_DICE = tuple(f" {word}" for word in AFTER_NAME)  # Pan does d6


class EntryFinder:
    """Finds entries in the snippets of one text, any of whose names a formula may use."""

    def __init__(self, snippets: Sequence[Snippet], guesser: Guesser) -> None:
        self.implied: list[Piece] = []  # entries that those found speak of
        self.headings: list[tuple[Piece, TypedEntry]] = []  # each guessed piece, with its heading as typed
        self._guesser = guesser
        self._meanings = guesser.meanings
        self._trial = Trial(self._meanings.known, map(self._name_in, snippets))
        self._actions = ActionFinder(guesser, self._trial)

    def pieces_in(self, snippet: Snippet, *, follows_prose: bool) -> list[Piece]:
        """Returns the entries in the snippet, or none if it is prose.

        After prose on the same line, only what says itself that it is an entry counts as one.
        """
        if snippet.exact:
            action = self._actions.piece_in(snippet.text, snippet.exact)
            return [action or self._as_written(snippet.text, snippet.exact)]
        if "~~" in snippet.text:  # struck out
            return []
        text = _RATE_IN_BRACKETS.sub(r" \1", without_ending(snippet.text, " .}"))
        stat = self._meanings.split(_with_round_labels(text))
        action = self._actions.piece_in(text, stat)
        if not action and not follows_prose:
            action = self._actions.guess_without_keyword(text, snippet.title)
        if action and (action.is_settled or not follows_prose):
            return [action]
        _, rate = cut_at_recovers(stat.value.lstrip(":= "))
        if rate is not None and self._guesser.is_settled(stat.heading):
            return [self._as_written(text, stat)]
        if self._is_in_grammar(text, stat):
            phrases = [Phrase(stat.heading, [stat.value.lstrip(":= ")])]
        else:
            phrases = phrases_in(without_keyword_colon(text), self._guesser.is_level)
        if follows_prose and not all(map(self._ends_prose, phrases)):
            return []
        if not phrases and not follows_prose and self._is_meant_as_entry(text, stat):
            return [self._as_written(text, stat)]
        if not all(self._may_be_entry(phrase, snippet.title) for phrase in phrases):
            return []
        if len(phrases) == 1:
            pieces = [self._guess(phrases[0], snippet.text, snippet.title)]
        else:
            pieces = [self._guess_among_several(phrase, snippet.title) for phrase in phrases]
        for piece in pieces:
            self._actions.mark_if_meant_otherwise(piece)
            self._mark_if_meant_as_a_rate(piece)
            piece.is_hyphenated = bool(
                _HYPHENATED.search(text) and piece.entry and piece.entry.value[:1] == "-"
            )
        return pieces

    def _mark_if_meant_as_a_rate(self, piece: Piece) -> None:
        """Calls up the preview for `HP recover 4`, which would otherwise be saved as a new stat."""
        if piece.entry is None or piece.is_settled:
            return
        pool, _, last_word = piece.entry.name.rpartition(" ")
        if last_word.lower() in ("recover", "recovers") and self._meanings.known.pool_called(pool):
            piece.guesses.append(f"a new entry. For a rate, write {pool} recovers {piece.entry.value}")

    def _name_in(self, snippet: Snippet) -> str:
        heading, _ = snippet.exact or self._meanings.split(snippet.text)
        _, name = self._meanings.split_keyword(clean_heading(heading))
        return unquoted(name) or name

    def _is_in_grammar(self, text: str, stat: Stat) -> bool:
        """Tells whether the split makes a good entry, and is not likelier a way to write something else."""
        if self._is_split_wrongly(text, stat):
            return False
        try:
            [typed] = self._meanings.entries([stat])
        except Refusal:
            return False
        if has_clauses(typed.entry):  # it would have been found before now, if it were good
            return False
        tried = self._trial.of(typed.entry)
        has_words_after_dice = typed.entry.kind == "weapon" and tried.remarks and "[" not in text
        return tried.entry is not None and typed.entry.kind != "note" and not has_words_after_dice

    def _is_split_wrongly(self, text: str, stat: Stat) -> bool:
        kind, name = self._meanings.split_keyword(clean_heading(stat.heading))
        may_hold_a_value = _NUMBERED_NAME.fullmatch(text) or self._guesser.is_familiar(name)
        if self._holds_a_value(kind, name) and not may_hold_a_value:
            return True
        if "=" not in text and _SELDOM_A_FORMULA.fullmatch(stat.value):
            return True
        if DICE.search(stat.value) and name.endswith(_TIES_TO_DICE) and not self._guesser.is_settled(name):
            return True
        dashed = _DASHED.match(text)
        return bool(dashed and self._guesser.is_settled(dashed[1]))

    def _holds_a_value(self, kind: str | None, name: str) -> bool:
        """Tells whether a name has taken in a number, dice or a level, as `Str 1 End` or `Law Expert` has."""
        if self._meanings.known.ends_in_level(kind, name):
            return True
        return bool(LONE_NUMBER.search(name) or DICE.search(name) or re.search("[0-9]/", name))

    def _is_meant_as_entry(self, text: str, stat: Stat) -> bool:
        """Tells whether text that can't be read is plainly an entry, so that its fault is worth telling."""
        kind, _ = self._meanings.split_keyword(stat.heading)
        if kind == "note":
            return False
        if kind is not None and text[0].islower():
            return True
        if self._guesser.is_settled(stat.heading):
            return "=" in text or " " not in stat.value
        return "=" in text and bool(re.search("[-+*×/]", text))

    def _ends_prose(self, phrase: Phrase) -> bool:
        """Tells `Armor 2` after prose from `2 torches`, `1 armor` and `Armor 2 back then`."""
        is_in_a_sentence = phrase.is_value_first or phrase.has_stray_words
        return self._guesser.is_settled(phrase.name) and not is_in_a_sentence

    def _may_be_entry(self, phrase: Phrase, title: str) -> bool:
        """Tells an entry from prose that happens to hold a number."""
        section = self._guesser.section_of(title)
        if phrase.is_value_first and section in ("note", GEAR):
            return any(map(self._guesser.is_level, phrase.details)) and section == GEAR
        if self._guesser.is_settled(phrase.name):
            return section != "note" or not phrase.has_stray_words
        name, _ = split_brackets(phrase.name)
        if section == "note" or reads_as_prose(name):
            return False
        if any(DAMAGE.match(detail) or self._guesser.is_level(detail) for detail in phrase.details):
            return True
        if phrase.is_value_first:
            return section != MAIN or any(detail.startswith(("+", "-")) for detail in phrase.details)
        if phrase.has_stray_words and not any(map(self._guesser.is_standard, phrase.details)):
            return False
        return section != GEAR

    def _as_written(self, text: str, stat: Stat) -> Piece:
        """Returns the piece that the grammar makes of the stat, with no guess at all."""
        try:
            [typed] = self._meanings.entries([stat])
        except BadStat as bad:
            return Piece(text, note_of(text), problem=bad.why)
        return Piece(
            text, typed.entry, is_settled=self._guesser.is_settled(stat.heading) or '"' in stat.heading
        )

    def _guess_among_several(self, phrase: Phrase, title: str) -> Piece:
        piece = self._guess(phrase, phrase.text, title)
        if not (piece.guesses or self._guesser.is_standard(phrase.name)):
            piece.guesses.append("one of several on its line")
        return piece

    def _guess(self, phrase: Phrase, text: str, title: str) -> Piece:
        piece = Piece(text, None, is_dashed=phrase.is_dashed)
        try:
            guess = self._guesser.guess(phrase, title)
        except Refusal as refusal:
            piece.keep_as_note(str(refusal))
            return piece
        is_titled_weapon = guess.entry.kind == self._guesser.section_of(title) == "weapon"
        has_its_category = bool(guess.entry.category) and not guess.why
        piece.entry = guess.entry
        piece.is_settled = self._guesser.is_settled(phrase.name) or is_titled_weapon or has_its_category
        if guess.why:
            piece.guesses.append(guess.why)
        if phrase.details:
            piece.guesses.append(f"{listed(map(quoted, phrase.details))} left out")
        self.headings.append((piece, TypedEntry(Stat(phrase.name, ""), guess.entry)))
        for entry in guess.implied:
            self.implied.append(Piece(entry.name, entry, [f"named beside {guess.entry.name}"]))
        return piece


def _with_round_labels(text: str) -> str:
    """Turns `Sword [Martial] 2d6` into `Sword (Martial) 2d6`. The labels in `1d8 [cold] + 3` stay square."""
    dice = DICE.search(text)
    if not dice:
        return in_round_brackets(text)
    return in_round_brackets(text[: dice.start()]) + text[dice.start() :]
