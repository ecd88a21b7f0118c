"""Lists what else an entry could be: another kind, or the standard name that it means."""

from collections.abc import Collection

from bot.parsing.grammar import EACH_TURN, OUT_OF, cut_at_recovers, cut_at_with
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.pasting.trial import Trial
from bot.rules.sheets import SheetEntry
from bot.text.headings import clean_heading
from bot.text.names import fold


def alternatives(
    name: str, value: str, guesser: Guesser, trial: Trial, *, taken: Collection[str] = ()
) -> list[SheetEntry]:
    """Returns each entry, notes aside, that the name and value can make, and then each under a standard name.

    `taken` are the folded standard names to pass over.
    """
    amount = _amount_in(value)
    candidates = list(guesser.readings(clean_heading(name), amount))
    for standard, kind in guesser.meanings.STANDARD.kinds.items():
        if fold(standard) not in taken and fold(standard) != fold(name):
            candidates += [entry for entry in guesser.readings(standard, amount) if entry.kind == kind]
    by_stored_form: dict[SheetEntry, SheetEntry] = {}
    for entry in candidates:
        stored = trial.of(entry).entry
        if stored:
            by_stored_form.setdefault(stored, entry)
    return list(by_stored_form.values())


def _amount_in(value: str) -> str:
    """Returns the value without what suits only one kind: a `with`, a pool's ending, or the points left."""
    amount, _ = cut_at_with(value)
    amount, _ = cut_at_recovers(amount)
    refilling = EACH_TURN.fullmatch(amount)
    if refilling:
        amount = refilling[1]
    out_of = OUT_OF.fullmatch(amount)
    if out_of:
        return out_of[2]
    return amount
