"""Reads text into a Lark tree. Tokens are fed one by one, because a sheet's names are terminals too."""

from __future__ import annotations

import re
from collections.abc import Container
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from bot.errors import Refusal
from bot.rules.expressions.stat_names import StatNames
from bot.rules.expressions.syntax_errors import unreadable

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_BRACKETS = 10
_PLAIN_DICE = re.compile(r"[-0-9 ]*(?:d ?(?:[0-9]|%)[-0-9 ]*)+", re.IGNORECASE)
_stat_names = lru_cache(maxsize=64)(StatNames)


@cache
def _parser() -> Lark:
    from lark import Lark  # late, to save memory

    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", start=["lines", "sum"])


@cache
def _terminals() -> dict[str, re.Pattern[str]]:
    """Returns the pattern of each kind of token, from the highest priority to the lowest."""
    ranked = sorted(_parser().terminals, key=lambda terminal: -terminal.priority)
    return {terminal.name: re.compile(terminal.pattern.to_regexp()) for terminal in ranked}


def scan(
    text: str, names: tuple[str, ...], start: str, *, dice: bool, whole_names: bool = False
) -> Tree[Token]:
    """Parses the text by the grammar's rule `start`, or refuses at the first place that can't be read."""
    from lark import Token, UnexpectedToken

    parser = _parser().parse_interactive(start=start)
    stats = _stat_names(names, whole_only=whole_names)
    at = 0
    open_brackets = 0
    try:
        while at < len(text):
            token = _next_token(text, at, parser.choices(), stats, dice=dice)  # type: ignore[no-untyped-call]
            if token is None or (token.type == "LABEL" and not dice):
                raise unreadable(text, at, dice=dice)
            # The parser's table offers a note after any operand, even where none may stand.
            if token.type == "NOTE" and (open_brackets or start == "sum"):
                raise unreadable(text, at, dice=dice)
            open_brackets = _count_open_brackets(open_brackets, token)
            parser.feed_token(token)
            assert token.end_pos
            at = token.end_pos
            if text.startswith(" ", at):
                at += 1
        tree: Tree[Token] = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        raise unreadable(text, at, dice=dice) from None
    return tree


def _count_open_brackets(open_before: int, token: Token) -> int:
    """Returns how many brackets are open after the token, and refuses one too many."""
    if token.type == "_CLOSE":
        return open_before - 1
    if token.type != "_OPEN":
        return open_before
    if open_before >= MAX_BRACKETS:
        raise Refusal(f"Brackets go at most {MAX_BRACKETS} deep. Leave some out.")
    return open_before + 1


def _next_token(
    text: str, at: int, expected: Container[str], stats: StatNames, *, dice: bool
) -> Token | None:
    """Returns the stat's name or other token that starts at `at`, or None if no expected kind does."""
    from lark import Token

    token = _grammar_token(text, at, expected)
    if "NAME" not in expected:
        return token
    found = stats.find_whole(text, at)
    if not found and not token:
        found = stats.find_shortened(text, at)
    if not found:
        return token
    # `d20` is a die wherever dice may stand, even for a sheet with a stat of that name.
    if token and dice and (at + len(token) > found.end or _PLAIN_DICE.fullmatch(found.name)):
        return token
    return Token("NAME", found.name, at, end_pos=found.end)


def _grammar_token(text: str, at: int, expected: Container[str]) -> Token | None:
    """Returns the first of the grammar's own tokens that is expected and starts at `at`, if any does."""
    from lark import Token

    for kind, pattern in _terminals().items():
        if kind not in expected:
            continue
        match = pattern.match(text, at)
        if match:
            return Token(kind, match[0], at, end_pos=match.end())
    return None
