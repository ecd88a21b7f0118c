"""Notices other bots' ways to ask for a private roll, which here would be posted for everyone."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.text.names import quoted

_COMMAND = "gmroll|blindroll|selfroll|privateroll"
_WORD = f"(?:p|priv|private|privately|secret|secretly|hidden|blind|whisper|ephemeral|gm|dm|gr|gmr|{_COMMAND})"
_FLAG = rf"(?<![^ ])(?:--?(?:h|hide|{_WORD})|/{_WORD}|/w gm)(?![\w-])"
_KINDS_OF_ROLL = ("roll", "check", "save", "test", "perception", "stealth", "insight", "deception", "recall")

# Most of the words are ordinary ones too, as in "secret door" and "stay hidden", so their place decides.
_IN_WORDS = (
    rf"^\W*{_WORD}\W*$",
    r"^p(?= [^0-9])|(?<= )(?-i:p)$",
    _FLAG,
    rf"[(\[]{_WORD}[)\]]|(?:, | - ){_WORD}$",
    rf"\b(?:{_WORD}|hide|visibility) ?[:=] ?(?:true|yes|{_WORD})\b",  # an option, typed in with the dice
    rf"\b(?:{_COMMAND})\b",
    r"\b[gd]m[ -]only\b|^(?:to|for) (?:the )?[gd]m$|\bwhisper(?:ed)? (?:to )?(?:the )?[gd]m\b",
)
_LAST_WORD = re.compile(r"(\S+) (secret|private|privately)$", re.IGNORECASE)
_BEFORE_A_NOUN = re.compile(
    r"a|the|this|that|my|your|his|her|its|our|their|\w+['’]s|for|find|spot|keep|learn|tell", re.IGNORECASE
)
_FIRST_WORD = re.compile(r"(secret|private|hidden|blind|gm|dm):? (.+)", re.IGNORECASE)

# None of these can be read as a roll, so they only choose the refusal.
_IN_UNREADABLE_ROLL = (
    rf"^[/!.]?(?:{_WORD}|w gm)(?= [^-+*×/÷])",
    r"^[s#](?=[0-9]*d[0-9%])",
    r"(?<=[0-9])p$",
    _FLAG,
)


def check_words(words: str, names: Sequence[str]) -> None:
    """Refuses a note or a label that asks for a private roll. `names` are the stats in reach."""
    for pattern in _IN_WORDS:
        match = re.search(pattern, words, re.IGNORECASE)
        if match:
            raise _refusal(match[0])
    _check_last_word(words)
    _check_first_word(words, names)


def _check_last_word(words: str) -> None:
    """Refuses "stealth secret", but not "find the secret", where the word is a noun."""
    match = _LAST_WORD.search(words)
    if not match:
        return
    word_before, last_word = match.groups()
    if not _BEFORE_A_NOUN.fullmatch(word_before):
        raise _refusal(last_word)


def _check_first_word(words: str, names: Sequence[str]) -> None:
    """Refuses "secret perception", but not "secret door"."""
    match = _FIRST_WORD.match(words)
    if not match:
        return
    first_word, rest = match.groups()
    things_to_roll = tuple(f"{name.casefold()} " for name in (*_KINDS_OF_ROLL, *names))
    if f"{rest.casefold()} ".startswith(things_to_roll):
        raise _refusal(first_word)


def check_unreadable(text: str) -> None:
    """Refuses text that is no roll here because of how it asks to be private."""
    for pattern in _IN_UNREADABLE_ROLL:
        match = re.search(pattern, text, re.IGNORECASE)
        if match:
            raise _refusal(match[0])


def _refusal(asked: str) -> Refusal:
    return Refusal(
        f"{quoted(asked.strip(', '))} does not make a roll private here, so nothing was rolled. "
        "Leave it out, and set the visibility option to secret or blind. "
        "A note that everyone may read can go after # and a space."
    )
