"""Asks for an action's clauses, a field for each, and reads them back."""

import re
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.parsing.actions import check_counter, paid_from
from bot.parsing.clauses.parser import Clauses, parse_clauses
from bot.parsing.forms.fields import AND_WITH, VALUE, WITH, Choice, Field, Filled, named
from bot.parsing.games import READERS
from bot.rules.condition import MAX_ROUNDS, MAX_STATUS_MODIFIER
from bot.rules.sheets import Action, Sheet
from bot.rules.sheets.actions import Cost, GivenStatus
from bot.text.headings import in_quotes
from bot.text.names import fold, quoted
from bot.text.numbers import number_within, plain

# The keys of the fields. Damage has `VALUE`, as on a weapon's form.
COST = "Cost"
AGAINST = "Against"
TARGETS = "Targets"
HEALING = "Healing"
POOL = "Pool"
STABILIZES = "Stabilizes"
REFILLS = "Refills"
REMOVES = "Removes"
GIVES = "Gives"  # whole statuses, with their modifiers and rounds
STATUS = "Status"  # the first of them, in three fields
MODIFIER = "Modifier"
ROUNDS = "Rounds"
ALSO_GIVES = "Also gives"

_YES = "yes"
_NO = "no"
# The fields that hold what follows a clause's word. Each word is also the field of `Action`.
_CLAUSE_OF = {AGAINST: "against", REFILLS: "refills", REMOVES: "removes", GIVES: "gives"}
_FIELDS = (
    Field(COST, "Cost", hint="From a pool, or else from a counter. Empty is free"),
    Field(TARGETS, "Most targets at once", example="1", hint=f"Up to {limits.TARGETS}"),
    Field(VALUE, "Damage", example="2d6", hint="Dice, with any number or stat added"),
    Field(HEALING, "Healing", example="1d8", hint="Dice, with any number or stat added"),
    Field(POOL, "To which pool of the target's", hint="Empty is the usual one"),
    Field(STABILIZES, "Stops bleeding", choices=[Choice(_NO, "No"), Choice(_YES, "Yes")], is_list=True),
    Field(REFILLS, "Refills the pool", example="Ammo"),
    Field(REMOVES, "Removes the status", example="Prone"),
    Field(GIVES, "Gives the status", example="Blessed +1 for 2 rounds"),
    Field(STATUS, "Gives the status", example="Blessed"),
    Field(MODIFIER, "Its modifier", example="+1", hint="Added to the target's rolls"),
    Field(ROUNDS, "Its rounds", example="2", hint="Empty is until it is removed"),
    Field(ALSO_GIVES, "Also gives", example="Prone and Weak -1 for 2 rounds"),
)


def clause_fields(sheet: Sheet, action: Action) -> dict[str, Field]:
    """Returns the fields that every game has, by key, each starting as the action has it."""
    starts = _starts(sheet, action)
    fields = {field.key: field._replace(start=starts[field.key], required=False) for field in _FIELDS}
    last_pool = next(reversed(list(sheet.pool_sizes())), "Ammo")
    fields[COST] = fields[COST]._replace(example=f"1 {last_pool}")
    return fields


def cost_field(sheet: Sheet, action: Action) -> Field:
    return clause_fields(sheet, action)[COST]


def against_field(sheet: Sheet, action: Action, example: str, hint: str) -> Field:
    return Field(AGAINST, "Against", _starts(sheet, action)[AGAINST], example, hint, required=False)


def with_fields_read(sheet: Sheet, action: Action, filled: Filled) -> Action:
    """Returns the action with what those fields hold in place of its own clauses. It keeps the others."""
    changes = _amounts(action, filled)
    for key, word in _CLAUSE_OF.items():
        if key in filled:
            changes[word] = _read_box(sheet, word, filled[key]).fields[word]
    for key, field_name in ((WITH, "using"), (AND_WITH, "skill")):
        if key in filled:
            changes[field_name] = named(filled, key)
    if COST in filled:
        changes["costs"] = _read_costs(sheet, filled[COST])
    if TARGETS in filled:
        changes["targets"] = number_within(filled[TARGETS] or "1", 1, limits.TARGETS, "The number of targets")
    if STABILIZES in filled:
        changes["stabilizes"] = filled[STABILIZES] == _YES
    if STATUS in filled:
        changes["gives"] = _read_statuses(sheet, filled)
    return action.replace(**changes)


