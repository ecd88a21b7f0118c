"""What a `/roll` may have been meant to do, and did not. The card tells its player."""

import re
from collections.abc import Iterable
from typing import Literal

from bot.rules.expressions.parser import Line
from bot.text.names import unaccented

Caution = Literal["spaced_count", "signed_die", "d66", "times", "add_then_count", "strict", "dice_in_note"]

# Other dice bots read each of these another way.
_TYPED: dict[Caution, str] = {
    "spaced_count": r"^[0-9]+ d",
    "signed_die": r"^[+-] ?d ?(20|%|100)\b",
    "d66": r"d ?666?\b",
    "times": r"^[0-9]+ ?x ?\(?[0-9]*d",
    "add_then_count": r"! ?[<>=≤≥]",
    "strict": r"[0-9%] ?[<>](?!=)",
}
_ROLL_IN_NOTE = (
    r"\b[0-9]*[dwк][0-9]|[+*×] ?[0-9]|(^| )[-/] ?[0-9]|\b[kdp][hl][0-9]"
    r"|\b(adv|dis|(dis)?advantage|keep|drop|re-?roll|explod(e|ing)|plus|minus)\b"
)


def cautions(line: Line) -> tuple[Caution, ...]:
    found = [caution for caution, typed in _TYPED.items() if re.search(typed, line.typed, re.IGNORECASE)]
    if re.search(_ROLL_IN_NOTE, line.note, re.IGNORECASE):
        found.append("dice_in_note")
    return tuple(found)


def not_added(line: Line, names: Iterable[str]) -> tuple[str, ...]:
    """The stats that only its note names: in full, or by being the start of one."""
    note, names = unaccented(line.note), list(names)
    is_whole = note in map(unaccented, names)

    def in_note(name: str) -> bool:
        shortened = not is_whole and len(note) >= 3 and name.startswith(note)
        return shortened or (name in note and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", note)))

    return tuple(name for name in names if name not in line.expression.names and in_note(unaccented(name)))
