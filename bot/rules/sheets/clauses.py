"""Writes an action as its clauses, with quotation marks wherever a name would read as a part of one."""

import re
from collections.abc import Callable, Iterable

from bot.rules.sheets.actions import Action, GivenStatus
from bot.rules.sheets.quoting import is_ordinary
from bot.text.headings import in_quotes
from bot.text.names import fold

CLAUSE_WORDS = (
    "with", "against", "costs", "deals", "heals", "stabilizes", "refills", "removes", "gives", "targets",
)  # fmt: skip
# What is often typed for a clause's word. In lower case these are refused, or they would pass for a name.
SLIPS = {
    "cost": "costs", "deal": "deals", "heal": "heals", "stabilize": "stabilizes", "stabilise": "stabilizes",
    "stabilises": "stabilizes", "refill": "refills", "remove": "removes", "give": "gives",
    "target": "targets", "vs": "against",
}  # fmt: skip
NOTHING = "nothing"  # in place of a name, it takes a clause off a weapon
CLAUSE_WORD = re.compile(rf"(?<![^ ])(?:{'|'.join(CLAUSE_WORDS)})(?![^ ])", re.IGNORECASE)
# With one of these after its first word, pasted text is taken for an action even without the keyword.
TELLING_WORD = re.compile(" (?:costs|heals|stabilizes|refills|removes|gives)(?![^ ])")
_JOINING_WORDS = ("and", "to")
_STATUS_WORDS = ("for", "round", "rounds", "turn", "turns")


def holds_clause_word(text: str) -> bool:
    """Tells whether a word of the text starts a clause, or is a slip for one that does."""
    return bool(CLAUSE_WORD.search(text)) or any(word in SLIPS for word in text.split(" "))


def is_awkward(name: str) -> bool:
    """Tells whether the grammar would stop inside the name, unless it is quoted or on the sheet."""
    if holds_clause_word(name) or _holds_any(name, _JOINING_WORDS):
        return True
    return bool(re.search('[0-9"“”]| action ', name))


class ClauseWriter:
    """Writes the actions of one sheet."""

    def __init__(self, sheet_names: Iterable[str], is_doubtful_cost: Callable[[str], bool]) -> None:
        """`is_doubtful_cost` tells the counters that are taken for a slip unless they are quoted."""
        self._is_doubtful_cost = is_doubtful_cost
        # With `Guard against Evil` on the sheet, Guard needs quotation marks before an `against`.
        self._name_starts: set[str] = set()
        for name in filter(is_awkward, sheet_names):
            words = fold(name).split(" ")
            for place, word in enumerate(words):
                if place and word in (*CLAUSE_WORDS, *_JOINING_WORDS):
                    self._name_starts.add(" ".join(words[:place]))

    def text(self, action: Action, rolled_with: str, *, is_weapon: bool) -> str:
        """Returns the clauses. `rolled_with` is what follows `with`. A weapon's damage comes first."""
        clauses = []
        if is_weapon and action.damage:
            clauses.append(self._amount(action.damage, action.damage_to))
        if rolled_with:
            clauses.append(f"with {rolled_with}")
        if isinstance(action.against, str):
            clauses.append(f"against {self._name(action.against)}")
        elif action.against is not None:
            clauses.append(f"against {action.against}")
        if action.costs:
            costs = [f"{cost.amount} {self.cost_name(cost.name)}" for cost in action.costs]
            clauses.append(f"costs {' and '.join(costs)}")
        if action.damage is not None and not is_weapon:
            clauses.append(f"deals {self._amount(action.damage, action.damage_to)}")
        clauses += self._help_and_statuses(action)
        if action.targets != 1:
            clauses.append(f"targets {action.targets}")
        return " ".join(clauses)

    def with_name(self, name: str) -> str:
        """Returns one of the sheet's names as it is written after `with`."""
        if holds_clause_word(name) or self._is_unsafe(name):
            return in_quotes(name)
        return name

    def cost_name(self, name: str) -> str:
        if self._is_doubtful_cost(name):
            return in_quotes(name)
        return self._name(name)

    def _help_and_statuses(self, action: Action) -> list[str]:
        clauses = []
        if action.healing is not None:
            clauses.append(f"heals {self._amount(action.healing, action.healing_to)}")
        if action.stabilizes:
            clauses.append("stabilizes")
        if action.refills:
            clauses.append(f"refills {' and '.join(map(self._name, action.refills))}")
        if action.removes:
            clauses.append(f"removes {' and '.join(map(self._name, action.removes))}")
        if action.gives:
            clauses.append(f"gives {' and '.join(map(self._status, action.gives))}")
        return clauses

    def _amount(self, dice: str, pool: str | None) -> str:
        words = re.sub(r"[-+*×/÷()]", " ", dice)
        if holds_clause_word(words) or _holds_any(words, ("to",)) or self._is_unsafe(dice):
            dice = in_quotes(dice)
        if pool is None:
            return dice
        return f"{dice} to {self._name(pool)}"

    def _status(self, status: GivenStatus) -> str:
        text = self._name(status.name)
        if _holds_any(status.name, _STATUS_WORDS):
            text = in_quotes(status.name)
        if status.modifier:
            text += f" {status.modifier:+}"
        if status.rounds == 1:
            text += " for 1 round"
        elif status.rounds is not None:
            text += f" for {status.rounds} rounds"
        return text

    def _name(self, name: str) -> str:
        first_word, _, _ = fold(name).partition(" ")
        if is_awkward(name) or not is_ordinary(name) or first_word == NOTHING or self._is_unsafe(name):
            return in_quotes(name)
        return name

    def _is_unsafe(self, text: str) -> bool:
        """Tells whether the text has quotation marks, or could run on into a longer name of the sheet's."""
        return bool(re.search('["“”]', text)) or fold(text).endswith(tuple(self._name_starts))


def _holds_any(text: str, words: tuple[str, ...]) -> bool:
    return any(word in words for word in text.lower().split(" "))
