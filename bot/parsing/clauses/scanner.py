"""Cuts an action's text into clauses, and each clause into the tokens that `grammar.lark` names."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.rules.sheets.clauses import CLAUSE_WORD, NOTHING, SLIPS, is_awkward
from bot.text.headings import QUOTED, unquoted
from bot.text.names import same_name

_DICE_CLAUSES = ("deals", "heals")
_STATUS_CLAUSES = ("gives", "removes")
_OPERATORS = tuple("-+*×/÷(")
_QUOTED = re.compile(rf"{QUOTED}(?![^\W_])")
_DICE_WORD = re.compile(r"\[[^\[\]]*\]|[-+*×/÷()]|[^-+*×/÷() ]+")
_PLAIN_WORD = re.compile("[^ ]+")
# A sign and its number are one token, even in `Blessed+1` and `Blessed + 1`.
_WORD = re.compile(r"[+-] ?[0-9]+(?![^ ])|[^ ]+?(?=[+-][0-9]+(?![^ ]))|[^ ]+")
_COST_WORD = re.compile(rf"[0-9]+(?!d[0-9])(?=[^\W\d_])|{_WORD.pattern}")  # `8MP` is two tokens
_ROUNDS = dict.fromkeys(("round", "rounds", "turn", "turns"), "_ROUNDS")
_SMALL_WORDS = {
    "costs": {"and": "_AND"},
    "refills": {"and": "_AND"},
    "removes": {"and": "_AND"},
    "against": {"and": "_AND"},
    "deals": {"to": "_TO"},
    "heals": {"to": "_TO"},
    "gives": {"and": "_AND", "for": "_FOR", **_ROUNDS},
}


class Token(NamedTuple):
    kind: str
    text: str  # without any quotation marks
    follows_space: bool


@dataclass
class ScannedClause:
    """Holds one clause. Its `word` is empty for text that comes before the first clause of an action."""

    word: str
    typed: str = ""
    tokens: list[Token] = field(default_factory=list)

    @property
    def is_in_dice(self) -> bool:
        return self.word in _DICE_CLAUSES and all(token.kind != "_TO" for token in self.tokens)

    @property
    def slip_for(self) -> str | None:
        """Returns the word of a clause that one of the tokens is a slip for, as cost is for costs."""
        for token in self.tokens:
            if token.kind == "SLIP":
                return SLIPS[token.text]
        return None

    @property
    def ends_in_and(self) -> bool:
        return (
            bool(self.tokens) and self.tokens[-1].kind != "QUOTED" and self.tokens[-1].text.lower() == "and"
        )

    @property
    def awaits_name(self) -> bool:
        """Tells whether the clause can't end here, so that a stat called Costs starts no other."""
        if not self.tokens:
            return self.word not in ("", "stabilizes")
        last = self.tokens[-1]
        if self.word == "costs" and last.kind == "NUMBER":
            return True
        return last.kind != "QUOTED" and last.text.lower() in ("and", "to", *_OPERATORS)


def scan(text: str, sheet_names: tuple[str, ...], *, is_weapon: bool) -> list[ScannedClause]:
    """Returns the clauses in order. What leads a weapon's text is its `deals`."""
    clauses = [ScannedClause("")]
    if is_weapon:
        clauses = [ScannedClause("deals")]
    place = 0
    while place < len(text):
        clause = clauses[-1]
        if text[place] == " ":
            clause.typed += " "
            place += 1
            continue
        token, end = _name_at(text, place, clause, sheet_names) or _word_at(text, place, clause)
        if token.kind == "CLAUSE":
            if clause.ends_in_and:  # as in `costs 4 MP and heals 1d8`
                clause.tokens.pop()
            clauses.append(ScannedClause(token.text.lower()))
        else:
            clause.tokens.append(token)
        clauses[-1].typed += text[place:end]
        place = end
    return [clause for clause in clauses if clause.typed.strip()]


def _name_at(
    text: str, place: int, clause: ScannedClause, sheet_names: tuple[str, ...]
) -> tuple[Token, int] | None:
    """Reads a name in quotation marks, or an awkward one of the sheet's. Returns None if neither is there."""
    follows_space = text[place - 1 : place] == " "
    known = None
    if clause.word not in _STATUS_CLAUSES and (clause.awaits_name or not _starts_syntax(text, place)):
        known = _awkward_names(sheet_names).match(text, place)
    in_quotes = _QUOTED.match(text, place)
    if in_quotes:
        inside = unquoted(in_quotes[0]) or ""
        is_own_marks = known and known.end() >= in_quotes.end() and not same_name(inside, sheet_names)
        if not is_own_marks:
            return Token("QUOTED", inside, follows_space), in_quotes.end()
    if known:
        return Token("SHEET_NAME", known[0], follows_space), known.end()
    return None


def _starts_syntax(text: str, place: int) -> bool:
    """Tells whether the word at that place is a number, or one of the grammar's own."""
    word = text[place:].partition(" ")[0].lower()
    return bool(CLAUSE_WORD.match(word)) or word in ("and", "to", "for") or word.isdigit()


def _word_at(text: str, place: int, clause: ScannedClause) -> tuple[Token, int]:
    follows_space = text[place - 1 : place] == " "
    clause_word = CLAUSE_WORD.match(text, place)
    if clause_word:
        return Token("CLAUSE", clause_word[0], follows_space), clause_word.end()
    pattern = _WORD
    if clause.is_in_dice:
        pattern = _DICE_WORD
    elif clause.word == "with":
        pattern = _PLAIN_WORD
    elif clause.word == "costs" and (clause.ends_in_and or not clause.tokens):
        pattern = _COST_WORD
    word = pattern.match(text, place)
    assert word
    return Token(_kind_of(word[0], clause), word[0], follows_space), word.end()


def _kind_of(word: str, clause: ScannedClause) -> str:
    small_words = _SMALL_WORDS.get(clause.word, {})
    if word.lower() in small_words:
        return small_words[word.lower()]
    if word in SLIPS and not clause.awaits_name:
        return "SLIP"
    if clause.is_in_dice or clause.word == "with":
        return "WORD"
    if re.fullmatch("[0-9][0-9,.]*", word):
        return "NUMBER"
    if re.fullmatch("[+-] ?[0-9]+", word):
        return "SIGNED"
    if word.lower() == NOTHING and (not clause.tokens or clause.tokens[-1].kind == "_TO"):
        return "NOTHING"
    return "WORD"


@lru_cache(maxsize=256)
def _awkward_names(sheet_names: tuple[str, ...]) -> re.Pattern[str]:
    """Returns a pattern for the longest of the sheet's names at which the grammar would otherwise stop."""
    awkward = [name for name in sheet_names if is_awkward(re.sub(r"[-*×/÷()]", " ", name))]
    either = "|".join(map(re.escape, sorted(awkward, key=len, reverse=True)))
    return re.compile(rf"(?:{either or '(?!)'})(?![^-+*×/÷() ])", re.IGNORECASE)
