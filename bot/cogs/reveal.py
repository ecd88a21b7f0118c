"""The View, Reveal and Apply buttons of what is secret or blind."""

from dataclasses import replace

from discord.ext import commands

from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.play import reveal
from bot.ui import requests, rolls
from bot.ui.controls import Apply, Reveal, View


class Reveals(commands.Cog):
    @handles(View)
    async def view(self, answer: Answer, tap: View) -> None:
        """Shows the caller a concealed roll, or a request's hidden difficulty."""
        logged = await answer.read(reveal.view, tap.entry_id)
        if logged.roll:
            await answer.send(rolls.private_card(logged))
        else:
            await answer.send(requests.difficulty_card(logged))

    @handles(Reveal)
    async def reveal(self, answer: Answer, tap: Reveal) -> None:
        """Shows a concealed roll to the whole table."""
        on_its_stub = not answer.pressed.flags.ephemeral
        logged = await answer.write(reveal.reveal, tap.entry_id, on_its_stub=on_its_stub)
        await answer.send(rolls.public_card(logged))

    @handles(Apply)
    async def apply(self, answer: Answer, tap: Apply) -> None:
        """Lets a concealed roll take effect, without showing it to the table."""
        logged = await answer.write(reveal.apply, tap.entry_id)
        await answer.send(replace(rolls.private_card(logged), replaces=tap.on_its_card))
