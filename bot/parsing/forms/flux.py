"""Describes the forms that make and change a Flux sheet."""

from collections.abc import Mapping

from bot.parsing.forms import clauses, fields
from bot.parsing.forms.fields import (
    NAME,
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
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import flux
from bot.rules.sheets.actions import Action, GivenStatus
from bot.rules.sheets.entries import MAIN, SheetEntry, entries_of
from bot.rules.sheets.flux import USUAL_ATTACK, FluxSheet
from bot.text.names import same_name


def _weapon_fields(sheet: FluxSheet, old: SheetEntry) -> list[Field]:
    """Asks for a weapon. A new one can be picked from the game's own, in place of a name and damage."""
    weapon = fields.action_of(sheet, old)
    using = weapon.using
    powers = [Choice(name, name) for name in _rollable(sheet, using) if name != USUAL_ATTACK or using == name]
    if using != USUAL_ATTACK:
        powers.insert(0, Choice(NOTHING, USUAL_ATTACK))
    power = fields.with_field(WITH, "Attacks with", using, powers)
    name = fields.name_field(old, "Runeblade")
    damage = fields.damage_field(sheet, old)
    cost = clauses.cost_field(sheet, weapon)
    if old.name:
        return [name, damage, power, cost]
    usual = [
        Choice(weapon, f"{weapon} · {dice}", {NAME: weapon, VALUE: dice})
        for weapon, dice in flux.WEAPONS.items()
    ]
    return [
        Field("Usual weapon", "A usual weapon", choices=usual, required=False),
        name._replace(label="Or a name of your own", required=False),
        damage._replace(label="Or damage of your own", required=False),
        power,
        cost,
    ]


def _rollable(sheet: FluxSheet, using: str | None) -> list[str]:
    """Returns the stats that are no pools, and the one in use even if it is a pool."""
    names = sheet.powers_to_roll()
    if using and using not in names:
        names.append(using)
    return names


def _roll_fields(sheet: FluxSheet, action: Action) -> list[Field]:
    powers = [Choice(NOTHING, f"No roll, or {USUAL_ATTACK} if it is an attack")]
    powers += [Choice(name, name) for name in _rollable(sheet, action.using)]
    return [
        fields.with_field(WITH, "Rolled with", action.using, powers),
        clauses.against_field(sheet, action, "Mental Defense", "A stat of the target's, or a Power Level"),
    ]


def _examples(sheet: FluxSheet) -> list[Example]:
    spell = Action(using=same_name("Mental Attack", sheet.values()), against="Mental Defense")
    healing = "1d8"
    if same_name("Wisdom", sheet.values()):
        healing = "1d8 + Wisdom"
    fireball = spell.replace(costs=fields.costs_on(sheet, MP=8), damage="2d6", targets=3)
    mend = Action(costs=fields.costs_on(sheet, MP=4), healing=healing)
    slow = spell.replace(costs=fields.costs_on(sheet, MP=3), gives=(GivenStatus(name="Slowed"),))
    return [
        Example("Fireball", fireball, (VALUE, clauses.COST, clauses.TARGETS, WITH)),
        Example("Mend", mend, (clauses.HEALING, clauses.COST, clauses.TARGETS)),
        Example("Slow", slow, (clauses.GIVES, clauses.COST, WITH, clauses.AGAINST)),
    ]


def _stat_entries(scores: Mapping[str, int]) -> list[SheetEntry]:
    return entries_of(MAIN, scores)


_STARTER = Starter(
    sheet=FluxSheet.starter(),
    scores_name="stats",
    groups=fields.groups_of_three(flux.STATS, flux.STARTING_LEVEL),
    lowest=0,
    highest=MAX_POWER,
    hint="Three numbers, with spaces between",
    entries=_stat_entries,
    first_kinds=("weapon", MAIN),
)

FORMS = GameForms(
    entries={
        MAIN: fields.stat_form("Initiative"),
        "weapon": EntryForm(_weapon_fields),
        **fields.SHARED_FORMS,
    },
    roll_fields=_roll_fields,
    examples=_examples,
    starter=_STARTER,
    npc_starter=_STARTER,
)
