"""Describes as data what a form asks for, and the kinds of entry that every game asks for alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from bot.parsing.clauses.finding import cut_at_clause
from bot.parsing.grammar import cut_at_recovers, cut_at_with
from bot.rules.sheets import Action, SheetEntry
from bot.rules.sheets.actions import Cost
from bot.rules.sheets.entries import ACTION_KINDS, BaseSheet, text_with
from bot.rules.sheets.with_names import WithNames
from bot.text.names import same_name

SheetT = TypeVar("SheetT", bound=BaseSheet)
Filled = Mapping[str, str]  # what was typed or picked, by each field's key

# The keys of the fields that several kinds have. A refusal shows them beside what was typed.
NAME = "Name"
VALUE = "Value"
CATEGORY = "Category"
WITH = "With"
AND_WITH = "And with"
_REFILLS = "Refills"
_RECOVERS = "Recovers"
NOTHING = "-"  # the value of a choice that names nothing. No name starts with a dash


class Choice(NamedTuple):
    """Describes one thing that a field offers. Picking it `fills` other fields, if they are left empty."""

    value: str
    label: str
    fills: Filled = MappingProxyType({})


class Field(NamedTuple):
    """Describes one thing that a form asks for. It is picked if it has choices, and otherwise typed."""

    key: str
    label: str
    start: str = ""  # what it holds when the form opens
    example: str = ""
    hint: str = ""
    choices: Sequence[Choice] = ()
    required: bool = True
    is_list: bool = False  # its few choices are all in view, so that one touch picks
    is_long: bool = False


class _WithTwoNames(Protocol):
    def with_names(self) -> WithNames: ...


def plain_value(sheet: BaseSheet, filled: Filled) -> str:
    return filled[VALUE]


@dataclass(frozen=True)
class EntryForm(Generic[SheetT]):
    """Describes the form of one kind of entry. Discord allows it five fields."""

    # Given the entry that is being changed, or an empty one, so that each field can start as that has it.
    fields: Callable[[SheetT, SheetEntry], list[Field]]
    value: Callable[[SheetT, Filled], str] = plain_value  # writes the entry's value as a sheet prints it


class Example(NamedTuple):
    """Holds an action to start from, and the keys of the four fields that its form has after the name."""

    name: str
    action: Action
    keys: Sequence[str]


class Group(NamedTuple):
    """Holds the names of the few scores that are typed in one box, and what each is until it is set."""

    defaults: Mapping[str, int]
    title: str = ""

    @property
    def key(self) -> str:
        return ", ".join(self.defaults)


class DiceForm(NamedTuple):
    """Describes a form of up to five selects, each of which sets the entry that its key names."""

    title: str
    kind: str
    fields: Callable[[Any], list[Field]]  # given the sheet


@dataclass(frozen=True, kw_only=True)
class Starter:
    """Describes how a game's character is made: from scores, and then the entries that most have."""

    sheet: Any  # before any score is set
    scores_name: str  # what the game calls them, such as "attributes"
    groups: Sequence[Group]  # four at most, since the form's fifth field is the name
    lowest: int
    highest: int
    hint: str  # on what to type
    entries: Callable[[Mapping[str, int]], list[SheetEntry]]  # that follow from the scores
    first_kinds: Sequence[str]  # of entry, each of which gets a button of its own
    dice: str = ""  # rolled for each score, if scores can be rolled
    most_bought: int = 0  # how far from 0 a score can be bought, if they can be
    dice_form: DiceForm | None = None

    @property
    def defaults(self) -> dict[str, int]:
        """Returns each score as it is until it is set."""
        defaults: dict[str, int] = {}
        for group in self.groups:
            defaults |= group.defaults
        return defaults


@dataclass(frozen=True, kw_only=True)
class GameForms:
    """Holds all that a game says about making and changing its sheets by forms."""

    entries: Mapping[str, EntryForm[Any]]  # for each of its sheet's KINDS but actions
    roll_fields: Callable[[Any, Action], list[Field]]  # for an action's `with` and `against`, given the sheet
    examples: Callable[[Any], list[Example]]  # given the sheet
    starter: Starter
    npc_starter: Starter
    # Sentences on what a player's sheet still lacks before its entries can be rolled.
    lacks: Callable[[Any], list[str]] = field(default=lambda sheet: [])


