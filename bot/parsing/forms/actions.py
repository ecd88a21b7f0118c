"""Chooses the fields of an action's forms. A form holds five, so an action has several, called its parts."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing.forms import FORMS, clauses
from bot.parsing.forms.fields import AND_WITH, VALUE, WITH, Example, Field, action_of, name_field
from bot.rules.sheets import Action, Sheet, SheetEntry

_MOST_FIELDS = 5
# The forms of a weapon or an action that is on the sheet, by their labels. Together they reach every clause.
PARTS = {"roll": "Roll and cost", "effect": "Damage or healing", "statuses": "Statuses"}
_KEYS_OF_PART = {
    "roll": (WITH, AND_WITH, clauses.AGAINST, clauses.COST, clauses.TARGETS),
    "effect": (VALUE, clauses.HEALING, clauses.POOL, clauses.STABILIZES, clauses.REFILLS),
    "statuses": (clauses.STATUS, clauses.MODIFIER, clauses.ROUNDS, clauses.ALSO_GIVES, clauses.REMOVES),
}
# The forms of a new action that starts empty.
BLANKS = {"own_damage": "Damage", "own_healing": "Healing", "own_status": "Status"}
_KEYS_OF_BLANK = {
    "own_damage": (VALUE, WITH, clauses.COST, clauses.TARGETS),
    "own_healing": (clauses.HEALING, clauses.COST, clauses.STABILIZES, clauses.REFILLS),
    "own_status": (clauses.STATUS, clauses.MODIFIER, clauses.ROUNDS, clauses.REMOVES),
}
# An action's first form has those that it uses, in this order, and is filled up from the start.
_MAIN_KEYS = (
    VALUE, clauses.HEALING, clauses.GIVES, clauses.COST, clauses.REFILLS, clauses.REMOVES, clauses.TARGETS,
)  # fmt: skip


def examples_for(sheet: Sheet) -> dict[str, Example]:
    """Returns the game's examples as they suit that sheet, each by the part that stands for its form."""
    examples = FORMS[sheet.system].examples(sheet)
    return {example.name.lower().replace(" ", "_"): example for example in examples}


def starting_action(sheet: Sheet, old: SheetEntry, part: str) -> Action:
    """Returns the clauses that a form starts from, which it keeps unless it has a field for them."""
    example = examples_for(sheet).get(part)
    if example:
        return example.action
    return action_of(sheet, old)


def fields_of(sheet: Sheet, kind: str, old: SheetEntry, part: str) -> list[Field]:
    """Returns the fields of one of those forms. With no `part`, it is the first form of an action."""
    action = starting_action(sheet, old, part)
    fields = clauses.clause_fields(sheet, action)
    fields |= {field.key: field for field in FORMS[sheet.system].roll_fields(sheet, action)}
    if kind == "weapon":
        del fields[clauses.HEALING]
    if part in PARTS:
        return _picked(fields, _KEYS_OF_PART[part])
    name = name_field(old, "Shield")
    example = examples_for(sheet).get(part)
    if example:
        return [name._replace(start=example.name), *_picked(fields, example.keys)]
    if part in BLANKS:
        return [name, *_picked(fields, _KEYS_OF_BLANK[part])]
    if part:
        raise Refusal("That form is no longer offered. Tap Add… or Change… again.")
    return [name, *_main_fields(fields)]


def _picked(fields: dict[str, Field], keys: Sequence[str]) -> list[Field]:
    return [fields[key] for key in keys if key in fields]


def _main_fields(fields: dict[str, Field]) -> list[Field]:
    candidates = _picked(fields, _MAIN_KEYS)
    used = [field for field in candidates if field.start]
    unused = [field for field in candidates if not field.start]
    if fields[VALUE].start or fields[clauses.HEALING].start:  # it can't have the other too
        unused = [field for field in unused if field.key not in (VALUE, clauses.HEALING)]
    return [*used, *unused][: _MOST_FIELDS - 1]
