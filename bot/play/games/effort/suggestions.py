"""What autocomplete offers from an Effort sheet: each name, with a few words on it."""

from bot.errors import Refusal
from bot.play import suggestions
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.effort.requests import SAVE
from bot.play.suggestions import Suggester
from bot.rules.effort import CATEGORIES
from bot.rules.sheets import EffortSheet
from bot.text.numbers import signed


def abilities(character: Character) -> dict[str, str]:
    known = character.sheet(EffortSheet).abilities
    return {name: f"({ability.category}) 2d{ability.training}" for name, ability in known.items()}


def abilities_and_save(character: Character) -> dict[str, str]:
    return abilities(character) | {SAVE: ""}


def categories(character: Character) -> dict[str, str]:
    sheet = character.sheet(EffortSheet)
    return {name: f"d{sheet.talent(name)}" for name in sheet.categories()}


def qualities(character: Character) -> dict[str, str]:
    return {name: signed(value) for name, value in character.sheet(EffortSheet).qualities.items()}


def tools(character: Character) -> dict[str, str]:
    return {name: signed(value) for name, value in character.sheet(EffortSheet).tools.items()}


def categories_or_standard(table: Table, character: str | None) -> Suggester:
    """Offers the character's categories, or else the standard ones, which need no sheet."""
    try:
        return suggestions.stats(table, character, "effort", categories)
    except Refusal:
        return suggestions.offering(dict.fromkeys(CATEGORIES, ""))
