"""Degree on the panel."""

from functools import partial

from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import PanelRoll, Screen, key_of
from bot.play.core.table import Table
from bot.play.panel import targets
from bot.play.panel.characters import PanelCharacters
from bot.play.panel.rollable import is_rolled
from bot.records.degree import DegreeActionOptions, DegreeAsk, DegreeContestOptions, DegreeTestOptions
from bot.records.dice import DiceOptions
from bot.records.panel import MAIN, ROLLS, Item
from bot.rules.degree import ATTRIBUTES, MODIFIER_WITHOUT_REASON
from bot.rules.sheets import DegreeSheet
from bot.text.numbers import signed

# The letters of its menus.
_MODIFIER = "m"
_REQUESTS_MODIFIER = "M"


def offer_rolls(screen: Screen, character: Character) -> None:
    """Offers each attribute and skill. A skill with no usual attribute asks for one."""
    sheet = character.sheet(DegreeSheet)

    def offer_test(kind: str, label: str, attribute: str, skill: str | None = None) -> None:
        test = NewRoll(options=DegreeTestOptions(attribute=attribute, skill=skill), character=character)
        is_drawn = kind == "skill" or is_rolled(attribute, sheet)
        screen.offer_roll(kind, PanelRoll(label, test), is_drawn=is_drawn)

    opened_skill = _skill_that_opened(screen, sheet)
    if opened_skill:
        screen.prompt = f"{opened_skill} with which attribute?"
        for attribute in sheet.all_attributes():
            offer_test("stat", attribute, attribute, opened_skill)
        return

    for attribute in sheet.attributes:
        offer_test("stat", attribute, attribute)
    for skill in sheet.skills:
        if skill in sheet.skill_attributes:
            offer_test("skill", skill, sheet.skill_attributes[skill], skill)
        else:
            screen.offer("skill", skill, None)
    for attribute in ATTRIBUTES:
        if attribute not in sheet.attributes:
            offer_test("standard", attribute, attribute)


def offer_choices(table: Table, screen: Screen, character: Character, characters: PanelCharacters) -> None:
    """Offers a modifier, and a target for attacks and saved contests."""
    modifier = _modifier_menu(screen, _MODIFIER)
    if modifier:
        screen.adjust_rolls(partial(_with_modifier, modifier, character))
    targets.offer(screen, character, characters)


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
        is_drawn = asked.skill is not None or is_rolled(asked.attribute, sheets[0])
        screen.offer("ask", label, partial(new_request.post, table, request, asked), is_drawn=is_drawn)


def _with_modifier(modifier: int, character: Character, roll: PanelRoll) -> PanelRoll:
    """Returns the roll with the modifier added to any of its own, or to the total of plain dice."""
    options = roll.options
    if isinstance(options, DiceOptions):
        return roll.with_options(options.with_modifier(modifier, character.numbers))
    assert isinstance(options, DegreeTestOptions | DegreeContestOptions | DegreeActionOptions)
    return roll.with_options(options.replace(modifier=options.modifier + modifier))


def _modifier_menu(screen: Screen, letter: str) -> int:
    """Adds the menu of the modifiers that need no reason, and returns the one chosen."""
    items = []
    for modifier in range(MODIFIER_WITHOUT_REASON, -MODIFIER_WITHOUT_REASON - 1, -1):
        label = f"Modifier {signed(modifier)}" if modifier else "No modifier"
        items.append(Item(str(modifier), label))
    return int(screen.menu(letter, "modifier", items))


def _skill_that_opened(screen: Screen, sheet: DegreeSheet) -> str | None:
    """Returns the skill whose button opened this screen, or None on the screen of all rolls."""
    if screen.name in (MAIN, ROLLS):
        return None
    skills_by_key = {key_of("skill", skill): skill for skill in sheet.skills}
    return skills_by_key.get(screen.name)
