"""The body of every slash command that rolls."""

from typing import Any

from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction
from bot.play import rolling
from bot.play.core.rolls import TypedRoll
from bot.ui import rolls


async def answer_with_roll(interaction: Interaction, typed: TypedRoll[Any]) -> None:
    """Makes the roll that was typed, and sends its cards."""
    async with Answer(interaction) as answer:
        logged = await answer.write(rolling.roll_typed, typed)
        await answer.send(*rolls.new_roll_cards(logged))
