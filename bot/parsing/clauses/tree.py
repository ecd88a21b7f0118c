"""Puts one clause's tokens through `grammar.lark`, and refuses those that fit no rule."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bot.errors import Refusal
from bot.parsing.clauses.scanner import ScannedClause, Token
from bot.rules.sheets.clauses import CLAUSE_WORDS
from bot.text.headings import DICE
from bot.text.names import listed, quoted

if TYPE_CHECKING:
    import lark

_QUOTING = "A name that holds a number or a word of a clause goes in double quotes."


class Part(NamedTuple):
    """Holds a rule or a terminal of the grammar, without words such as `and` that only join the others."""

    kind: str  # its name in the grammar
    spaced_text: str  # with the space before it, if one was typed
    parts: tuple[Part, ...] = ()

    @property
    def text(self) -> str:
        return self.spaced_text.strip()


def tree_of(clause: ScannedClause) -> Part:
    import lark  # late, to save memory

    if clause.slip_for:
        raise Refusal(f"The clause's word is {quoted(clause.slip_for)}. {_QUOTING}")
    if not clause.word and DICE.search(clause.typed):
        raise Refusal("An action's dice come after deals or heals, as in deals 2d6.")
    if not clause.word:
        raise Refusal(f"A clause starts with {listed(CLAUSE_WORDS, 'or')}, as in costs 8 MP.")
    parser = _parser().parse_interactive(start=clause.word)
    for token in clause.tokens:
        try:
            parser.feed_token(lark.Token(token.kind, token))
        except lark.UnexpectedToken:
            raise Refusal(f"{quoted(token.text)} does not belong there. {_QUOTING}") from None
    try:
        return _part_of(parser.feed_token(lark.Token("$END", "")))
    except lark.UnexpectedToken:
        raise Refusal("It stops too soon.") from None


@cache
def _parser() -> lark.Lark:
    import lark

    return lark.Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer="basic", start=[*CLAUSE_WORDS]
    )


def _part_of(node: lark.Tree[lark.Token] | lark.Token) -> Part:
    if isinstance(node, str):  # Lark's token is a str
        token: Token = node.value
        if token.follows_space:
            return Part(token.kind, f" {token.text}")
        return Part(token.kind, token.text)
    parts = tuple(map(_part_of, node.children))
    return Part(str(node.data), "".join(part.spaced_text for part in parts), parts)
