"""Degree on the panel."""

from functools import partial

from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import Screen, key_of
from bot.play.core.table import Table
from bot.play.panel.characters import PanelCharacters
from bot.records.degree import DegreeAsk, DegreeAttackOptions, DegreeTestOptions
from bot.records.panel import Item
from bot.rules.degree import ATTRIBUTES, MODIFIER_WITHOUT_REASON
from bot.rules.sheets import DegreeSheet
from bot.text.numbers import signed

# The letters of its menus.
_MODIFIER = "m"
_REQUESTS_MODIFIER = "M"


def offer_rolls(table: Table, screen: Screen, character: Character, characters: PanelCharacters) -> None:
    """Offers each weapon, attribute and skill. A skill with no usual attribute asks for one."""
    sheet = character.sheet(DegreeSheet)
    modifier = _modifier_menu(screen, _MODIFIER)

    def offer_test(kind: str, label: str, attribute: str, skill: str | None = None) -> None:
        options = DegreeTestOptions(attribute=attribute, skill=skill, modifier=modifier)
        screen.offer(kind, label, partial(NewRoll, options=options, character=character), _MODIFIER)

    opened_skill = _skill_that_opened(screen, sheet)
    if opened_skill:
        screen.prompt = f"{opened_skill} with which attribute?"
        for attribute in sheet.all_attributes():
            offer_test("stat", attribute, attribute, opened_skill)
        return

    target_id = characters.target_menu(screen, character)
    characters.offer_attacks(screen, character, target_id, DegreeAttackOptions(modifier=modifier), _MODIFIER)
    for attribute in sheet.attributes:
        offer_test("stat", attribute, attribute)
    for skill in sheet.skills:
        if skill in sheet.skill_attributes:
            offer_test("skill", skill, sheet.skill_attributes[skill], skill)
        else:
            screen.offer("skill", skill, None, _MODIFIER)
    for attribute in ATTRIBUTES:
        if attribute not in sheet.attributes:
            offer_test("standard", attribute, attribute)


def offer_requests(table: Table, screen: Screen, request: NewRequest) -> None:
    """Offers each attribute on those characters' sheets, and each skill that has a usual attribute."""
    modifier = _modifier_menu(screen, _REQUESTS_MODIFIER)
    sheets = [character.sheet(DegreeSheet) for character in request.characters]
    asks = {}
    for sheet in sheets:
        for attribute in sheet.all_attributes():
            asks[attribute] = DegreeAsk(attribute=attribute, modifier=modifier)
    for sheet in sheets:
        for skill, attribute in sheet.skill_attributes.items():
            asks.setdefault(skill, DegreeAsk(attribute=attribute, skill=skill, modifier=modifier))
    for label, asked in asks.items():
        screen.offer("ask", label, partial(new_request.post, table, request, asked), _REQUESTS_MODIFIER)


def _modifier_menu(screen: Screen, letter: str) -> int:
    """Adds the menu of the modifiers that need no reason, and returns the one chosen."""
    items = []
    for modifier in range(MODIFIER_WITHOUT_REASON, -MODIFIER_WITHOUT_REASON - 1, -1):
        label = f"Modifier {signed(modifier)}" if modifier else "No modifier"
        items.append(Item(str(modifier), label))
    return int(screen.menu(letter, "modifier", items))


def _skill_that_opened(screen: Screen, sheet: DegreeSheet) -> str | None:
    """Returns the skill whose button opened this screen, or None on the main screen."""
    if not screen.name:
        return None
    skills_by_key = {key_of("skill", skill): skill for skill in sheet.skills}
    return skills_by_key.get(screen.name)
