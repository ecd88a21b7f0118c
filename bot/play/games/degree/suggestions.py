"""What autocomplete offers from a Degree sheet: each name, with a few words on it."""

from bot.errors import Refusal
from bot.play import suggestions
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.suggestions import Offer, Suggester
from bot.rules.degree import ATTRIBUTES
from bot.rules.sheets import DegreeSheet
from bot.text.numbers import signed


def attributes(character: Character) -> dict[str, str]:
    """Returns each attribute with its score as it stands now, and its reserve if that is hurt."""
    sheet = character.sheet(DegreeSheet)
    described = {}
    for name in sheet.all_attributes():
        reserve = character.condition.reserve(sheet, name)
        described[reserve.attribute] = signed(reserve.score)
        if reserve.hurt:
            described[reserve.attribute] += f" · reserve {reserve.points}/10"
    return described


def rollable(character: Character) -> dict[str, str]:
    """Returns what a test can be named by: each attribute, then each skill that has its attribute."""
    sheet = character.sheet(DegreeSheet)
    described = attributes(character)
    for skill, attribute in sheet.skill_attributes.items():
        described.setdefault(skill, f"{signed(sheet.skills[skill])} with {attribute}")
    return described


def skills(character: Character) -> dict[str, str]:
    return {name: signed(score) for name, score in character.sheet(DegreeSheet).skills.items()}


def from_sheet_or_standard(table: Table, character: str | None, offer: Offer) -> Suggester:
    """Offers what `offer` finds, or else the standard attributes: a GM often names the sheet last."""
    try:
        return suggestions.stats(table, character, "degree", offer)
    except Refusal:
        if not table.in_server:
            return suggestions.offering({})
        return suggestions.offering(dict.fromkeys(ATTRIBUTES, ""))
