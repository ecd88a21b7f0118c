"""Escaping users' text so that it can't format or ping, and measuring text as Discord does."""

import re

from bot.records.log import CharacterRef

# An underscore inside a word formats nothing, and #, > and - format only at the start of a line.
_MARKUP = re.compile(r"[\\*~`|\[<]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|:(?=//)|^[#>-]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^([0-9]+)\.(?= )", re.MULTILINE)
_MENTION = re.compile(r"(?<=<)(?=[@#])|(?<=@)(?=everyone|here)")
_OUR_MARKUP = re.compile(r"\\(.)|\*\*|~~|\u200b")


def escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", _MENTION.sub("\u200b", text)))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def name(who: CharacterRef | None, otherwise: str | None = None) -> str:
    return bold(who.name if who else otherwise or "Someone")


def code_block(text: str) -> str:
    return "```\n" + re.sub(r"`(?=`)", "`\u200b", _MENTION.sub("\u200b", text)) + "\n```"


def in_code_block(message: str) -> str | None:
    match = re.search(r"```\n(.*)\n```", message, re.DOTALL)
    return match[1].replace("\u200b", "") if match else None


def unformatted(text: str) -> str:
    """A card's line without its markup and escapes, for a file."""
    return _OUR_MARKUP.sub(lambda match: match[1] or "", text)


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
