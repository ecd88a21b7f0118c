"""The buttons of a request."""

from discord.ext import commands

from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.play import requests
from bot.ui import requests as cards


class Requests(commands.Cog):
    @handles(cards.RollOwn)
    async def roll(self, answer: Answer, tap: cards.RollOwn) -> None:
        answered = await answer.write(requests.roll_own, tap.entry_id, on_its_card=True)
        await answer.send(*cards.answered_cards(answered))

    @handles(cards.RollForTheRest)
    async def roll_for_the_rest(self, answer: Answer, tap: cards.RollForTheRest) -> None:
        answered = await answer.write(requests.roll_rest, tap.entry_id)
        await answer.send(*cards.answered_cards(answered))

    @handles(cards.CloseRequest)
    async def close(self, answer: Answer, tap: cards.CloseRequest) -> None:
        answered = await answer.write(requests.close, tap.entry_id)
        await answer.send(*cards.answered_cards(answered))