def groups_of_three(names: Sequence[str], default: int) -> list[Group]:
    return [Group(dict.fromkeys(names[start : start + 3], default)) for start in range(0, len(names), 3)]


def name_field(old: SheetEntry, example: str) -> Field:
    return Field(NAME, "Name", old.name, example)


def value_field(old: SheetEntry, label: str, example: str, hint: str = "") -> Field:
    """Returns the box for a value, which starts without what the entry is rolled with."""
    value, _ = cut_at_with(old.value)
    if old.kind == "pool":
        value, _ = cut_at_recovers(value)
    if old.kind in ACTION_KINDS:
        value, _ = cut_at_clause(f" {old.value}")
    return Field(VALUE, label, value.strip(), example, hint)


def action_of(sheet: BaseSheet, old: SheetEntry) -> Action:
    """Returns the clauses of the entry that is being changed, which are none if it is of another kind."""
    if old.kind not in ACTION_KINDS:
        return Action()
    return sheet.all_actions().get(old.name, Action())


def costs_on(sheet: BaseSheet, **amounts: int) -> tuple[Cost, ...]:
    """Returns a cost for each of those pools that the sheet has."""
    costs = []
    for pool, amount in amounts.items():
        name = same_name(pool, sheet.payable())
        if name:
            costs.append(Cost(amount=amount, name=name))
    return tuple(costs)


def damage_field(sheet: BaseSheet, old: SheetEntry) -> Field:
    field = value_field(old, "Damage", "1d8", "Dice, with any number or stat added: 2d6+2")
    return field._replace(start=action_of(sheet, old).damage or field.start)


def with_field(key: str, label: str, start: str | None, choices: Sequence[Choice]) -> Field:
    """Returns the field of something that an entry is rolled with. Its choices include `NOTHING`."""
    return Field(key, label, start or NOTHING, choices=choices, required=False)


def named(filled: Filled, key: str) -> str | None:
    """Returns the name that a `with_field` holds, or None if it holds none or the form lacked it."""
    name = filled.get(key)
    if not name or name == NOTHING:
        return None
    return name


def value_with_one_name(sheet: BaseSheet, filled: Filled) -> str:
    return text_with(filled[VALUE], named(filled, WITH))


def value_with_two_names(sheet: _WithTwoNames, filled: Filled) -> str:
    return text_with(filled[VALUE], sheet.with_names().text(named(filled, WITH), named(filled, AND_WITH)))


def _pool_fields(sheet: BaseSheet, old: SheetEntry) -> list[Field]:
    maximum = value_field(old, "Maximum", "12", "A number, or a sum of stats")
    refills = "never"
    recovers = ""
    if old.kind == "pool" and old.name in sheet.pools:
        pool = sheet.pools[old.name]
        maximum = maximum._replace(start=str(pool.size))
        if pool.refills:
            refills = "each turn"
        if pool.recovers is not None:
            recovers = str(pool.recovers)
    choices = [Choice("never", "When it is healed"), Choice("each turn", "Each turn")]
    hint = "A number, or a sum of stats. Leave it empty for such as arrows"
    return [
        name_field(old, "Ammo"),
        maximum,
        Field(_REFILLS, "Refills", refills, choices=choices, is_list=True),
        Field(_RECOVERS, "Recovers in an hour of rest", recovers, hint=hint, required=False),
    ]


def _pool_value(sheet: BaseSheet, filled: Filled) -> str:
    value = filled[VALUE]
    if filled[_REFILLS] == "each turn":
        value += " each turn"
    if filled[_RECOVERS]:
        value += f" recovers {filled[_RECOVERS]}"
    return value


def _note_fields(sheet: BaseSheet, old: SheetEntry) -> list[Field]:
    return [name_field(old, "Species"), Field(VALUE, "Text", old.value, "Human", is_long=True)]


def stat_form(example: str) -> EntryForm[BaseSheet]:
    """Returns the form of a number or a formula. `example` is a name that the game's rules look for."""

    def fields(sheet: BaseSheet, old: SheetEntry) -> list[Field]:
        return [name_field(old, example), value_field(old, "Value", "3", "A number, or a sum of stats")]

    return EntryForm(fields)


SHARED_FORMS: dict[str, EntryForm[Any]] = {
    "pool": EntryForm(_pool_fields, _pool_value),
    "note": EntryForm(_note_fields),
}
