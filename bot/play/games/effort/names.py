"""Resolves the names that were typed into an Effort command."""

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.records.effort import EffortActionOptions, EffortOptions
from bot.rules import effort
from bot.rules.sheets import EffortSheet
from bot.text.names import UnknownName, pick, quoted, same_name, valid_name
from bot.text.numbers import number
from bot.text.spelling import slip_for

_NO_SHEET = EffortSheet()


def sheet_of(character: Character | None) -> EffortSheet:
    """Returns the character's sheet, or a blank one for a roll on plain dice."""
    if character is None:
        return _NO_SHEET
    return character.sheet(EffortSheet)


def resolve_all(options: EffortOptions | EffortActionOptions, character: Character | None) -> dict[str, str]:
    """Returns the whole name for each option that was given one, by the option's name."""
    sheet = sheet_of(character)
    where = f"{character.name}'s sheet" if character else "a sheet"
    whole_names = {}
    category = None
    has_training = False
    if isinstance(options, EffortOptions):
        category = resolve_category(options.category, sheet)
        has_training = bool(options.training)
    if category:
        whole_names["category"] = category
    if options.ability:
        whole_names["ability"] = resolve_ability(
            options.ability, category, sheet, where, is_label=has_training
        )
    if options.quality:
        whole_names["quality"] = _resolve_modifier(options.quality, sheet.qualities, f"quality on {where}")
    if options.tool:
        whole_names["tool"] = _resolve_modifier(options.tool, sheet.tools, f"tool on {where}")
    if options.pool and options.boost:
        whole_names["pool"] = pick(
            options.pool, sheet.pool_sizes(), f"pool on {where}", "/sheet set adds one."
        )
    return whole_names


def resolve_category(typed: str | None, sheet: EffortSheet) -> str | None:
    """Returns the whole name of the category that was typed, if one was."""
    if not typed:
        return None
    return pick(effort.read_category(typed), sheet.categories(), "category")


def resolve_ability(
    typed: str, category: str | None, sheet: EffortSheet, where: str, *, is_label: bool
) -> str:
    """Returns the whole name of an ability on the sheet or, given a category, of one to try untrained.

    A name that is one slip from an ability is refused, since a typo must not roll 2d2. That does not hold
    if the name `is_label`, for dice that do not depend on it.
    """
    exact = same_name(typed, sheet.abilities)
    if exact and category not in (None, sheet.abilities[exact].category):
        raise Refusal(f"{exact} is {sheet.abilities[exact].category} on {where}. Leave the category out.")
    fitting = [name for name, ability in sheet.abilities.items() if category in (None, ability.category)]
    way_out = "For an untrained attempt, add the category option."
    try:
        return pick(typed, fitting, f"ability on {where}", way_out)
    except UnknownName:
        if category is None:
            raise
    meant = slip_for(typed, sheet.abilities)
    if meant and not is_label:
        raise Refusal(
            f"There is no ability called {quoted(typed)} on {where}. Did you mean {meant}? "
            "For an untrained attempt, add training:untrained."
        )
    return valid_name(typed)


def _resolve_modifier(typed: str, known: dict[str, int], what: str) -> str:
    """Returns the whole name of a quality or a tool, or the number that was typed in its place."""
    value = number(typed)
    if value is not None:
        return str(value)
    return pick(typed, known, what, "A number works too.")
