"""Describes the forms that make and change an Effort sheet."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.parsing.forms import clauses, fields
from bot.parsing.forms.fields import (
    AND_WITH,
    CATEGORY,
    NAME,
    NOTHING,
    VALUE,
    WITH,
    Choice,
    DiceForm,
    EntryForm,
    Example,
    Field,
    GameForms,
    Group,
    Starter,
)
from bot.rules import effort
from bot.rules.effort import WORKMANSHIP
from bot.rules.fights.effort import VITAL
from bot.rules.sheets.actions import Action, GivenStatus
from bot.rules.sheets.effort import Ability, EffortSheet
from bot.rules.sheets.entries import MAIN, SheetEntry
from bot.text.numbers import signed

_TALENT_DICE = [Choice(f"d{sides}", f"d{sides}") for sides in effort.TALENT_DICE]
_FIGHTING = "Martial"  # the category whose latest ability a new weapon starts with
# An NPC never rolls in a fight: players roll against these numbers, each of which starts as Moderate.
_NPC_GROUPS = (Group({"Defense": 4, "Strike Value": 4, "Initiative": 4}), Group({VITAL: 9, "Armor": 0}))


def _ability_fields(sheet: EffortSheet, old: SheetEntry) -> list[Field]:
    ability = sheet.abilities.get(old.name, Ability(category=effort.CATEGORIES[0], training=0))
    categories = [Choice(name, name) for name in sheet.categories()]
    titles = []
    for sides, title in effort.TRAINING.items():
        if sides != effort.UNTRAINED or sides == ability.training:
            titles.append(Choice(f"2d{sides}", f"{title} · 2d{sides}"))
    training = ""
    if ability.training:
        training = f"2d{ability.training}"
    asked = [
        fields.name_field(old, "Lockpicking"),
        Field(CATEGORY, "Category", ability.category, choices=categories, is_list=True),
        Field(VALUE, "Training", training, choices=titles, is_list=True),
    ]
    if sheet.qualities:
        qualities = _modifier_choices("No quality", sheet.qualities)
        asked.append(fields.with_field(WITH, "Usual quality", ability.quality, qualities))
    if sheet.tools:
        asked.append(
            fields.with_field(AND_WITH, "Usual tool", ability.tool, _modifier_choices("No tool", sheet.tools))
        )
    return asked


def _modifier_choices(none: str, modifiers: Mapping[str, int]) -> list[Choice]:
    named = [Choice(name, f"{name} {signed(modifier)}") for name, modifier in modifiers.items()]
    return [Choice(NOTHING, none), *named]


def _talent_fields(sheet: EffortSheet, old: SheetEntry) -> list[Field]:
    """Asks for a Talent die. Once every category has one, a new category's name is typed."""
    free = [name for name in sheet.categories() if name not in sheet.talents or name == old.name]
    return [
        Field(NAME, "Category", old.name, "Crafts", choices=[Choice(name, name) for name in free]),
        Field(VALUE, "Talent die", old.value, choices=_TALENT_DICE, is_list=True),
    ]


def _quality_fields(sheet: EffortSheet, old: SheetEntry) -> list[Field]:
    """Asks for a quality. Each choice gives both its score and its modifier, so neither can be mistaken."""
    choices = []
    for modifier, its_scores in groupby(range(effort.MAX_SCORE + 1), effort.modifier_of):
        scores = list(its_scores)
        label = f"Score {scores[0]}"
        if len(scores) > 1:
            label += f" to {scores[-1]}"
        choices.append(Choice(f"{modifier:+}", f"{label} · modifier {signed(modifier)}"))
    score = _modifier_field("Score", choices, old, sheet.qualities)
    return [fields.name_field(old, "Agility"), score._replace(hint="Body, Mind and Spirit stay as they are")]


def _tool_fields(sheet: EffortSheet, old: SheetEntry) -> list[Field]:
    choices = [
        Choice(f"{bonus:+}", f"{grade.title()} · {signed(bonus)}") for grade, bonus in WORKMANSHIP.items()
    ]
    return [fields.name_field(old, "Picks"), _modifier_field("Workmanship", choices, old, sheet.tools)]


def _modifier_field(
    label: str, choices: Sequence[Choice], old: SheetEntry, known: Mapping[str, int]
) -> Field:
    """Returns the select of a modifier. It also offers the entry's own, if that is beyond the usual ones."""
    if old.name not in known:
        return Field(VALUE, label, choices=choices)
    now = f"{known[old.name]:+}"
    if all(choice.value != now for choice in choices):
        choices = [*choices, Choice(now, f"Modifier {signed(known[old.name])}")]
    return Field(VALUE, label, now, choices=choices)


