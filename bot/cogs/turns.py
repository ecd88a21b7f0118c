"""The /turn command, and the button that starts the next turn."""

from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.play import turns
from bot.ui import receipts


class Turns(commands.GroupCog, name="turn", description="The passing of turns and rounds"):
    @app_commands.command(name="next", description="GM: tick bleeds and timed effects, and start a new round")
    @app_commands.describe(count="How many turns pass. Left out: 1")
    async def next_(
        self, interaction: Interaction, count: app_commands.Range[int, 1, limits.TURNS_AT_ONCE] = 1
    ) -> None:
        async with Answer(interaction) as answer:
            passed = await answer.write(turns.next_turn, count)
            await answer.send(*receipts.turn_passed(passed))

    @handles(receipts.NextTurn)
    async def next_tapped(self, answer: Answer, tap: receipts.NextTurn) -> None:
        passed = await answer.write(turns.next_turn_after, tap.campaign_id, tap.turn)
        await answer.send(*receipts.turn_passed(passed))
