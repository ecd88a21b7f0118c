"""Turns a typed attribute and skill into whole names. A skill may be typed in the place of its attribute."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.rules.degree import SCALE
from bot.rules.sheets import DegreeSheet
from bot.text.names import UnknownName, fold, listed, named, pick, same_name, starting_with, valid_name
from bot.text.numbers import number, number_within


class OptionNames(NamedTuple):
    """Names the two options that one side of a test is typed in, for a refusal."""

    attribute: str
    skill: str


OWN_SIDE = OptionNames("attribute", "skill")
TARGETS_SIDE = OptionNames("against", "against_skill")


def resolve_own_test(roller: Character, attribute: str, skill: str | None) -> tuple[str, str | None]:
    """Works like `resolve_test` for the one who rolls, but keeps a skill that its sheet lacks as typed."""
    whole_skill = resolve_own_skill(roller, skill)
    if whole_skill and is_lacking(roller, whole_skill):
        # A number stands in for it, so that the attribute is read as one that has a skill beside it.
        attribute, _ = resolve_test([roller], attribute, "0")
        return attribute, whole_skill
    return resolve_test([roller], attribute, skill)


def resolve_own_skill(roller: Character, typed: str | None) -> str | None:
    """Works like `resolve_skill`, but keeps a skill that the sheet lacks. Planning it offers a way out."""
    try:
        return resolve_skill([roller], typed)
    except UnknownName:
        assert typed
        return valid_name(typed)


def is_lacking(character: Character, skill: str) -> bool:
    """Says whether the text is neither a number nor a skill on the character's sheet."""
    return number(skill) is None and not same_name(skill, character.sheet(DegreeSheet).skills)


def resolve_test(
    characters: Sequence[Character], attribute: str, skill: str | None, options: OptionNames = OWN_SIDE
) -> tuple[str, str | None]:
    """Returns the attribute and the skill, each as a number or as a whole name on one of those sheets."""
    if not characters or number(attribute) is not None:
        score = number_within(attribute, -SCALE, SCALE, "An attribute")
        return str(score), resolve_skill(characters, skill)
    attributes = _each_once(sheet.all_attributes() for sheet in _sheets(characters))
    skills = _each_once(sheet.skills for sheet in _sheets(characters))
    if _means_a_skill(attribute, attributes, skills, has_skill=bool(skill)):
        meant = pick(attribute, skills, "skill")
        if skill and starting_with(skill, [meant]) != [meant]:
            raise Refusal(
                f"{meant} is a skill, and a test takes one skill and one attribute. "
                f"Give {options.skill}:{meant}, and an attribute in {options.attribute}."
            )
        return _usual_attribute(characters, meant, options), meant
    name = pick(attribute, attributes, f"attribute on {_whose(characters)}", "/sheet set adds one.")
    return name, resolve_skill(characters, skill)


def resolve_skill(characters: Sequence[Character], typed: str | None) -> str | None:
    """Returns the whole name of the skill that was typed, or the number that was."""
    if not typed:
        return None
    if not characters or number(typed) is not None:
        return str(number_within(typed, -SCALE, SCALE, "A skill"))
    skills = _each_once(sheet.skills for sheet in _sheets(characters))
    return pick(typed, skills, f"skill on {_whose(characters)}", "/sheet set adds one; a number works too.")


def _means_a_skill(typed: str, attributes: list[str], skills: list[str], *, has_skill: bool) -> bool:
    """Says whether a typed attribute names a skill. A whole name counts before the start of one."""
    if named(typed, attributes):
        return False
    if named(typed, skills) and not has_skill:
        return True
    return not starting_with(typed, attributes) and bool(starting_with(typed, skills))


def _usual_attribute(characters: Sequence[Character], skill: str, options: OptionNames) -> str:
    """Returns the attribute that the skill is rolled with, and refuses if the sheets give none or several."""
    usual = []
    for sheet in _sheets(characters):
        spelling = same_name(skill, sheet.skill_attributes)
        if spelling:
            usual.append(sheet.skill_attributes[spelling])
    usual = _each_once([usual])
    if len(usual) == 1:
        return usual[0]
    if usual:
        raise Refusal(
            f"{skill} is a skill, and goes with {listed(usual, 'or')} on their sheets. "
            f"Say which, as in {options.attribute}:{usual[0]} {options.skill}:{skill}."
        )
    raise Refusal(
        f"{skill} is a skill, and has no attribute on {_whose(characters)}. "
        f"Give both, as in {options.attribute}:Agility {options.skill}:{skill}."
    )


def _sheets(characters: Sequence[Character]) -> list[DegreeSheet]:
    return [character.sheet(DegreeSheet) for character in characters]


def _each_once(groups: Iterable[Iterable[str]]) -> list[str]:
    """Returns the names in all the groups, each as it is first spelt."""
    names: dict[str, str] = {}
    for group in groups:
        for name in group:
            names.setdefault(fold(name), name)
    return list(names.values())


def _whose(characters: Sequence[Character]) -> str:
    if len(characters) == 1:
        return f"{characters[0].name}'s sheet"
    return "their sheets"
