"""The /rest command."""

from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.cogs.runtime import autocomplete
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction
from bot.play import rests
from bot.ui import receipts


class Rests(commands.Cog):
    @app_commands.command(description="GM: let the party rest, for some hours or until it is whole")
    @app_commands.describe(
        who="Names split by commas, or Bandit for every Bandit. Left out: the party",
        hours="How long. Left out: a full rest",
    )
    @app_commands.autocomplete(who=autocomplete.who(None))
    async def rest(
        self,
        interaction: Interaction,
        who: str | None = None,
        hours: app_commands.Range[int, 1, limits.HOURS_OF_REST] | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(rests.rest, who, hours)
            await answer.send(*receipts.done(logged))
