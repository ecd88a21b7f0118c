"""Parses clauses into an action whose names are still as typed. A refusal quotes the clause at fault."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.parsing.clauses.scanner import ScannedClause, scan
from bot.parsing.clauses.tree import Part, tree_of
from bot.parsing.grammar import entry_name
from bot.rules.condition import MAX_ROUNDS, MAX_STATUS_MODIFIER
from bot.rules.flux import MAX_POWER
from bot.rules.pools import MAX_AMOUNT
from bot.rules.sheets.actions import Action, Cost, GivenStatus
from bot.text.headings import DICE
from bot.text.names import fold, quoted, same_name
from bot.text.numbers import number_within

_EXAMPLES = {
    "with": "with Strength",
    "against": "against Defense, or against 6",
    "costs": "costs 8 MP, or costs 1 Momentum and 2 Spirit",
    "deals": "deals 2d6, or deals 1d6 to Will",
    "heals": "heals 1d8, or heals 2 to Strength",
    "stabilizes": "stabilizes, with nothing after it",
    "refills": "refills Ammo",
    "removes": "removes Prone",
    "gives": "gives Prone, or gives Blessed +1 for 2 rounds",
    "targets": "targets 3",
}
_TIMES_AT_THE_END = re.compile(" x ?([0-9]+)$", re.IGNORECASE)
_NAME_AFTER_AMOUNT = re.compile(r"^\w+ [0-9]*d?[0-9]+ ([^\W\d].*)$")
_TO_SOMEONE = re.compile(r'\bto "?(self|me|myself|target|ally|allies)"?$', re.IGNORECASE)


@dataclass
class Clauses:
    """Holds what was typed for one action or weapon."""

    fields: dict[str, Any] = field(default_factory=dict)  # of `Action`, for the clauses that were given
    rolled_with: str | None = None  # what follows `with`, which only the game can read
    exact_costs: set[str] = field(default_factory=set)  # the folded names that were in quotation marks

    def applied_to(self, action: Action) -> Action:
        """Returns the action with these clauses in place of its own, but for `with`."""
        return action.replace(**self.fields)


def parse_clauses(text: str, sheet_names: tuple[str, ...], *, is_weapon: bool) -> Clauses:
    """Reads the text after an action's or a weapon's name. One of `sheet_names` needs no quotation marks."""
    clauses = Clauses()
    words: list[str] = []
    for clause in scan(text, sheet_names, is_weapon=is_weapon):
        with _pointing_at(clause):
            if clause.word in words:
                raise Refusal(f"{quoted(clause.word)} is given twice. Make one clause of the two.")
            words.append(clause.word)
            tree = tree_of(clause)
            if not (is_weapon and clause.word == "deals"):
                _check_not_misleading(clause, sheet_names)
            _read_clause(tree, clauses)
    if "deals" in words and "heals" in words:
        raise Refusal(
            "An action does the same to each target, so it can't both deal damage and heal. Make two actions."
        )
    if is_weapon and "deals" not in words:
        raise Refusal("A weapon needs its damage first, as in weapon Pistol 2d6 costs 1 Ammo.")
    return clauses


@contextmanager
def _pointing_at(clause: ScannedClause) -> Iterator[None]:
    """Starts any refusal in the block with the clause, and ends it with one that works."""
    try:
        yield
    except Refusal as refusal:
        message = f"At {quoted(clause.typed.strip())}: {refusal}"
        word = clause.slip_for or clause.word
        if word:
            message += f" This works: {_EXAMPLES[word]}."
        raise Refusal(message) from None


def _check_not_misleading(clause: ScannedClause, sheet_names: tuple[str, ...]) -> None:
    """Refuses a clause that fits the grammar, and would not do what it seems to say."""
    typed = clause.typed.strip()
    times = _TIMES_AT_THE_END.search(typed)
    if times and not same_name(clause.tokens[-1].text, sheet_names):
        raise Refusal(
            f"For {times[1]} targets, write targets {times[1]}. To multiply dice, write * {times[1]}."
        )
    if clause.word not in ("deals", "heals"):
        return
    pool = _NAME_AFTER_AMOUNT.search(typed)
    if pool and same_name(pool[1], sheet_names):
        raise Refusal(f"For the target's {pool[1]}, write to {pool[1]}. To add your own, write + {pool[1]}.")
    whom = _TO_SOMEONE.search(typed)
    if whom and not same_name(whom[1], sheet_names):
        raise Refusal(f"After “to” comes a pool. Leave out {quoted(whom[0])}: you choose whom as you use it.")


def _read_clause(clause: Part, clauses: Clauses) -> None:
    """Adds to `clauses` what one of them says."""
    word = clause.kind
    fields = clauses.fields
    items = [part for part in clause.parts if part.kind != "NOTHING"]
    if word == "with":
        clauses.rolled_with = clause.text
    elif word == "against":
        fields["against"] = _against(clause.parts[0])
    elif word == "costs":
        fields["costs"] = tuple(_cost(item, clauses.exact_costs) for item in items)
        _check_list([cost.name for cost in fields["costs"]])
    elif word == "deals":
        fields |= _amount("damage", clause)
    elif word == "heals":
        fields |= _amount("healing", clause)
    elif word == "stabilizes":
        fields["stabilizes"] = not clause.parts
    elif word == "gives":
        fields["gives"] = tuple(map(_status, items))
        _check_list([status.name for status in fields["gives"]])
    elif word == "targets":
        fields["targets"] = number_within(clause.text, 1, limits.TARGETS, "The number of targets")
    else:
        fields[word] = tuple(map(_name, items))
        _check_list(fields[word])


def _against(part: Part) -> int | str | None:
    if part.kind == "NOTHING":
        return None
    if part.kind == "name":
        return _name(part)
    return number_within(part.text, -MAX_POWER, MAX_POWER, "The number")


def _cost(cost: Part, exact_costs: set[str]) -> Cost:
    amount, name = cost.parts
    if name.parts[0].kind == "QUOTED":
        exact_costs.add(fold(name.text))
    return Cost(amount=number_within(amount.text, 1, MAX_AMOUNT, "A cost"), name=_name(name))


def _amount(field_name: str, clause: Part) -> dict[str, str | None]:
    """Returns the fields of `deals` or `heals`: the dice, and the pool if a `to` was typed."""
    dice, *pools = clause.parts
    fields: dict[str, str | None] = {field_name: dice.text}
    for pool in pools:
        fields[f"{field_name}_to"] = None
        if pool.kind == "name":
            fields[f"{field_name}_to"] = _name(pool)
    return fields


def _status(given: Part) -> GivenStatus:
    name, *details = given.parts
    status = GivenStatus(name=_name(name))
    for detail in details:
        if detail.kind == "duration":
            status = status.replace(rounds=number_within(detail.text, 1, MAX_ROUNDS, "The rounds"))
        else:
            most = MAX_STATUS_MODIFIER
            status = status.replace(modifier=number_within(detail.text, -most, most, "A status's modifier"))
    return status


def _name(name: Part) -> str:
    if name.parts[0].kind == "WORD" and DICE.search(name.text):
        raise Refusal("Dice come after deals or heals.")
    if name.parts[0].kind == "WORD" and " action " in name.text:
        raise Refusal("Put a comma before the next action.")
    return entry_name(name.text)


def _check_list(names: Sequence[str]) -> None:
    if len(names) > limits.NAMES_IN_A_CLAUSE:
        raise Refusal(f"A clause takes at most {limits.NAMES_IN_A_CLAUSE} names.")
    check_distinct(names)


def check_distinct(names: Sequence[str]) -> None:
    """Refuses a name that one clause holds twice."""
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"{name} is named twice in one clause. Keep one.")
        seen.add(fold(name))
