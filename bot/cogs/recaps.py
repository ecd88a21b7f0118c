"""The /recap command, and the buttons that post one."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.play.recaps import recap, sessions
from bot.records.recaps import Recap
from bot.ui.recaps.card import PostRecap, recap_card


class Recaps(commands.Cog):
    @app_commands.command(name="recap", description="Post what happened in the latest session, with a chart")
    @app_commands.describe(session="How far back: 1 is the latest, 2 the one before. Left out: 1")
    @app_commands.autocomplete(session=autocomplete.numbers_from_search(sessions.suggested))
    async def recap_(
        self, interaction: Interaction, session: app_commands.Range[int, 1, sessions.MOST_SESSIONS_BACK] = 1
    ) -> None:
        async with Answer(interaction) as answer:
            await _post(answer, await answer.read(recap.recap, session))

    @handles(PostRecap)
    async def post_recap(self, answer: Answer, tap: PostRecap) -> None:
        await _post(answer, await answer.read(recap.recap_tapped, tap.campaign_id, tap.before))


async def _post(answer: Answer, told: Recap) -> None:
    await answer.defer(private=False)  # only now, since a refusal must be private
    await answer.send(await recap_card(told))
