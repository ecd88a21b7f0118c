"""A GM's request for an Effort roll, and each character's answer. An NPC's attack asks in the same way."""

from bot.errors import Refusal
from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import TypedRequest
from bot.play.core.rolls import NewRoll, Picked
from bot.play.core.table import Table
from bot.play.games.effort import initiative, names, plans
from bot.records.effort import EffortAsk, EffortOptions, EffortPlan
from bot.records.views import Tally
from bot.rules import effort
from bot.rules.odds import effort as effort_odds
from bot.rules.sheets import EffortSheet
from bot.text.names import fold, quoted, same_name
from bot.text.numbers import within
from bot.text.spelling import slip_for

SAVE = "Save"  # what a save is called among abilities
UNTRAINED_CATEGORY = "Skills"


def ask(
    table: Table, typed_request: TypedRequest, *, ability: str, tn: int, category: str | None, force: bool
) -> Tally:
    """Posts `/effort ask`. Its ability may be on the sheet of any of those asked, or be Save."""
    request = new_request.resolve(table, typed_request, "effort")
    everyone = _sheet_of_all(request.characters)
    within(tn, 1, effort.MAX_TARGET, "tn")
    category = names.resolve_category(category, everyone)
    if fold(ability) == fold(SAVE) and not (category or same_name(SAVE, everyone.abilities)):
        return new_request.post(table, request, EffortAsk(ability=SAVE, tn=tn, save=True))
    name = names.resolve_ability(ability, category, everyone, "their sheets", is_label=True)
    meant = slip_for(name, everyone.abilities)
    if meant and name not in everyone.abilities and not force:
        raise Refusal(
            f"There is no ability called {quoted(name)} on their sheets. Did you mean {meant}? "
            "To have everyone try it untrained, set force to True."
        )
    return new_request.post(table, request, EffortAsk(ability=name, tn=tn, category=category, force=force))


def options_of_answer(table: Table, asked: EffortAsk, character: Character) -> EffortOptions:
    """Returns the roll with which a character answers. It spends no tag and no point."""
    options = EffortOptions(tn=asked.tn, supernal=False, force=asked.force, initiative=asked.initiative)
    if asked.save:
        return options.replace(command="effort save")
    if same_name(asked.ability, character.sheet(EffortSheet).abilities):
        return options.replace(ability=asked.ability)
    if asked.any_ability:
        return _with_likeliest_ability(table, options, character)
    if asked.category:
        return options.replace(ability=asked.ability, category=asked.category)
    raise Refusal(
        f"{character.name}'s sheet has no {asked.ability}. Add it with /sheet set, "
        "or have the GM ask again with a category, for an untrained attempt.",
        subject=character.name,
    )


def plan_answer(
    table: Table, asked: EffortAsk, character: Character, picked: Picked, *, hidden_difficulty: bool = False
) -> EffortPlan:
    """Plans a character's answer, with whatever its player chose on the "Roll with…" card."""
    options = options_of_answer(table, asked, character).replace(**picked)
    return plans.plan(
        table, NewRoll(options=options, character=character, hidden_difficulty=hidden_difficulty)
    )


def is_still_asked(table: Table, asked: EffortAsk, character: Character) -> bool:
    """Says no for an initiative that the character has no more need to roll."""
    return asked.initiative is None or initiative.is_waiting(table, asked.initiative, character)


def _sheet_of_all(characters: list[Character]) -> EffortSheet:
    """Returns one sheet with the Talents and abilities of all those characters."""
    talents = {}
    abilities = {}
    for character in characters:
        sheet = character.sheet(EffortSheet)
        talents.update(sheet.talents)
        abilities.update(sheet.abilities)
    return EffortSheet(talents=talents, abilities=abilities)


def _with_likeliest_ability(table: Table, options: EffortOptions, character: Character) -> EffortOptions:
    """Fills in the trained ability that has the best chance, or else an untrained attempt."""

    def chance_of(candidate: EffortOptions) -> float:
        planned = plans.plan(table, NewRoll(options=candidate, character=character))
        return effort_odds.chance(planned.attempt)

    candidates = []
    for name, ability in character.sheet(EffortSheet).abilities.items():
        if ability.training != effort.UNTRAINED:
            candidates.append(options.replace(ability=name))
    if not candidates:
        return options.replace(category=UNTRAINED_CATEGORY)
    return max(candidates, key=chance_of)
