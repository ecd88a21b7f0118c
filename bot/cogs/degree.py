"""/degree"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction
from bot.play import degree, suggestions
from bot.play.core import new_request
from bot.play.core.rolls import RollOptions
from bot.records.rolls import Visibility
from bot.ui import odds, requests, rolls

_TASK: dict[str, Any] = {
    "attribute": "An attribute, such as Strength, or a number from -10 to 10",
    "skill": "A skill on the sheet, or a number",
    "modifier": "For the circumstances, such as -2. Beyond ±3 it needs a reason",
    "reason": "Why the modifier applies, such as: thick fog",
}
_DAMAGE = "GM: set to False to waive the damage of a failure"
_NAMES: dict[str, Any] = {
    "attribute": autocomplete.from_table(suggestions.attributes_or_standard, given="character"),
    "skill": autocomplete.stat("degree", suggestions.skills),
    "character": autocomplete.character("degree"),
}


class Degree(commands.GroupCog, name="degree", description="Degree: attribute + 2d6 − 2d6"):
    @app_commands.command(description="Test an attribute: 0 or more succeeds, and a failure costs reserve")
    @app_commands.describe(**_TASK, **options.ROLL, damage=_DAMAGE)
    @app_commands.autocomplete(**_NAMES)
    async def test(
        self,
        interaction: Interaction,
        attribute: str,
        skill: str | None = None,
        modifier: int = 0,
        reason: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        damage: bool = True,
    ) -> None:
        typed = degree.Options(attribute, skill, modifier, reason, damage, character)
        async with Answer(interaction) as answer:
            await answer.send(
                *rolls.rolled(await answer.write(degree.test, typed, RollOptions(note, visibility)))
            )

    @app_commands.command(description="The exact chances of a test, without rolling")
    @app_commands.describe(**_TASK, **options.ODDS, damage=_DAMAGE)
    @app_commands.autocomplete(**_NAMES)
    async def odds(
        self,
        interaction: Interaction,
        attribute: str,
        skill: str | None = None,
        modifier: int = 0,
        reason: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "secret",
        damage: bool = True,
    ) -> None:
        typed = degree.Options(attribute, skill, modifier, reason, damage, character)
        async with Answer(interaction) as answer:
            forecast = await answer.read(degree.odds, typed, RollOptions(note, visibility))
            await answer.defer(private=forecast.private)
            await answer.send(await odds.degree_card(forecast))

    @app_commands.command(description="GM: ask the party for a test, one tap each")
    @app_commands.describe(**_TASK, **options.CALL)
    @app_commands.autocomplete(
        attribute=autocomplete.party_stat("degree", suggestions.attributes),
        skill=autocomplete.party_stat("degree", suggestions.skills),
        who=autocomplete.who("degree"),
    )
    async def ask(
        self,
        interaction: Interaction,
        attribute: str,
        skill: str | None = None,
        modifier: int = 0,
        reason: str | None = None,
        who: str | None = None,
        hidden: bool = False,
        note: str | None = None,
    ) -> None:
        typed = degree.Options(attribute, skill, modifier, reason)
        async with Answer(interaction) as answer:
            tally = await answer.write(degree.ask, new_request.RequestOptions(who, hidden, note), typed)
            await answer.send(*requests.asked(tally))
