"""Handles the walk that makes a character."""

from discord.ext import commands

from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.ui.card import Card
from bot.ui.making import controls


class Making(commands.Cog):
    @handles(controls.MakeCharacter)
    async def begin(self, answer: Answer, tap: controls.MakeCharacter) -> None:
        await answer.send(Card("Make a character", ["`/sheet create` makes one."], private=True))