def _weapon_fields(sheet: EffortSheet, old: SheetEntry) -> list[Field]:
    """Asks for a weapon. A new one starts with the cost that the game gives an attack."""
    weapon = fields.action_of(sheet, old)
    if weapon == Action():
        weapon = Action(using=_latest_ability(sheet, [_FIGHTING]), costs=fields.costs_on(sheet, Momentum=1))
    return [
        fields.name_field(old, "Sabre"),
        fields.damage_field(sheet, old),
        *_with_ability_fields(sheet, weapon, "Attacks with"),
        clauses.cost_field(sheet, weapon),
    ]


def _with_ability_fields(sheet: EffortSheet, action: Action, label: str) -> list[Field]:
    """Returns the field of an action's ability, or none if the sheet has no abilities."""
    if not sheet.abilities:
        return []
    abilities = [*(Choice(name, name) for name in sheet.abilities), Choice(NOTHING, "No ability")]
    return [fields.with_field(WITH, label, action.using, abilities)]


def _latest_ability(sheet: EffortSheet, categories: Sequence[str]) -> str | None:
    for name, ability in reversed(sheet.abilities.items()):
        if ability.category in categories:
            return name
    return None


def _roll_fields(sheet: EffortSheet, action: Action) -> list[Field]:
    hint = "A target number, or a stat of the target's"
    return [
        *_with_ability_fields(sheet, action, "Rolled with"),
        clauses.against_field(sheet, action, "6", hint),
    ]


def _examples(sheet: EffortSheet) -> list[Example]:
    """Returns examples that use the sheet's latest mystic ability. With none, Bless and Heal take no roll."""
    ability = _latest_ability(sheet, effort.NEEDS_TRAINING)
    prayer = Action(costs=fields.costs_on(sheet, Spirit=1))
    if ability:
        prayer = prayer.replace(using=ability, against=6)
    bless = prayer.replace(gives=(GivenStatus(name="Blessed", modifier=1, rounds=2),), targets=2)
    bolt = Action(using=ability, costs=fields.costs_on(sheet, Momentum=1, Mind=1), damage="1d8")
    return [
        Example("Bless", bless, (clauses.GIVES, clauses.COST, WITH, clauses.AGAINST)),
        Example("Bolt", bolt, (VALUE, clauses.COST, WITH, clauses.TARGETS)),
        Example(
            "Heal", prayer.replace(healing="1d6"), (clauses.HEALING, clauses.COST, WITH, clauses.AGAINST)
        ),
    ]


def _lacks(sheet: EffortSheet) -> list[str]:
    unusable = [name for name, action in sheet.all_actions().items() if action.is_attack and not action.using]
    return [f"{name} can't attack until it has an ability. Add one, then change {name}." for name in unusable]


def _talent_dice_fields(sheet: EffortSheet) -> list[Field]:
    return [Field(name, name, f"d{sheet.talent(name)}", choices=_TALENT_DICE) for name in effort.CATEGORIES]


def _quality_entries(scores: Mapping[str, int]) -> list[SheetEntry]:
    """Returns each quality's modifier, and the pools that the scores sum to."""
    made = EffortSheet.from_scores(scores)
    entries = [SheetEntry("quality", name, f"{modifier:+}") for name, modifier in made.qualities.items()]
    return entries + [SheetEntry("pool", name, str(made.pools[name].size)) for name in effort.POOL_QUALITIES]


def _npc_entries(scores: Mapping[str, int]) -> list[SheetEntry]:
    stats = [SheetEntry("stat", name, str(score)) for name, score in scores.items() if name != VITAL]
    return [*stats, SheetEntry("pool", VITAL, str(scores[VITAL]))]


FORMS = GameForms(
    entries={
        MAIN: EntryForm(_ability_fields, fields.value_with_two_names),
        "talent": EntryForm(_talent_fields),
        "quality": EntryForm(_quality_fields),
        "tool": EntryForm(_tool_fields),
        "stat": fields.stat_form("Armor"),
        "weapon": EntryForm(_weapon_fields),
        **fields.SHARED_FORMS,
    },
    roll_fields=_roll_fields,
    examples=_examples,
    starter=Starter(
        sheet=EffortSheet.starter(),
        scores_name="qualities",
        groups=[
            Group(dict.fromkeys(qualities, effort.STARTING_SCORE), pool)
            for pool, qualities in effort.POOL_QUALITIES.items()
        ],
        lowest=0,
        highest=effort.MAX_SCORE,
        hint=f"Three scores from 0 to {effort.MAX_SCORE}, not modifiers",
        entries=_quality_entries,
        first_kinds=(MAIN, "weapon"),
        dice_form=DiceForm("Talent dice", "talent", _talent_dice_fields),
    ),
    npc_starter=Starter(
        sheet=EffortSheet(),
        scores_name="numbers",
        groups=_NPC_GROUPS,
        lowest=0,
        highest=999,
        hint="A number for each, with spaces between",
        entries=_npc_entries,
        first_kinds=("weapon",),
    ),
    lacks=_lacks,
)
