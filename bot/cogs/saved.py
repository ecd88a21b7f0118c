"""The /saved commands, and the Again button."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.play.repeating import again, saved
from bot.records.rolls import Visibility
from bot.ui import rolls
from bot.ui import saved as cards
from bot.ui.again import Again, AgainHere

_NAME_DESCRIPTION = "One of your saved rolls, or a shared one"


class SavedRolls(commands.GroupCog, name="saved", description="Rolls kept under a name"):
    @app_commands.command(description="Keep your latest roll, or some dice, under a name")
    @app_commands.describe(
        name="What to call it, such as Fireball",
        dice="Such as 8d6 or d20+Strength. Left out: your latest roll here, with its options",
        shared="GM: for the whole table, each with their own character",
    )
    async def add(
        self, interaction: Interaction, name: str, dice: str | None = None, shared: bool = False
    ) -> None:
        async with Answer(interaction) as answer:
            logged, view = await answer.write(saved.add, name, dice, shared=shared)
            await answer.send(cards.change_card(logged, view))

    @app_commands.command(description="Roll a saved roll, from the sheet as it is now")
    @app_commands.describe(
        name=_NAME_DESCRIPTION,
        character="Which character, if not the one it was saved for",
        note=options.NOTE,
        visibility="public, secret or blind. Left out: as it was saved",
    )
    @app_commands.autocomplete(
        name=autocomplete.from_table(saved.suggest), character=autocomplete.character()
    )
    async def roll(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(
                saved.roll, name, character=character, note=note, visibility=visibility
            )
            await answer.send(*rolls.new_roll_cards(logged))

    @app_commands.command(description="Remove a saved roll. Only a GM removes a shared one")
    @app_commands.describe(name=_NAME_DESCRIPTION)
    @app_commands.autocomplete(name=autocomplete.from_table(saved.suggest, removable=True))
    async def remove(self, interaction: Interaction, name: str) -> None:
        async with Answer(interaction) as answer:
            logged, view = await answer.write(saved.remove, name)
            await answer.send(cards.change_card(logged, view))

    @app_commands.command(name="list", description="Your saved rolls in this campaign, and the shared ones")
    async def list_(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            page = await answer.read(saved.page)
            await answer.send(cards.page_card(page))

    @handles(cards.TurnSavedPage)
    async def turn_page(self, answer: Answer, tap: cards.TurnSavedPage) -> None:
        page = await answer.read(saved.page, tap.page, tap.campaign_id)
        await answer.send(cards.page_card(page, replaces=True))

    @handles(Again)
    async def repeat(self, answer: Answer, tap: Again) -> None:
        logged = await answer.write(again.again, tap.entry_id)
        await answer.send(*rolls.new_roll_cards(logged))

    @handles(AgainHere)
    async def repeat_here(self, answer: Answer, tap: AgainHere) -> None:
        """Repeats a roll that was made outside a server, where the button is its only record."""
        logged = await answer.write(again.again_outside_a_server, tap.roller_id, tap.repeat)
        await answer.send(*rolls.new_roll_cards(logged))
