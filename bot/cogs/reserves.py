"""/reserve"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction
from bot.play import boards, reserves, suggestions
from bot.ui import actions
from bot.ui import reserves as cards

_NAMES: dict[str, Any] = {
    "character": autocomplete.character("degree"),
    "attribute": autocomplete.from_table(suggestions.attributes_or_standard, given="character"),
}


class Reserves(commands.GroupCog, name="reserve", description="Degree's reserves: damage, bleed and healing"):
    @app_commands.command(description="See who is hurt, or all of one character's reserves")
    @app_commands.describe(character="Left out: everyone in the party who is hurt")
    @app_commands.autocomplete(character=autocomplete.character("degree", "seen"))
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            if character:
                await answer.send(cards.one_card(await answer.read(reserves.of_one, character)))
            else:
                await answer.send(cards.party_card(await answer.read(reserves.party)))

    @app_commands.command(description="Take points from a reserve, and perhaps start a bleed")
    @app_commands.describe(
        attribute="Which reserve, such as Strength",
        amount="Points lost now",
        character=options.CHARACTER,
        bleed="Points lost each turn from now on, on top of any bleed",
    )
    @app_commands.autocomplete(**_NAMES)
    async def damage(
        self,
        interaction: Interaction,
        attribute: str,
        amount: int,
        character: str | None = None,
        bleed: int = 0,
    ) -> None:
        async with Answer(interaction) as answer:
            await answer.send(
                *actions.done(await answer.write(reserves.damage, character, attribute, amount, bleed))
            )

    @app_commands.command(description="GM: give points back. Any healing stops that reserve's bleed")
    @app_commands.describe(
        character="Who is healed",
        attribute="Which reserve. Left out: all",
        amount="Points back. Left out: all",
    )
    @app_commands.autocomplete(**_NAMES)
    async def heal(
        self,
        interaction: Interaction,
        character: str | None = None,
        attribute: str | None = None,
        amount: int | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            await answer.send(*actions.done(await answer.write(reserves.heal, character, attribute, amount)))

    @app_commands.command(description="GM: stop a bleed without giving anything back")
    @app_commands.describe(character="Who is bleeding", attribute="Which reserve. Left out: all")
    @app_commands.autocomplete(**_NAMES)
    async def stabilize(
        self, interaction: Interaction, character: str | None = None, attribute: str | None = None
    ) -> None:
        async with Answer(interaction) as answer:
            await answer.send(*actions.done(await answer.write(reserves.stabilize, character, attribute)))

    @app_commands.command(description="GM: post a board of the party that keeps itself current")
    async def board(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            party = await answer.read(boards.prepare)
            answer.require_may_edit()
            await answer.write(boards.adopt, await answer.send(cards.board_card(party)))
