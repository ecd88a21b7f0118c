"""Notices what a `/roll` may have been meant to do, and did not. The card tells its player."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from bot.rules.expressions.parser import LABEL_PATTERN, RollLine
from bot.rules.expressions.tree import DiceTerm, Label, pieces
from bot.text.names import unaccented

Caution = Literal["spaced_count", "signed_die", "d66", "times", "add_then_count", "strict", "dice_in_note"]

# Other dice bots read each of these another way.
_TYPED: dict[Caution, str] = {
    "spaced_count": r"^[0-9]+ d",
    "signed_die": r"^[+-] ?d ?(%|(20|100)\b)",
    "d66": r"d ?666?\b",
    "times": r"^[0-9]+ ?x ?\(?[0-9]*d",
    "add_then_count": r"! ?[<>=≤≥]",
    "strict": r"[0-9%] ?[<>](?!=)",
}
_ROLL_IN_NOTE = (
    r"\b[0-9]*[dwк][0-9]|[*×] ?[0-9]|\+ ?\w|(^| )[-/] ?[0-9]|[^\W\d]-[0-9]|\b[kdp][hl][0-9]"
    r"|\b(adv|dis|(dis)?advantage|keep|drop|re-?roll|explod(e|ing)|plus|minus)\b"
)


def cautions(line: RollLine) -> tuple[Caution, ...]:
    """Returns each way in which the line may not do what its player expects."""
    typed = re.sub(LABEL_PATTERN, "", line.typed)
    found = [caution for caution, pattern in _TYPED.items() if re.search(pattern, typed, re.IGNORECASE)]
    if re.search(_ROLL_IN_NOTE, line.note, re.IGNORECASE):
        found.append("dice_in_note")
    return tuple(found)


def not_added(line: RollLine, names: Iterable[str]) -> tuple[str, ...]:
    """Finds the stats that are named only in its note, or in a label on dice."""
    unused = [name for name in names if name not in line.expression.names]
    spellings = {unaccented(name) for name in (*unused, *line.expression.names)}
    note = unaccented(line.note)
    labels = [unaccented(words) for words in _labels_on_dice(line)]

    # A note may be the start of a stat's name. A label may be only its first three letters: `fire` is a word.
    starts = {text for text in labels if len(text) == 3}
    if len(note) >= 3:
        starts.add(note)
    short_names = tuple(starts - spellings)

    def is_named(name: str) -> bool:
        return name.startswith(short_names) or any(_mentions(text, name) for text in (note, *labels))

    return tuple(name for name in unused if is_named(unaccented(name)))


def _labels_on_dice(line: RollLine) -> Iterator[str]:
    """Yields each label that follows dice. On a number, `3 [Strength]` only says where the 3 came from."""
    for before, piece in pairwise(pieces(line.expression.root)):
        if isinstance(piece, Label) and isinstance(before, DiceTerm):
            yield piece.words


def _mentions(text: str, name: str) -> bool:
    """Says whether the text has the name as whole words."""
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