def _starts(sheet: Sheet, action: Action) -> dict[str, str]:
    """Returns the text of each field, by its key."""

    def after_word(**clause: object) -> str:
        _, _, text = sheet.clause_text(Action().replace(**clause), is_weapon=False).partition(" ")
        return text

    starts = {key: after_word(**{word: getattr(action, word)}) for key, word in _CLAUSE_OF.items()}
    starts |= {
        COST: after_word(costs=action.costs),
        TARGETS: after_word(targets=action.targets),
        VALUE: action.damage or "",
        HEALING: action.healing or "",
        POOL: action.damage_to or action.healing_to or "",
        STABILIZES: _NO,
        ALSO_GIVES: after_word(gives=action.gives[1:]),
    }
    if action.stabilizes:
        starts[STABILIZES] = _YES
    starts |= dict.fromkeys((STATUS, MODIFIER, ROUNDS), "")
    for first in action.gives[:1]:
        starts[STATUS] = after_word(gives=(GivenStatus(name=first.name),))
        starts[ROUNDS] = str(first.rounds or "")
        if first.modifier:
            starts[MODIFIER] = f"{first.modifier:+}"
    return starts


def _amounts(action: Action, filled: Filled) -> dict[str, Any]:
    """Returns the damage and the healing, with the pool on whichever there is."""
    damage = filled.get(VALUE, action.damage) or None
    healing = filled.get(HEALING, action.healing) or None
    pool = filled.get(POOL, action.damage_to or action.healing_to) or None
    if filled.get(POOL) and not (damage or healing):
        raise Refusal(
            f"Give the damage or the healing that goes to {quoted(filled[POOL])}, or empty that box."
        )
    fields = {"damage": damage, "healing": healing, "damage_to": None, "healing_to": None}
    if damage:
        fields["damage_to"] = pool
    if healing:
        fields["healing_to"] = pool
    return fields


def _read_box(sheet: Sheet, word: str, typed: str) -> Clauses:
    """Reads a box as the rest of that clause. One name alone in it needs no quotation marks."""
    text = re.sub(", |,(?![0-9])", " and ", plain(typed)) or "nothing"
    try:
        clauses = parse_clauses(f"{word} {text}", sheet.clause_names(), is_weapon=False)
        if clauses.rolled_with is not None or list(clauses.fields) != [word]:
            raise Refusal(f"{quoted(typed)} is more than that box is for. Put each part in its own box.")
    except Refusal:
        if word == "costs" or re.search('[0-9"“,]| and ', typed):
            raise
        return parse_clauses(f"{word} {in_quotes(text)}", (), is_weapon=False)
    return clauses


def _read_costs(sheet: Sheet, typed: str) -> tuple[Cost, ...]:
    """Reads the costs, and checks them now, since a doubtful one is written with quotation marks."""
    clauses = _read_box(sheet, "costs", typed)
    costs = []
    for cost in clauses.fields["costs"]:
        name = paid_from(cost.name, sheet.payable(), READERS[sheet.system].standard_spelling)
        if fold(name) not in clauses.exact_costs:
            check_counter(sheet, name)
        costs.append(cost.replace(name=name))
    return tuple(costs)


def _read_statuses(sheet: Sheet, filled: Filled) -> tuple[GivenStatus, ...]:
    details = {}
    if filled.get(MODIFIER):
        most = MAX_STATUS_MODIFIER
        details["modifier"] = number_within(filled[MODIFIER], -most, most, "A status's modifier")
    if filled.get(ROUNDS):
        details["rounds"] = number_within(filled[ROUNDS], 1, MAX_ROUNDS, "The rounds")
    if details and not filled[STATUS]:
        raise Refusal("Name the status that has that modifier or those rounds, or empty their boxes.")
    first = _read_box(sheet, "gives", filled[STATUS]).fields["gives"]
    others = _read_box(sheet, "gives", filled.get(ALSO_GIVES, "")).fields["gives"]
    return (*(status.replace(**details) for status in first), *others)
