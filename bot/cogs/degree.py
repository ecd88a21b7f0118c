"""The /degree commands."""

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
from bot.play.games.degree import requests as degree_requests
from bot.play.games.degree import rolls as degree_rolls
from bot.play.games.degree import suggestions as degree_suggestions
from bot.records.degree import DegreeActionOptions, DegreeContestOptions, DegreeTestOptions
from bot.records.rolls import Visibility
from bot.rules.degree import SCALE
from bot.ui import odds, requests

Modifier = app_commands.Range[int, -SCALE, SCALE]

_TEST_DESCRIPTIONS: dict[str, Any] = {
    "attribute": "An attribute such as Strength, a skill that has its attribute, or a number from -10 to 10",
    "skill": "A skill on the sheet, or a number",
    "modifier": "For the circumstances, such as -2. Beyond ±3 it needs a reason",
    "reason": "Why the modifier applies, such as: thick fog",
}
_DAMAGE_DESCRIPTION = "GM: set to False to waive the damage of a failure"
_TEST_COMPLETERS: dict[str, Any] = {
    "attribute": autocomplete.from_table(
        degree_suggestions.from_sheet_or_standard, given="character", offer=degree_suggestions.rollable
    ),
    "skill": autocomplete.stat("degree", degree_suggestions.skills),
    "character": autocomplete.character("degree"),
}

_OPPOSED_DESCRIPTIONS: dict[str, Any] = {
    "against_skill": "A skill on the target's sheet, or a number",
    "modifier": _TEST_DESCRIPTIONS["modifier"],
    "reason": _TEST_DESCRIPTIONS["reason"],
    "damage": "GM: set to False to waive what a failure costs either side",
}
_OPPOSED_COMPLETERS: dict[str, Any] = {
    "target": autocomplete.character("degree", "present"),
    "against": autocomplete.from_table(
        degree_suggestions.from_sheet_or_standard, given="target", offer=degree_suggestions.rollable
    ),
    "against_skill": autocomplete.from_table(
        suggestions.stats, given="target", system="degree", offer=degree_suggestions.skills
    ),
    "skill": _TEST_COMPLETERS["skill"],
    "character": _TEST_COMPLETERS["character"],
}


@works_anywhere
class Degree(commands.GroupCog, name="degree", description="Degree: attribute + 2d6 − 2d6"):
    @app_commands.command(description="Test an attribute: 0 or more succeeds, and a failure costs reserve")
    @app_commands.describe(**_TEST_DESCRIPTIONS, **options.ROLL, damage=_DAMAGE_DESCRIPTION)
    @app_commands.autocomplete(**_TEST_COMPLETERS)
    async def test(
        self,
        interaction: Interaction,
        attribute: str,
        skill: str | None = None,
        modifier: Modifier = 0,
        reason: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        damage: bool = True,
    ) -> None:
        given = DegreeTestOptions(
            attribute=attribute, skill=skill, modifier=modifier, reason=reason, damage=damage
        )
        typed = TypedRoll(given, character=character, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(
        description="An opposed test: the higher degree wins, and either side pays for failing"
    )
    @app_commands.describe(
        **_TEST_DESCRIPTIONS | _OPPOSED_DESCRIPTIONS,
        **options.ROLL,
        target="The character you are up against",
        against="The target's attribute, or a number. Left out: the same as yours",
    )
    @app_commands.autocomplete(**_OPPOSED_COMPLETERS, attribute=_TEST_COMPLETERS["attribute"])
    async def contest(
        self,
        interaction: Interaction,
        attribute: str,
        target: str,
        against: str | None = None,
        skill: str | None = None,
        against_skill: str | None = None,
        modifier: Modifier = 0,
        reason: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        damage: bool = True,
    ) -> None:
        given = DegreeContestOptions(
            attribute=attribute,
            against=against,
            skill=skill,
            against_skill=against_skill,
            modifier=modifier,
            reason=reason,
            damage=damage,
        )
        typed = TypedRoll(given, character=character, target=target, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(
        description="Attack with a weapon: the contest, the damage and the target's Endurance"
    )
    @app_commands.describe(
        **_OPPOSED_DESCRIPTIONS,
        **options.ATTACK,
        against="The target's attribute, or a number. Left out: Agility",
        skill="A skill on your sheet, or a number. Left out: the weapon's",
    )
    @app_commands.autocomplete(
        **_OPPOSED_COMPLETERS, weapon=autocomplete.stat("degree", fight_suggestions.weapons)
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        against: str | None = None,
        skill: str | None = None,
        against_skill: str | None = None,
        modifier: Modifier = 0,
        reason: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        damage: bool = True,
    ) -> None:
        given = DegreeActionOptions(
            weapon=weapon,
            against=against,
            skill=skill,
            against_skill=against_skill,
            modifier=modifier,
            reason=reason,
            damage=damage,
        )
        typed = TypedRoll(given, character=character, target=target, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(description="The exact chances of a test, without rolling")
    @app_commands.describe(**_TEST_DESCRIPTIONS, **options.ODDS, damage=_DAMAGE_DESCRIPTION)
    @app_commands.autocomplete(**_TEST_COMPLETERS)
    async def odds(
        self,
        interaction: Interaction,
        attribute: str,
        skill: str | None = None,
        modifier: Modifier = 0,
        reason: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "secret",
        damage: bool = True,
    ) -> None:
        given = DegreeTestOptions(
            attribute=attribute, skill=skill, modifier=modifier, reason=reason, damage=damage
        )
        typed = TypedRoll(given, character=character, note=note, visibility=visibility)
        async with Answer(interaction) as answer:
            forecast = await answer.read(degree_rolls.odds, typed)
            await answer.defer(private=forecast.private)
            card = await odds.odds_card("degree", forecast)
            await answer.send(card)

    @app_commands.command(description="GM: ask the party for a test, one tap each")
    @app_commands.describe(**_TEST_DESCRIPTIONS, **options.REQUEST, damage=_DAMAGE_DESCRIPTION)
    @app_commands.autocomplete(
        attribute=autocomplete.party_stat("degree", degree_suggestions.rollable),
        skill=autocomplete.party_stat("degree", degree_suggestions.skills),
        who=autocomplete.who("degree"),
    )
    async def ask(
        self,
        interaction: Interaction,
        attribute: str,
        skill: str | None = None,
        modifier: Modifier = 0,
        reason: str | None = None,
        who: str | None = None,
        hidden: bool = False,
        note: str | None = None,
        damage: bool = True,
    ) -> None:
        given = DegreeTestOptions(
            attribute=attribute, skill=skill, modifier=modifier, reason=reason, damage=damage
        )
        request = TypedRequest(who=who, hidden=hidden, note=note)
        async with Answer(interaction) as answer:
            tally = await answer.write(degree_requests.ask, request, given)
            await answer.send(*requests.asked_cards(tally))
