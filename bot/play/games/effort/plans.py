"""From an Effort roll's options to its plan: the dice, what is added to them, and what pays for that."""

from bot.errors import Refusal
from bot.play.core import rolls
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, NotOnSheet
from bot.play.core.table import Table
from bot.play.games.effort import names
from bot.records.effort import EffortOptions, EffortPlan
from bot.records.rolls import Named
from bot.rules import effort
from bot.rules.condition import WHOLE
from bot.rules.fights.effort import VITAL
from bot.rules.sheets import EffortSheet
from bot.rules.sheets.effort import Ability
from bot.text.names import same_name
from bot.text.numbers import counted, number, within


def plan(table: Table, new_roll: NewRoll[EffortOptions]) -> EffortPlan:
    """Plans a roll or a save, from the sheet as it is now."""
    options = new_roll.options
    character = new_roll.character
    sheet = names.sheet_of(character)
    is_basic = table.state.rules.mode == "basic"
    if is_basic and (options.quality or options.tool or options.supernal or options.boost):
        raise not_in_basic("qualities, tools, Supernal tags or boosts")

    ability_name = same_name(options.ability or "", sheet.abilities)
    ability = None
    if ability_name:
        ability = sheet.abilities[ability_name]
    category = _category(options, character, ability)
    own_talent, training = _dice(options, sheet, category, ability)

    usual_quality = usual_tool = None
    if ability and not is_basic:
        usual_quality = ability.quality
        usual_tool = ability.tool
    quality = _modifier(character, options.quality or usual_quality, sheet.qualities)
    tool = _modifier(character, options.tool or usual_tool, sheet.tools)

    talent = own_talent
    if not is_basic and _spends_a_tag(options, character):
        talent = effort.SUPERNAL_TALENT
    _check_boost(options, talent, training)
    statuses = (character.condition if character else WHOLE).status_modifiers()
    attempt = effort.Attempt(
        tn=within(options.tn, 1, effort.MAX_TARGET, "tn") - sum(statuses.values()),
        talent=effort.boosted(talent, options.boost),
        training=effort.boosted(training, options.boost),
        quality=_value_of(quality),
        tool=_value_of(tool),
    )
    return EffortPlan(
        rules=table.state.rules,
        npc=character is not None and character.npc,
        hidden_difficulty=new_roll.hidden_difficulty,
        forced=options.force and table.in_server,
        statuses=statuses,
        attempt=attempt,
        ability=ability_name or options.ability,
        category=category,
        quality=quality,
        tool=tool,
        own_talent=effort.boosted(own_talent, options.boost),
        save=options.is_save,
        boost=options.boost,
        pool=_paying_pool(options, character),
        initiative=options.initiative,
    )


def not_in_basic(what: str) -> Refusal:
    """Returns the refusal of something that only advanced Effort has."""
    return Refusal(f"This campaign plays basic Effort, which has no {what}. A GM can change /campaign rules.")


def _category(options: EffortOptions, character: Character | None, ability: Ability | None) -> str | None:
    """Returns the category that is rolled. An ability on the sheet has its own, even if learned since."""
    if ability:
        return ability.category
    if character is None:
        return names.resolve_category(options.category, names.sheet_of(None))
    if options.category:
        return rolls.on_sheet(character, options.category, character.sheet(EffortSheet).categories())
    if options.ability:
        raise NotOnSheet(character, options.ability)
    return None


def _dice(
    options: EffortOptions, sheet: EffortSheet, category: str | None, ability: Ability | None
) -> tuple[int, int]:
    """Returns the sides of the Talent die and of the Training dice, before any tag or boost."""
    if options.is_save:
        return effort.SAVE_DIE, effort.SAVE_DIE
    training = _training(options, category, ability)
    if options.talent:
        return effort.read_talent(options.talent), training
    return sheet.talent(category or ""), training


def _training(options: EffortOptions, category: str | None, ability: Ability | None) -> int:
    if options.training:
        training = effort.read_training(options.training)
    elif ability:
        training = ability.training
    elif category:
        training = effort.UNTRAINED
    else:
        raise Refusal(
            "Say what is rolled: an ability from a sheet, or plain dice such as talent:d8 training:2d6."
        )
    if training == effort.UNTRAINED and category in effort.NEEDS_TRAINING and not options.force:
        raise Refusal(
            f"{category} abilities can't be tried untrained.",
            if_typed="A GM can allow it by rolling with force.",
            option="force",
        )
    return training


def _modifier(character: Character | None, option: str | None, known: dict[str, int]) -> Named | None:
    """Returns a quality or a tool, given its name or a number. The number 0 leaves it off."""
    if not option:
        return None
    value = number(option)
    if value is None:
        assert character, "A roll that names a stat has a character"
        name = rolls.on_sheet(character, option, known)
        return Named(name=name, value=known[name])
    if value == 0:
        return None
    return Named(value=within(value, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, "A quality or tool"))


def _value_of(modifier: Named | None) -> int:
    return modifier.value if modifier else 0


def _spends_a_tag(options: EffortOptions, character: Character | None) -> bool:
    """Says whether the roll is Supernal. A character that holds a tag spends it, unless told not to."""
    if options.is_save or options.supernal is False:
        return False
    if character is None:
        return bool(options.supernal)
    if options.supernal and not character.condition.tags:
        raise Refusal(
            f"{character.name} holds no Supernal tag. /effort tag adds one.", subject=character.name
        )
    return character.condition.tags > 0


def _check_boost(options: EffortOptions, talent: int, training: int) -> None:
    """Refuses a boost that is not allowed, or a point of one that would raise no die."""
    allowed = effort.MAX_BOOST_ON_A_SAVE if options.is_save else effort.MAX_BOOST
    within(options.boost, 0, allowed, "boost")
    if options.boost and training == effort.UNTRAINED:
        raise Refusal(
            "A boost needs training, and this attempt is untrained.",
            if_typed="Leave boost out.",
            if_tapped="Choose No boost.",
        )
    useful = effort.most_boost(talent, training, save=options.is_save)
    if options.boost > useful:
        way_out = f"Give a boost of {useful}." if useful else "Leave boost out."
        raise Refusal(
            "No die goes past d12, so a point of that boost would raise nothing.",
            if_typed=way_out,
            if_tapped="Choose a smaller boost, or none.",
        )


def _paying_pool(options: EffortOptions, character: Character | None) -> str | None:
    """Returns the pool that pays for the boost, once it is known to hold enough."""
    if options.pool and not options.boost:
        raise Refusal("The pool option says what pays for a boost. Add boost, or leave pool out.")
    if not options.boost or character is None:
        return None
    pools = {pool.name: pool for pool in character.condition.reserves(character.row.sheet)}
    if not options.pool and not same_name(VITAL, pools):
        raise Refusal(
            f"{character.name} has no {VITAL} to pay with. Add it with /sheet set, as in {VITAL} 6.",
            if_typed="Or name another in the pool option.",
            option="pool",
            subject=character.name,
        )
    pool = pools[rolls.on_sheet(character, options.pool or VITAL, pools)]
    if pool.points < options.boost:
        raise Refusal(
            f"{character.name} has {counted(pool.points, 'point')} of {pool.name}, "
            f"and that boost takes {options.boost}.",
            if_typed="Boost by less, or name another in the pool option.",
            option="pool",
            if_tapped="Choose a smaller boost, or one from another pool.",
            subject=character.name,
        )
    return pool.name
