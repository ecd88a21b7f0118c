"""Describes the forms that make and change a Flux sheet."""

from collections.abc import Mapping

from bot.parsing.forms import fields
from bot.parsing.forms.fields import NAME, NOTHING, VALUE, WITH, Choice, EntryForm, Field, GameForms, Starter
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import flux
from bot.rules.sheets.entries import MAIN, SheetEntry, entries_of
from bot.rules.sheets.flux import USUAL_ATTACK, FluxSheet


def _weapon_fields(sheet: FluxSheet, old: SheetEntry) -> list[Field]:
    """Asks for a weapon. A new one can be picked from the game's own, in place of a name and damage."""
    using = None
    if old.name in sheet.weapons:
        using = sheet.weapons[old.name].using
    powers = [Choice(name, name) for name in sheet.tiers() if name != USUAL_ATTACK or using == name]
    if using != USUAL_ATTACK:
        powers.insert(0, Choice(NOTHING, USUAL_ATTACK))
    power = fields.with_field(WITH, "Attacks with", using, powers)
    name = fields.name_field(old, "Runeblade")
    damage = fields.damage_field(old)
    if old.name:
        return [name, damage, power]
    usual = [
        Choice(weapon, f"{weapon} · {dice}", {NAME: weapon, VALUE: dice})
        for weapon, dice in flux.WEAPONS.items()
    ]
    return [
        Field("Usual weapon", "A usual weapon", choices=usual, required=False),
        name._replace(label="Or a name of your own", required=False),
        damage._replace(label="Or damage of your own", required=False),
        power,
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
        "weapon": EntryForm(_weapon_fields, fields.value_with_one_name),
        **fields.SHARED_FORMS,
    },
    starter=_STARTER,
    npc_starter=_STARTER,
)
