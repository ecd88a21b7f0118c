"""The /effort commands."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.declarations import works_anywhere
from bot.cogs.runtime.rolling import answer_with_roll
from bot.cogs.runtime.services import Interaction
from bot.play import suggestions
from bot.play.core.new_request import TypedRequest
from bot.play.core.rolls import TypedRoll
from bot.play.fights import suggestions as fight_suggestions
from bot.play.games.effort import requests as effort_requests
from bot.play.games.effort import rolls as effort_rolls
from bot.play.games.effort import suggestions as effort_suggestions
from bot.play.games.effort import tags
from bot.records.effort import EffortActionOptions, EffortOptions
from bot.records.rolls import Visibility
from bot.records.views import Suggestion
from bot.rules.effort import (
    MAX_BOOST,
    MAX_BOOST_ON_A_SAVE,
    MAX_TAGS,
    MAX_TARGET,
    TALENT_DICE,
    TARGETS,
    TRAINING,
)
from bot.ui import odds, receipts, requests

TargetNumber = app_commands.Range[int, 1, MAX_TARGET]
Boost = app_commands.Range[int, 0, MAX_BOOST]


async def _complete_target_number(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    """Suggests the target numbers that have a name.

    The number as typed comes first, so that picking the top suggestion never changes it.
    """
    text = str(typed).strip().casefold()
    numbers = [tn for tn in range(1, MAX_TARGET + 1) if str(tn) == text]
    for tn, word in TARGETS.items():
        matches = str(tn).startswith(text) or word.casefold().startswith(text)
        if matches and tn not in numbers:
            numbers.append(tn)
    return [app_commands.Choice(name=f"{tn} {TARGETS.get(tn, '')}".strip(), value=tn) for tn in numbers]


def _suggest_talent(typed: str) -> list[Suggestion]:
    return suggestions.matching(typed, {f"d{sides}": "" for sides in TALENT_DICE})


def _suggest_training(typed: str) -> list[Suggestion]:
    return suggestions.matching(typed, {title: f"2d{sides}" for sides, title in TRAINING.items()})


def _only(by_option: dict[str, Any], *names: str) -> dict[str, Any]:
    """Returns the descriptions or completers of just those options."""
    return {name: by_option[name] for name in names}


_TASK_DESCRIPTIONS: dict[str, Any] = {
    "tn": "The number each die must reach: 4 is moderate, 8 challenging",
    "ability": "An ability on the sheet, such as Lockpicking",
    "category": "For an ability not on the sheet, tried untrained: its category, such as Skills",
}
_DICE_DESCRIPTIONS: dict[str, Any] = {
    "quality": "A quality on the sheet, or a number, added to one die. 0 leaves off the usual one",
    "tool": "A tool on the sheet, or a number, added to another die. 0 leaves off the usual one",
    "talent": "The Talent die, d4 to d12, if not the sheet's",
    "training": "The Training dice, if not the sheet's: 2d6, Apprentice, 2 or untrained",
    "supernal": "False keeps a Supernal tag for later. With no sheet, True makes Talent a d20",
    "force": "GM: allow an untrained Anima, Gifted or Source attempt",
    "boost": "Points to pay, 2 at most. Each makes all three dice one size larger",
    "pool": "Which pool pays for the boost. Left out: Body",
}
_COMPLETERS: dict[str, Any] = {
    "tn": _complete_target_number,
    "ability": autocomplete.stat("effort", effort_suggestions.abilities),
    "category": autocomplete.from_table(effort_suggestions.categories_or_standard, given="character"),
    "quality": autocomplete.stat("effort", effort_suggestions.qualities),
    "tool": autocomplete.stat("effort", effort_suggestions.tools),
    "talent": autocomplete.from_list(_suggest_talent),
    "training": autocomplete.from_list(_suggest_training),
    "character": autocomplete.character("effort"),
    "pool": autocomplete.stat("effort", fight_suggestions.pools),
}


@works_anywhere
class Effort(commands.GroupCog, name="effort", description="Effort: a Talent die and two Training dice"):
    @app_commands.command(description="Roll three dice against a target: each that reaches it is one Effort")
    @app_commands.describe(**_TASK_DESCRIPTIONS, **_DICE_DESCRIPTIONS, **options.ROLL)
    @app_commands.autocomplete(**_COMPLETERS)
    async def roll(
        self,
        interaction: Interaction,
        tn: TargetNumber,
        ability: str | None = None,
        quality: str | None = None,
        tool: str | None = None,
        character: str | None = None,
        category: str | None = None,
        talent: str | None = None,
        training: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        supernal: bool | None = None,
        force: bool = False,
        boost: Boost = 0,
        pool: str | None = None,
    ) -> None:
        given = EffortOptions(
            tn=tn,
            ability=ability,
            category=category,
            talent=talent,
            training=training,
            quality=quality,
            tool=tool,
            supernal=supernal,
            force=force,
            boost=boost,
            pool=pool,
        )
        typed = TypedRoll(given, character=character, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(description="Roll a save: 3d4 against a target, with points paid for larger dice")
    @app_commands.describe(
        tn=_TASK_DESCRIPTIONS["tn"],
        boost="Points to pay, 4 at most. Each makes all three dice one size larger",
        pool=_DICE_DESCRIPTIONS["pool"],
        quality="A quality on the sheet, or a number, added to one die",
        **options.ROLL,
    )
    @app_commands.autocomplete(**_only(_COMPLETERS, "tn", "pool", "quality", "character"))
    async def save(
        self,
        interaction: Interaction,
        tn: TargetNumber,
        boost: app_commands.Range[int, 0, MAX_BOOST_ON_A_SAVE] = 0,
        pool: str | None = None,
        quality: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
    ) -> None:
        given = EffortOptions(command="effort save", tn=tn, quality=quality, boost=boost, pool=pool)
        typed = TypedRoll(given, character=character, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(description="Attack with a weapon: the roll, the damage and the target's Body")
    @app_commands.describe(
        **_only(_DICE_DESCRIPTIONS, "quality", "tool", "supernal", "force", "boost", "pool"),
        **options.ATTACK,
        tn="The number to reach. Left out: the target's Defense, or an attacking NPC's Strike Value",
        ability="An ability on your sheet. Left out: the weapon's",
    )
    @app_commands.autocomplete(
        **_only(_COMPLETERS, "tn", "ability", "quality", "tool", "pool", "character"),
        target=autocomplete.character("effort", "present"),
        weapon=autocomplete.stat("effort", fight_suggestions.weapons),
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        tn: TargetNumber | None = None,
        boost: Boost = 0,
        pool: str | None = None,
        quality: str | None = None,
        tool: str | None = None,
        ability: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        supernal: bool | None = None,
        force: bool = False,
    ) -> None:
        given = EffortActionOptions(
            weapon=weapon,
            tn=tn,
            ability=ability,
            quality=quality,
            tool=tool,
            boost=boost,
            pool=pool,
            supernal=supernal,
            force=force,
        )
        typed = TypedRoll(given, character=character, target=target, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(description="The exact chances of each outcome, without rolling")
    @app_commands.describe(**_TASK_DESCRIPTIONS, **_DICE_DESCRIPTIONS, **options.ODDS)
    @app_commands.autocomplete(**_COMPLETERS)
    async def odds(
        self,
        interaction: Interaction,
        tn: TargetNumber,
        ability: str | None = None,
        quality: str | None = None,
        tool: str | None = None,
        character: str | None = None,
        category: str | None = None,
        talent: str | None = None,
        training: str | None = None,
        note: str | None = None,
        visibility: Visibility = "secret",
        supernal: bool | None = None,
        force: bool = False,
        boost: Boost = 0,
        pool: str | None = None,
    ) -> None:
        given = EffortOptions(
            tn=tn,
            ability=ability,
            category=category,
            talent=talent,
            training=training,
            quality=quality,
            tool=tool,
            supernal=supernal,
            force=force,
            boost=boost,
            pool=pool,
        )
        typed = TypedRoll(given, character=character, note=note, visibility=visibility)
        async with Answer(interaction) as answer:
            forecast = await answer.read(effort_rolls.odds, typed)
            await answer.defer(private=forecast.private)
            card = await odds.odds_card("effort", forecast)
            await answer.send(card)

    @app_commands.command(description="GM: ask the party for a roll, one tap each")
    @app_commands.describe(
        ability="An ability on their sheets, such as Lockpicking, or Save",
        tn=_TASK_DESCRIPTIONS["tn"],
        category="Its category, so that those who lack it can try untrained",
        force=_DICE_DESCRIPTIONS["force"],
        **options.REQUEST,
    )
    @app_commands.autocomplete(
        ability=autocomplete.party_stat("effort", effort_suggestions.abilities_and_save),
        tn=_COMPLETERS["tn"],
        category=autocomplete.party_stat("effort", effort_suggestions.categories),
        who=autocomplete.who("effort"),
    )
    async def ask(
        self,
        interaction: Interaction,
        ability: str,
        tn: TargetNumber,
        category: str | None = None,
        who: str | None = None,
        hidden: bool = False,
        note: str | None = None,
        force: bool = False,
    ) -> None:
        request = TypedRequest(who=who, hidden=hidden, note=note)
        async with Answer(interaction) as answer:
            tally = await answer.write(
                effort_requests.ask, request, ability=ability, tn=tn, category=category, force=force
            )
            await answer.send(*requests.asked_cards(tally))

    @app_commands.command(description="Give or take Supernal tags. A tag makes the next Talent die a d20")
    @app_commands.describe(
        count="How many to add, such as 1. A negative number takes away", character=options.CHARACTER
    )
    @app_commands.autocomplete(character=autocomplete.character("effort"))
    async def tag(
        self,
        interaction: Interaction,
        count: app_commands.Range[int, -MAX_TAGS, MAX_TAGS],
        character: str | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(tags.add_tags, count, character)
            await answer.send(*receipts.done(logged))
