"""Escapes users' text so that it can't format or ping, and measures text as Discord does."""

import re

from bot.records.log import CharacterRef

# An underscore inside a word formats nothing, and #, > and - format only at the start of a line.
_MARKUP = re.compile(r"[\\*~`|\[<]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|:(?=//)|^[#>-]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^([0-9]+)\.(?= )", re.MULTILINE)
_MENTION = re.compile(r"(?<=<)(?=[@#])|(?<=@)(?=everyone|here)")
# Discord shows a preview of an invite or a gift even if it is written without https://.
_DISCORD_LINK = re.compile(r"(discord(?:app)?)(?=\.[a-z]+/)", re.IGNORECASE)
_BOLD_MARKS = re.compile(r"(\\.)|\*\*")
_OUR_MARKUP = re.compile(r"\\(.)|\*\*|~~|\u200b")


def escape(text: str) -> str:
    """Returns the text so that Discord shows it as typed, with no formatting, link or ping."""
    text = _MENTION.sub("\u200b", text)
    text = _DISCORD_LINK.sub("\\1\u200b", text)
    text = _MARKUP.sub(r"\\\g<0>", text)
    return _LIST_NUMBER.sub(r"\1\\.", text)


def bold(text: str) -> str:
    """Escapes the text and makes it bold."""
    return f"**{escape(text)}**"


def name(who: CharacterRef | None, otherwise: str | None = None) -> str:
    """Returns the character's name in bold. With no character it is `otherwise`, or else "Someone"."""
    if who:
        return bold(who.name)
    return bold(otherwise or "Someone")


def code_block(text: str) -> str:
    """Puts the text in a code block. Zero-width spaces keep it from pinging or from closing the block."""
    text = _MENTION.sub("\u200b", text)
    text = re.sub(r"`(?=`)", "`\u200b", text)
    return f"```\n{text}\n```"


def in_code_block(message: str) -> str | None:
    """Returns the text that `code_block` put in a message, or None if the message has no block."""
    match = re.search(r"```\n(.*)\n```", message, re.DOTALL)
    if not match:
        return None
    return match[1].replace("\u200b", "")


def unformatted(text: str) -> str:
    """Returns a card's line without its markup and escapes, for a file."""
    return _OUR_MARKUP.sub(r"\1", text)


def brief(text: str, most: int) -> str:
    """Returns a card's line without its bold, and cut to a `length` of at most `most`. Its escapes stay."""
    text = _BOLD_MARKS.sub(r"\1", text)
    if length(text) <= most:
        return text
    # Half of an escape would show as a backslash.
    return clip(text, most).removesuffix("…").rstrip("\\") + "…"


def dotted(*parts: object) -> str:
    """Joins the parts with " · ", leaving out any that is empty, None, False or 0."""
    return " · ".join(str(part) for part in parts if part)


def length(text: str) -> int:
    """Returns the text's length in UTF-16 units, the stricter of the two ways that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    """Cuts the text to a `length` of at most `most`, and ends it with … if anything was cut."""
    if length(text) <= most:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (most - 1)]
    return kept.decode("utf-16-le", "ignore") + "…"
