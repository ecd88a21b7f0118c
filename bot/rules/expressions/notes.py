"""Keeps a part of the roll from passing for its note or a label, where it would not be counted."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.rules.expressions.syntax_errors import unreadable
from bot.text.names import quoted, unaccented

_AS_A_NOTE = "If it is only a note, put # and a space before it."

# Such a note is more likely a part of the roll that was mistyped, or is another bot's way to write it.
_STARTS_LIKE_A_ROLL = re.compile(
    r"(?!<(@|#|a?:))"  # how Discord sends a mention or an emoji
    r"(?:[<>=≤≥!%^]|\W*([0-9]|d ?[0-9%]|[wкд][0-9%]|(k|b|r|ir|ie|t|f|p|cs|cf|min|max)[<>=]*[0-9]"
    r"|([kdp][hl]|e|ie|ro|rr|mi|ma|df|adv|advantage|dis|disadv|disadvantage)(?![^\W\d]|['’-])))",
    re.IGNORECASE,
)

# Signs, numbers and dice that belong to the sentence. Letter case matters, since it tells a name.
_PROSE = re.compile(
    r"""
    <(@|\#|a?:)[^<>]+> | :\w+: | https?://\S+           # a mention, an emoji or a link
    | \b[0-9]+(st|nd|rd|th)\b                           # 2nd attack
    | \b[0-9]+([-/][0-9]+)+\b                           # rooms 3-4, for 1/2 damage
    | \b(the|an)\ (dis)?advantage\b                     # to gain the advantage
    | \b[A-Z]\w*-[A-Z]?[0-9]+\b                         # Guard-2, R2-D2
    | \b(vs\.?|against|at|on)\ \w+-[0-9]+\b             # vs goblin-2
    | (?<=[^\W\d]\ )(?<!and\ )(?<!plus\ )D[0-9]+\b      # square D4
    | \b(with|an?|the|my|your|his|her|our|their)\ \+[0-9]   # with my +1 sword
      (?=\ (?!(bonus|mod|modifier|to|from|for|on|damage)\b)[^\W\d])
    """,
    re.VERBOSE,
)
_OPERATOR = r"(?:[-+*×/÷]|\b(?:plus|minus|times|x(?![^\W\d])))"
_DICE = r"(?:[0-9]*d(?:[0-9]+|%)|[0-9]+(?:df\b|[wкд][0-9]+))"

# Each way to write a part of a roll after words, and how to have it counted.
_ROLL_PARTS = {
    rf"{_OPERATOR}[ (]*(?:{_DICE}|[0-9]+)|(?<=\)) ?[+*×] ?\w+": (
        "Words inside a roll go in square brackets, such as 1d8 [cold] + 3."
    ),
    rf"\b{_DICE}": "Join dice with + as in 1d8 [cold] + 1d6 [fire], or use ; between two rolls.",
    r"\b(with|at|w/) ?(dis)?advantage\b(?! (of|over)\b)|\b(dis)?adv\b|\b(dis|(dis)?advantage)\W*$": (
        "Write adv or dis straight after the roll, such as d20+4 adv to hit."
    ),
    r"\b[kdp][hl][0-9]+|\b(keep|drop) (the )?([0-9]+ )?(highest|lowest|best|worst|[0-9]+$)": (
        "To keep or drop dice, write kh, kl, dh or dl straight after them, such as 4d6dl1."
    ),
    r"\bre-?roll(ing)? (all |any )?([0-9]+s?|ones)\b|\br[or][<>=]*[0-9]+": (
        "To reroll, write 2d6ro1 for once, or 2d6rr<3 for until it is clear."
    ),
    r"^explod(e|es|ing)( dice)?$|\bexplod(e|es|ing) (on )?([0-9]+|sixes|tens)": (
        "To add dice, write 3d6! for the highest face, or 3d6e>4 for others."
    ),
}
_WORD_AFTER_OPERATOR = re.compile(r"(?:[+*×÷]|(?<![^\W\d])[-/]|\b(?:plus|minus) )[ (]*(?=[^\W\d])")
_SHORTENED_STAT = re.compile(r"\w{3,}")


def check_note(text: str, start: int, note: str, names: Sequence[str]) -> None:
    """Refuses a note that holds a part of the roll. It begins at `start` in all the `text` typed."""
    if _STARTS_LIKE_A_ROLL.match(note):
        raise unreadable(text, start, dice=True)
    found = _find_roll_part(note, names)
    if found:
        part, advice = found
        raise Refusal(
            f"{quoted(part)} would be part of the note {quoted(note)}, and not counted. {advice} {_AS_A_NOTE}"
        )


def check_label(label: str, names: Sequence[str]) -> None:
    """Refuses a label that holds a part of the roll."""
    if label.isdigit() or _find_roll_part(label, names):
        raise Refusal(
            f"{quoted(f'[{label}]')} is a label, so nothing in it would be counted. Keep only words in "
            "square brackets, such as 1d8 [cold] + 3. Round brackets group a sum."
        )


def _find_roll_part(words: str, names: Sequence[str]) -> tuple[str, str] | None:
    """Finds the first thing in the words that was meant to be counted, with advice on writing it."""
    words = _PROSE.sub("…", words)
    for pattern, advice in _ROLL_PARTS.items():
        match = re.search(pattern, words, re.IGNORECASE)
        if match:
            return match[0].strip(), advice
    stat = _stat_after_operator(words, names)
    if stat:
        return stat, f"Words inside a roll go in square brackets, such as 1d8 [cold] + {stat}."
    return None


def _stat_after_operator(words: str, names: Sequence[str]) -> str | None:
    """Finds Strength in `cold + Strength` or `cold + str`."""
    words = unaccented(words)
    for operator in _WORD_AFTER_OPERATOR.finditer(words):
        rest = words[operator.end() :]
        # A dash, a slash or a star may only lead to more prose, so there the stat must be all that follows.
        if operator[0].startswith(("-", "/", "*")):
            names_the_stat = _is_only_the_stat
        else:
            names_the_stat = _starts_with_the_stat
        for name in names:
            if names_the_stat(rest, unaccented(name)):
                return name
    return None


def _is_only_the_stat(text: str, spelling: str) -> bool:
    """Says whether the text is the stat's name, whole or shortened, and nothing more."""
    return text == spelling or (len(text) >= 3 and spelling.startswith(text))


def _starts_with_the_stat(text: str, spelling: str) -> bool:
    """Says whether the text starts with the stat's whole name, or with a word that is short for it."""
    if f"{text} ".startswith(f"{spelling} "):
        return True
    first_word = _SHORTENED_STAT.match(text)
    return first_word is not None and spelling.startswith(first_word[0])
