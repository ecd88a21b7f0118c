"""Handles the buttons on the previews of /sheet import and /campaign import, and Appoint and Rejoin."""

from dataclasses import replace

import discord
from discord.ext import commands

from bot.cogs.runtime import options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.attachments import show_revised
from bot.cogs.runtime.handlers import handles
from bot.errors import Refusal
from bot.play.transfers import imports, restores
from bot.ui import actions
from bot.ui.imports import previews, transfers


class Imports(commands.Cog):
    @handles(previews.ConfirmImport, transfers.ConfirmRestore)
    async def confirm(self, answer: Answer, tap: previews.ConfirmImport | transfers.ConfirmRestore) -> None:
        if isinstance(tap, previews.ConfirmImport):
            result = await answer.write(imports.apply, tap.draft_id)
        else:
            result = await answer.write(restores.confirm, tap.draft_id)
        await answer.send(replace(transfers.imported(result), replaces=True), *transfers.after_import(result))

    @handles(previews.CancelImport)
    async def cancel(self, answer: Answer, tap: previews.CancelImport) -> None:
        await answer.write(imports.cancel, tap.draft_id)
        await answer.send(actions.instead("Cancelled. Nothing was imported."))

    @handles(previews.ImportTab)
    async def choose_tab(self, answer: Answer, tap: previews.ImportTab) -> None:
        if tap.tab < 0:  # a select
            tab, leave_out = map(int, answer.chosen.split(":"))
            tap = previews.ImportTab(tap.draft_id, tab, bool(leave_out))
        preview = await answer.write(imports.choose_tab, tap.draft_id, tap.tab, tap.leave_out)
        await show_revised(answer, preview)

    @handles(previews.ImportNameOnly)
    async def choose_name_only(self, answer: Answer, tap: previews.ImportNameOnly) -> None:
        preview = await answer.write(imports.choose_name_only, tap.draft_id, tap.wanted)
        await show_revised(answer, preview)

    @handles(previews.ImportNamesakes)
    async def choose_namesakes(self, answer: Answer, tap: previews.ImportNamesakes) -> None:
        preview = await answer.write(imports.choose_namesakes, tap.draft_id, tap.as_npcs)
        await show_revised(answer, preview)

    @handles(previews.ImportSpelling)
    async def choose_spelling(self, answer: Answer, tap: previews.ImportSpelling) -> None:
        preview = await answer.write(imports.choose_spelling, tap.draft_id, tap.doubt_id, tap.as_typed)
        await show_revised(answer, preview)

    @handles(transfers.Appoint)
    async def appoint(self, answer: Answer, tap: transfers.Appoint) -> None:
        assert answer.interaction.guild
        try:
            member = await answer.interaction.guild.fetch_member(tap.user_id)
        except discord.NotFound:
            raise Refusal(
                "They are not in this server. Once they join, /campaign gm appoints them."
            ) from None
        logged = await answer.write(restores.appoint, tap.entry_id, options.require_person(member))
        await answer.send(*actions.done(logged))

    @handles(transfers.Rejoin)
    async def rejoin(self, answer: Answer, tap: transfers.Rejoin) -> None:
        entries = await answer.write(restores.rejoin, tap.campaign_id)
        cards = []
        for logged in entries:
            cards += actions.done(logged)
        await answer.send(*cards)
