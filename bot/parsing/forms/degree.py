"""Describes the forms that make and change a Degree sheet."""

from collections.abc import Mapping

from bot.parsing.forms import clauses, fields
from bot.parsing.forms.fields import (
    AND_WITH,
    NOTHING,
    VALUE,
    WITH,
    Choice,
    EntryForm,
    Example,
    Field,
    GameForms,
    Starter,
)
from bot.parsing.grammar import cut_at_with
from bot.rules import degree
from bot.rules.fights.degree import ATTACKS_WITH
from bot.rules.sheets.actions import Action, Cost
from bot.rules.sheets.degree import DegreeSheet
from bot.rules.sheets.entries import MAIN, SheetEntry, entries_of
from bot.text.names import same_name
from bot.text.numbers import signed

_RANGE = f"−{degree.SCALE} to +{degree.SCALE}"
_MEDICAL_SKILLS = ("First Aid", "Medicine")


def _attribute_fields(sheet: DegreeSheet, old: SheetEntry) -> list[Field]:
    return [fields.name_field(old, "Sanity"), fields.value_field(old, "Score", "2", f"From {_RANGE}")]


def _skill_fields(sheet: DegreeSheet, old: SheetEntry) -> list[Field]:
    """Asks for a skill. The levels that have a title come before the other numbers."""
    levels = [
        Choice(str(level), f"{title} · {signed(level)}") for title, level in degree.SKILL_LEVELS.items()
    ]
    for level in range(degree.SCALE, -degree.SCALE - 1, -1):
        if level not in degree.SKILL_LEVELS.values():
            levels.append(Choice(str(level), signed(level)))
    attributes = [Choice(NOTHING, "Ask each time"), *(Choice(name, name) for name in sheet.all_attributes())]
    level_now, _ = cut_at_with(old.value)
    return [
        fields.name_field(old, "Climbing"),
        Field(VALUE, "Level", level_now, "2", choices=levels),
        fields.with_field(WITH, "Tested with", sheet.skill_attributes.get(old.name), attributes),
    ]


def _weapon_fields(sheet: DegreeSheet, old: SheetEntry) -> list[Field]:
    """Asks for a weapon. A new one starts as a melee weapon."""
    weapon = fields.action_of(sheet, old)
    if weapon == Action():
        weapon = Action(using=degree.WEAPON_ATTRIBUTES["melee"])
    usual = degree.WEAPON_ATTRIBUTES
    attributes = [Choice(name, f"{name} · {reach}") for reach, name in usual.items()]
    attributes += [Choice(name, name) for name in sheet.all_attributes() if name not in usual.values()]
    if weapon.using is None:
        attributes.append(Choice(NOTHING, f"None named, so {ATTACKS_WITH}"))
    return [
        fields.name_field(old, "Pistol"),
        fields.damage_field(sheet, old),
        fields.with_field(WITH, "Attacks with", weapon.using, attributes),
        *_and_skill_fields(sheet, weapon),
        clauses.cost_field(sheet, weapon),
    ]


def _and_skill_fields(sheet: DegreeSheet, action: Action) -> list[Field]:
    """Returns the field of an action's skill, or none if the sheet has no skills."""
    if not sheet.skills:
        return []
    skills = [Choice(NOTHING, "No skill"), *(Choice(name, name) for name in sheet.skills)]
    return [fields.with_field(AND_WITH, "And the skill", action.skill, skills)]


def _roll_fields(sheet: DegreeSheet, action: Action) -> list[Field]:
    attributes = [Choice(NOTHING, f"No test, or {ATTACKS_WITH} if it is an attack")]
    attributes += [Choice(name, name) for name in sheet.all_attributes()]
    return [
        fields.with_field(WITH, "Tested with", action.using, attributes),
        *_and_skill_fields(sheet, action),
        clauses.against_field(
            sheet, action, "Will", "An attribute of the target's, which makes it an attack"
        ),
    ]


def _examples(sheet: DegreeSheet) -> list[Example]:
    medical_skills = filter(None, (same_name(name, sheet.skills) for name in _MEDICAL_SKILLS))
    first_aid = Action(using="Intelligence", skill=next(medical_skills, None), stabilizes=True)
    grenades = sheet.mistaken_cost("Grenades") or "Grenades"  # the sheet may call them Grenade
    grenade = Action(using="Dexterity", costs=(Cost(amount=1, name=grenades),), damage="3d6", targets=4)
    reload = Action(refills=(_ammunition(sheet),))
    return [
        Example("First Aid", first_aid, (WITH, AND_WITH, clauses.HEALING, clauses.COST)),
        Example("Grenade", grenade, (VALUE, clauses.COST, clauses.TARGETS, WITH)),
        Example("Reload", reload, (clauses.REFILLS, clauses.COST)),
    ]


def _ammunition(sheet: DegreeSheet) -> str:
    """Returns the pool that a weapon is paid for from, or else Ammo."""
    for weapon in sheet.weapons.values():
        for cost in weapon.costs:
            if cost.name in sheet.pools:
                return cost.name
    return "Ammo"


def _attribute_entries(scores: Mapping[str, int]) -> list[SheetEntry]:
    return entries_of(MAIN, scores)


_STARTER = Starter(
    sheet=DegreeSheet.starter(),
    scores_name="attributes",
    groups=fields.groups_of_three(degree.ATTRIBUTES, 0),
    lowest=-degree.SCALE,
    highest=degree.SCALE,
    hint=f"From {_RANGE}, with spaces between",
    entries=_attribute_entries,
    first_kinds=("skill", "weapon"),
    dice="2d6 - 2d6",
    most_bought=degree.MOST_BOUGHT,
)

FORMS = GameForms(
    entries={
        MAIN: EntryForm(_attribute_fields),
        "skill": EntryForm(_skill_fields, fields.value_with_one_name),
        "stat": fields.stat_form("Armor"),
        "weapon": EntryForm(_weapon_fields),
        **fields.SHARED_FORMS,
    },
    roll_fields=_roll_fields,
    examples=_examples,
    starter=_STARTER,
    npc_starter=_STARTER,
)
