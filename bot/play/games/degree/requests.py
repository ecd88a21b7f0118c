"""A GM's request for a Degree test, and each character's answer."""

from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import TypedRequest
from bot.play.core.table import Table
from bot.play.games.degree import names
from bot.play.games.degree.rolls import resolve_reason
from bot.records.degree import DegreeAsk, DegreeTestOptions
from bot.records.views import Tally
from bot.rules.sheets import DegreeSheet


def ask(table: Table, typed_request: TypedRequest, typed: DegreeTestOptions) -> Tally:
    """Posts `/degree ask`. Its attribute and skill may be on the sheet of any of those asked."""
    request = new_request.resolve(table, typed_request, "degree")
    reason = resolve_reason(typed.reason, typed.modifier)
    attribute, skill = names.resolve_test(request.characters, typed.attribute, typed.skill)
    asked = DegreeAsk(
        reason=reason or "",
        attribute=attribute,
        skill=skill,
        modifier=typed.modifier,
        damage=typed.damage,
    )
    return new_request.post(table, request, asked)


def options_of_answer(table: Table, asked: DegreeAsk, character: Character) -> DegreeTestOptions:
    """Returns the test with which a character answers. One that lacks the skill rolls unskilled."""
    lack = asked.lack(character.sheet(DegreeSheet), table.state.rules)
    return DegreeTestOptions(
        attribute=asked.attribute,
        skill=asked.skill,
        modifier=asked.modifier,
        reason=asked.reason or None,
        damage=asked.damage,
        unskilled=lack is not None,
    )
