"""From text to a Lark tree. Tokens are fed one by one, because a sheet's names are terminals too."""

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
    ranked = sorted(_parser().terminals, key=lambda terminal: -terminal.priority)
    return {terminal.name: re.compile(terminal.pattern.to_regexp()) for terminal in ranked}


def scan(text: str, names: tuple[str, ...], start: str, *, dice: bool) -> Tree[Token]:
    from lark import Token, UnexpectedToken

    parser, stats = _parser().parse_interactive(start=start), _stat_names(names)
    at = depth = 0
    try:
        while at < len(text):
            token = _token(text, at, parser.choices(), stats, dice)  # type: ignore[no-untyped-call]
            # The parser's table offers a note after any operand, even where none may stand.
            if token is None or (token.type == "NOTE" and (depth or start == "sum")):
                raise unreadable(text, at, dice=dice)
            if token.type == "LABEL" and not dice:
                raise unreadable(text, at, dice=dice)
            depth += {"_OPEN": 1, "_CLOSE": -1}.get(token.type, 0)
            if depth > MAX_BRACKETS:
                raise Refusal(f"Brackets go at most {MAX_BRACKETS} deep. Leave some out.")
            parser.feed_token(token)
            assert token.end_pos
            at = token.end_pos + text.startswith(" ", token.end_pos)
        tree: Tree[Token] = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        raise unreadable(text, at, dice=dice) from None
    return tree


def _token(text: str, at: int, expected: Container[str], stats: StatNames, dice: bool) -> Token | None:
    from lark import Token

    matches = ((kind, pattern.match(text, at)) for kind, pattern in _terminals().items() if kind in expected)
    token = next((Token(kind, match[0], at, end_pos=match.end()) for kind, match in matches if match), None)
    if "NAME" not in expected:
        return token
    found = stats.whole(text, at) or (None if token else stats.shortened(text, at))
    if not found:
        return token
    name, end = found
    # `d20` is a die wherever dice may stand, even for a sheet with a stat of that name.
    if token and dice and (at + len(token) > end or _PLAIN_DICE.fullmatch(name)):
        return token
    return Token("NAME", name, at, end_pos=end)
