"""Degree on the panel."""

from functools import partial

from bot.play.core.character import Character
from bot.play.core.name_search import marked
from bot.play.core.new_request import RequestOptions
from bot.play.core.rolls import RollOptions
from bot.play.core.screen import Screen, key_of
from bot.play.core.table import Table
from bot.play.games.degree import attacks as fighting
from bot.play.games.degree import rolls as degree
from bot.play.panel.characters import PanelCharacters, offer_attacks
from bot.records.degree import DegreeAsk
from bot.records.log import LogEntry
from bot.records.panel import Item
from bot.rules.degree import ATTRIBUTES, MODIFIER_WITHOUT_REASON
from bot.rules.sheets import DegreeSheet
from bot.text.numbers import signed

_MODIFIERS = [
    Item(str(n), f"Modifier {signed(n)}" if n else "No modifier")
    for n in range(MODIFIER_WITHOUT_REASON, -MODIFIER_WITHOUT_REASON - 1, -1)
]


def offer_rolls(table: Table, screen: Screen, character: Character, cast: PanelCharacters) -> None:
    sheet, name = character.sheet(DegreeSheet), marked(character.who)
    modifier = int(screen.menu("m", "modifier", _MODIFIERS))

    def test(attribute: str, skill: str | None = None) -> LogEntry:
        return degree.test(table, degree.Options(attribute, skill, modifier, character=name), RollOptions())

    def attack(target: str, weapon: str) -> LogEntry:
        options = fighting.AttackOptions(target, weapon, character=name, modifier=modifier)
        return fighting.attack(table, options, RollOptions())

    if skill := screen.name and next((s for s in sheet.skills if key_of("skill", s) == screen.name), None):
        screen.prompt = f"{skill} with which attribute?"
        for attribute in sheet.all_attributes():
            screen.offer("stat", attribute, partial(test, attribute, skill), "m")
        return
    offer_attacks(screen, character, cast.target(screen, character), attack, "m")
    for attribute in sheet.attributes:
        screen.offer("stat", attribute, partial(test, attribute), "m")
    for skill in sheet.skills:
        usual = sheet.skill_attributes.get(skill)
        screen.offer("skill", skill, partial(test, usual, skill) if usual else None, "m")
    for attribute in ATTRIBUTES:
        if attribute not in sheet.attributes:
            screen.offer("standard", attribute, partial(test, attribute), "m")


def offer_requests(table: Table, screen: Screen, asked: list[Character], call: RequestOptions) -> None:
    modifier = int(screen.menu("M", "modifier", _MODIFIERS))
    sheets = [character.sheet(DegreeSheet) for character in asked]
    tasks = {name: degree.Options(name, modifier=modifier) for s in sheets for name in s.all_attributes()}
    for sheet in sheets:
        for skill, attribute in sheet.skill_attributes.items():
            tasks.setdefault(skill, degree.Options(attribute, skill, modifier))
    for label, options in tasks.items():
        screen.offer("ask", label, partial(degree.ask, table, call, options), "M")


def is_still_asked(table: Table, asked: DegreeAsk, character: Character) -> bool:
    return True
