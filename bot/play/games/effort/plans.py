"""From an Effort roll's options to its plan: the dice, what is added to them, and what pays for that."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.records.effort import EffortPlan
from bot.records.rolls import Named
from bot.rules import effort
from bot.rules.condition import WHOLE
from bot.rules.fights.effort import VITAL
from bot.rules.sheets import EffortSheet
from bot.rules.sheets.effort import Ability
from bot.text.names import UnknownName, pick, quoted, same_name, slip_for, valid_name
from bot.text.numbers import counted, number, within

_NO_SHEET = EffortSheet()


@dataclass(frozen=True)
class Options:
    tn: int
    ability: str | None = None
    category: str | None = None
    talent: str | None = None
    training: str | None = None
    quality: str | None = None
    tool: str | None = None
    supernal: bool | None = None
    force: bool = False
    character: str | None = None
    unknown: bool = False  # the ability is named in full and is not on the sheet, so no prefix may match
    boost: int = 0
    pool: str | None = None
    save: bool = False


def plan_of(table: Table, options: Options, manner: RollOptions, character: Character | None) -> EffortPlan:
    sheet = character.sheet(EffortSheet) if character else _NO_SHEET
    where = f"{character.name}'s sheet" if character else "a sheet"
    basic = table.state.rules.mode == "basic"
    if basic and (options.quality or options.tool or options.supernal or options.boost):
        raise not_in_basic("qualities, tools, Supernal tags or boosts")

    category, name, ability = category_of(options.category, sheet), options.ability, None
    if name and not options.unknown:
        name, ability = ability_of(name, category, sheet, where, trained=bool(options.training))
    category = ability.category if ability else category
    if options.save:
        own_talent = training = effort.SAVE_DIE
    else:
        training = _training(options, category, ability)
        own_talent = effort.read_talent(options.talent) if options.talent else sheet.talent(category or "")
    usual_quality, usual_tool = (ability.quality, ability.tool) if ability and not basic else (None, None)
    quality = _modifier(options.quality, usual_quality, sheet.qualities, f"quality on {where}")
    tool = _modifier(options.tool, usual_tool, sheet.tools, f"tool on {where}")
    supernal = not (basic or options.save) and _uses_tag(options.supernal, character)
    talent = effort.SUPERNAL_TALENT if supernal else own_talent
    _check_boost(options, talent, training)
    statuses = (character.condition if character else WHOLE).status_modifiers()
    return EffortPlan(
        rules=table.state.rules,
        npc=bool(character and character.npc),
        hidden_difficulty=manner.hidden_difficulty,
        forced=options.force and table.in_server,
        statuses=statuses,
        attempt=effort.Attempt(
            tn=within(options.tn, 1, effort.MAX_TARGET, "tn") - sum(statuses.values()),
            talent=effort.boosted(talent, options.boost),
            training=effort.boosted(training, options.boost),
            quality=quality.value if quality else 0,
            tool=tool.value if tool else 0,
        ),
        ability=name,
        category=category,
        quality=quality,
        tool=tool,
        own_talent=effort.boosted(own_talent, options.boost),
        save=options.save,
        boost=options.boost,
        pool=_paying_pool(options, character),
    )


def category_of(typed: str | None, sheet: EffortSheet) -> str | None:
    return pick(effort.read_category(typed), sheet.categories(), "category") if typed else None


def ability_of(
    typed: str, category: str | None, sheet: EffortSheet, where: str, *, trained: bool = False
) -> tuple[str, Ability | None]:
    """Untrained only with a category, and never one slip from an ability: a typo must not roll 2d2.

    `trained` says that the Training dice were given, so that the name is only a label.
    """
    exact = same_name(typed, sheet.abilities)
    if exact and category not in (None, sheet.abilities[exact].category):
        raise Refusal(f"{exact} is {sheet.abilities[exact].category} on {where}. Leave the category out.")
    fitting = [name for name, ability in sheet.abilities.items() if category in (None, ability.category)]
    try:
        name = pick(
            typed, fitting, f"ability on {where}", "For an untrained attempt, add the category option."
        )
    except UnknownName:
        if category is None:
            raise
        if not trained and (meant := slip_for(typed, sheet.abilities)):
            raise Refusal(
                f"There is no ability called {quoted(typed)} on {where}. Did you mean {meant}? "
                "For an untrained attempt, add training:untrained."
            ) from None
        return valid_name(typed), None
    return name, sheet.abilities[name]


def _training(options: Options, category: str | None, ability: Ability | None) -> int:
    if not (options.training or ability or category):
        raise Refusal(
            "Say what is rolled: an ability from a sheet, or plain dice such as talent:d8 training:2d6."
        )
    usual = ability.training if ability else effort.UNTRAINED
    training = effort.read_training(options.training) if options.training else usual
    if training == effort.UNTRAINED and category in effort.NEEDS_TRAINING and not options.force:
        raise Refusal(
            f"{category} abilities can't be tried untrained. A GM can allow it by rolling with force."
        )
    return training


def _modifier(typed: str | None, usual: str | None, known: dict[str, int], what: str) -> Named | None:
    if typed and (value := number(typed)) is not None:
        within(value, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, "A quality or tool")
        return Named(value=value) if value else None
    name = pick(typed, known, what, "A number works too.") if typed else usual
    return Named(name=name, value=known[name]) if name else None


def _uses_tag(wanted: bool | None, character: Character | None) -> bool:
    if character is None:
        return bool(wanted)
    if wanted and not character.condition.tags:
        raise Refusal(
            f"{character.name} holds no Supernal tag. /effort tag adds one.", subject=character.name
        )
    return wanted is not False and character.condition.tags > 0


def not_in_basic(what: str) -> Refusal:
    return Refusal(f"This campaign plays basic Effort, which has no {what}. A GM can change /campaign rules.")


def _check_boost(options: Options, talent: int, training: int) -> None:
    within(options.boost, 0, effort.MAX_BOOST_ON_A_SAVE if options.save else effort.MAX_BOOST, "boost")
    if options.boost and training == effort.UNTRAINED:
        raise Refusal("A boost needs training, and this attempt is untrained. Leave boost out.")
    if options.boost > (most := effort.most_boost(talent, training, save=options.save)):
        way_out = f"Give a boost of {most}." if most else "Leave boost out."
        raise Refusal(f"No die goes past d12, so a point of that boost would raise nothing. {way_out}")


def _paying_pool(options: Options, character: Character | None) -> str | None:
    if options.pool and not options.boost:
        raise Refusal("The pool option says what pays for a boost. Add boost, or leave pool out.")
    if not (options.boost and character):
        return None
    pools = {pool.name: pool for pool in character.condition.reserves(character.row.sheet)}
    way_out = f"Name another in the pool option, or add one with /sheet set, as in {VITAL} 6."
    if options.pool:
        name = pick(options.pool, pools, f"pool on {character.name}'s sheet", "/sheet set adds one.")
    elif not (name := same_name(VITAL, pools) or ""):
        raise Refusal(f"{character.name} has no {VITAL} to pay with. {way_out}", subject=character.name)
    if (points := pools[name].points) < options.boost:
        raise Refusal(
            f"{character.name} has {counted(points, 'point')} of {name}, "
            f"and that boost takes {options.boost}. "
            "Boost by less, or name another in the pool option.",
            subject=character.name,
        )
    return name
