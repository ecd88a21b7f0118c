"""Declares the /sheet commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.cogs.runtime import attachments, autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.cogs.stats import send_outcome, send_saved
from bot.play import absence, advancement, new_sheets, sheets, suggestions
from bot.play.fights.suggestions import prices
from bot.play.pasting import pastes
from bot.records.new_sheets import NewSheet
from bot.rules.sheets import System
from bot.ui import receipts
from bot.ui import sheets as cards

_CHARACTER = options.CHARACTER
_SEVERAL_NPCS = "Several at once: names split by commas, or Bandit for every Bandit"
_STATS = "Such as: Strength 3, Agility -2. /help sheets shows each system's"


class Sheets(commands.GroupCog, name="sheet", description="Character sheets, so that you can roll by name"):
    @app_commands.command(description="Make a character, who joins this campaign's party")
    @app_commands.describe(
        name="The character's name",
        system="Which game it is for. Left out: the campaign's, or that of the sheet it is like",
        stats=_STATS,
        npc="GM: make it an NPC of this campaign, with numbers that players never see",
        hidden="GM: an NPC that players don't know of until /sheet reveal",
        count="GM: make this many NPCs: Bandit 1, Bandit 2… With no stats, more of the NPC of that name",
        like="starter, for the game's usual stats, or a sheet to copy. Any stats then change it",
    )
    @app_commands.autocomplete(like=autocomplete.original())
    async def create(
        self,
        interaction: Interaction,
        name: str,
        system: System | None = None,
        stats: str = "",
        npc: bool | None = None,
        hidden: bool | None = None,
        count: app_commands.Range[int, 1, limits.NPCS_AT_ONCE] | None = None,
        like: str | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            new_sheet = NewSheet(name, system, stats, npc, hidden, count, like=like)
            answer.typed = stats
            await send_outcome(answer, await answer.write(pastes.create, new_sheet))

    @app_commands.command(description="See a character's stats and condition")
    @app_commands.describe(character=_CHARACTER)
    @app_commands.autocomplete(character=autocomplete.character(whose="seen"))
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            view = await answer.read(sheets.show, character)
            await answer.send(cards.sheet_card(view))

    @app_commands.command(name="list", description="List the party, the NPCs and your own sheets")
    async def list_(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            await answer.send(cards.roster_card(await answer.read(sheets.roster)))

    @app_commands.command(name="set", description="Add or change some stats, and leave the rest")
    @app_commands.describe(stats=_STATS, character=_CHARACTER)
    @app_commands.autocomplete(character=autocomplete.character())
    async def set_(self, interaction: Interaction, stats: str, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            answer.typed = stats
            await send_outcome(answer, await answer.write(pastes.set_stats, character, stats))

    @app_commands.command(name="raise", description="Raise a stat, and pay for it from a counter such as XP")
    @app_commands.describe(
        stat="The stat, skill, pool or die to raise",
        by="How much, or for dice how many sizes. A negative number lowers it. Left out: 1",
        character=_CHARACTER,
        pay="What it costs, such as 10 XP. Left out: nothing",
    )
    @app_commands.autocomplete(
        stat=autocomplete.stat(None, advancement.suggested),
        character=autocomplete.character(),
        pay=autocomplete.from_table(prices, given="character"),
    )
    async def raise_(
        self,
        interaction: Interaction,
        stat: str,
        by: app_commands.Range[int, -limits.RAISE_AT_ONCE, limits.RAISE_AT_ONCE] = 1,
        character: str | None = None,
        pay: str | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(advancement.raise_stat, character, stat, by, pay)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Edit the whole sheet as text, in a form")
    @app_commands.describe(character=_CHARACTER)
    @app_commands.autocomplete(character=autocomplete.character())
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            view = await answer.read(sheets.open_form, character)
            await answer.show(cards.form(view))

    @app_commands.command(description="Take one stat off a sheet")
    @app_commands.describe(stat="The stat to take off", character=_CHARACTER)
    @app_commands.autocomplete(
        stat=autocomplete.stat(None, suggestions.entries), character=autocomplete.character()
    )
    async def remove(self, interaction: Interaction, stat: str, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(sheets.remove_stat, character, stat)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Make a character your usual one here, and bring it into the party")
    @app_commands.describe(character="One of your own sheets")
    @app_commands.autocomplete(character=autocomplete.character(whose="own"))
    async def use(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(sheets.use, character)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Take a character out of this party. Its condition here is kept")
    @app_commands.describe(character=_CHARACTER)
    @app_commands.autocomplete(character=autocomplete.character())
    async def leave(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(sheets.leave, character)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Change a character's name")
    @app_commands.describe(name="The new name", character=_CHARACTER)
    @app_commands.autocomplete(character=autocomplete.character())
    async def rename(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(sheets.rename, character, name)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Make a new character with the same stats")
    @app_commands.describe(name="The copy's name", character="Which character to copy, if not your usual one")
    @app_commands.autocomplete(character=autocomplete.character())
    async def copy(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(new_sheets.copy, character, name)
            await send_saved(answer, logged, receipts.done(logged))

    @app_commands.command(description="Hand a character to another player")
    @app_commands.describe(player="Who will play it", character=_CHARACTER)
    @app_commands.autocomplete(character=autocomplete.character(whose="disposable"))
    async def give(
        self, interaction: Interaction, player: discord.User, character: str | None = None
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(sheets.give, character, options.require_person(player))
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Delete a character, or several. Asks first")
    @app_commands.describe(character=_CHARACTER, who=options.SEVERAL)
    @app_commands.autocomplete(
        character=autocomplete.character(whose="disposable"), who=autocomplete.who(None)
    )
    async def delete(
        self, interaction: Interaction, character: str | None = None, who: str | None = None
    ) -> None:
        async with Answer(interaction) as answer:
            if who:
                deletion = await answer.write(sheets.ask_to_delete_several, character, who)
                await answer.send(cards.delete_several_card(deletion))
            else:
                view = await answer.read(sheets.ask_to_delete, character)
                await answer.send(cards.delete_card(view))

    @handles(cards.DeleteSheet)
    async def confirm_delete(self, answer: Answer, tap: cards.DeleteSheet) -> None:
        logged = await answer.write(sheets.delete, {tap.sheet_id: tap.revision})
        await answer.send(receipts.instead("Deleted."), *receipts.done(logged))

    @handles(cards.DeleteSheets)
    async def confirm_delete_several(self, answer: Answer, tap: cards.DeleteSheets) -> None:
        logged = await answer.write(sheets.delete_several, tap.draft_id)
        await answer.send(receipts.instead("Deleted."), *receipts.done(logged))

    @app_commands.command(description="GM: let the players know of a hidden NPC, or of several")
    @app_commands.describe(character="The hidden NPC", who=_SEVERAL_NPCS)
    @app_commands.autocomplete(character=autocomplete.character(whose="hidden"), who=autocomplete.who(None))
    async def reveal(
        self, interaction: Interaction, character: str | None = None, who: str | None = None
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(sheets.unhide, character, who)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="GM: hide an NPC from the players, or several, until /sheet reveal")
    @app_commands.describe(character="The NPC", who=_SEVERAL_NPCS)
    @app_commands.autocomplete(character=autocomplete.character(whose="hideable"), who=autocomplete.who(None))
    async def hide(
        self, interaction: Interaction, character: str | None = None, who: str | None = None
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(sheets.hide, character, who)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Have turns and requests skip a character whose player is absent")
    @app_commands.describe(character="Who is away, if not your usual one", back="Set to True on their return")
    @app_commands.autocomplete(character=autocomplete.character())
    async def away(self, interaction: Interaction, character: str | None = None, back: bool = False) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(absence.set_away, character, not back)
            await answer.send(*receipts.done(logged))

    @app_commands.command(
        name="import", description="Add or update characters from a file. Shows a preview first"
    )
    @app_commands.describe(
        file="CSV or XLSX with a Name column and a row for each character, or an exported JSON",
        system="Which game, unless the file has a System column",
        npc="GM: import them as this campaign's NPCs",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        system: System | None = None,
        npc: bool | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            await attachments.import_sheets(answer, file, system, npc)

    @app_commands.command(description="Save sheets to a file that /sheet import reads back")
    @app_commands.describe(
        character="Left out: all that you may see", format="json, or csv for a spreadsheet"
    )
    @app_commands.autocomplete(character=autocomplete.character())
    async def export(
        self,
        interaction: Interaction,
        character: str | None = None,
        format: Literal["json", "csv"] = "json",  # noqa: A002
    ) -> None:
        async with Answer(interaction) as answer:
            await attachments.export_sheets(answer, character, format)
