"""The /reserve commands."""

from dataclasses import replace
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction
from bot.play import reserves
from bot.play.fights import suggestions
from bot.play.live import boards
from bot.rules.pools import MAX_AMOUNT
from bot.rules.reserves import MAX_AMOUNT as MAX_BLEED
from bot.ui import receipts
from bot.ui import reserves as cards

_COMPLETERS: dict[str, Any] = {
    "character": autocomplete.character(),
    "who": autocomplete.who(None),
    "attribute": autocomplete.from_table(suggestions.reserves, given="character"),
}


class Reserves(
    commands.GroupCog, name="reserve", description="Pools and Degree's reserves: damage, bleed and healing"
):
    @app_commands.command(description="See who is hurt, or all of one character's reserves")
    @app_commands.describe(character="Left out: everyone in the party who is hurt")
    @app_commands.autocomplete(character=autocomplete.character(whose="seen"))
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            if character:
                view = await answer.read(reserves.show_character, character)
                await answer.send(cards.character_card(view))
            else:
                party = await answer.read(reserves.party)
                await answer.send(cards.party_card(party))

    @app_commands.command(description="Take points from a pool or reserve, and perhaps start a bleed")
    @app_commands.describe(
        attribute="Which pool or reserve, such as HP or Strength",
        amount="Points lost now",
        character=options.CHARACTER,
        bleed="Points lost each turn from now on, on top of any bleed",
        roll="Dice in place of amount, such as 2d6+2",
        who=options.SEVERAL,
    )
    @app_commands.autocomplete(**_COMPLETERS)
    async def damage(
        self,
        interaction: Interaction,
        attribute: str,
        amount: app_commands.Range[int, 0, MAX_AMOUNT] | None = None,
        character: str | None = None,
        bleed: app_commands.Range[int, 0, MAX_BLEED] = 0,
        roll: str | None = None,
        who: str | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(
                reserves.damage, character, attribute, amount, bleed, roll=roll, who=who
            )
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="GM: give points back. Any healing stops that reserve's bleed")
    @app_commands.describe(
        character="Who is healed",
        attribute="Which pool or reserve. Left out: all",
        amount="Points back. Left out: all",
        who=options.SEVERAL,
    )
    @app_commands.autocomplete(**_COMPLETERS)
    async def heal(
        self,
        interaction: Interaction,
        character: str | None = None,
        attribute: str | None = None,
        amount: app_commands.Range[int, 1, MAX_AMOUNT] | None = None,
        who: str | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(reserves.heal, character, attribute, amount, who=who)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="GM: stop a bleed without giving anything back")
    @app_commands.describe(
        character="Who is bleeding", attribute="Which pool or reserve. Left out: all", who=options.SEVERAL
    )
    @app_commands.autocomplete(**_COMPLETERS)
    async def stabilize(
        self,
        interaction: Interaction,
        character: str | None = None,
        attribute: str | None = None,
        who: str | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(reserves.stabilize, character, attribute, who=who)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="GM: post a board of the party that keeps itself current")
    async def board(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            await answer.read(boards.require_may_post)
            answer.require_bot_may_edit()
            party, live = await answer.write(boards.announce)
            await answer.send(replace(cards.board_card(party), live=live))
