"""Handles the buttons on the previews of /sheet import and /campaign import, and Appoint and Rejoin."""

from dataclasses import replace

import discord
from discord.ext import commands

from bot.cogs.runtime import options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.attachments import read_again, show_revised, write_import
from bot.cogs.runtime.handlers import handles
from bot.errors import Refusal
from bot.play.transfers import imports, restores
from bot.records.uploads import GAME
from bot.ui import receipts
from bot.ui.guesses import Pages
from bot.ui.imports import controls, transfers
from bot.ui.panel.paging import page_asked_for


class Imports(commands.Cog):
    @handles(controls.ConfirmImport, transfers.ConfirmRestore)
    async def confirm(self, answer: Answer, tap: controls.ConfirmImport | transfers.ConfirmRestore) -> None:
        if isinstance(tap, controls.ConfirmImport):
            result = await write_import(answer, imports.apply, await read_again(answer, tap.draft_id))
        else:
            result = await answer.write(restores.confirm, tap.draft_id)
        await answer.send(replace(transfers.imported(result), replaces=True), *transfers.after_import(result))

    @handles(controls.CancelImport)
    async def cancel(self, answer: Answer, tap: controls.CancelImport) -> None:
        await answer.write(imports.cancel, tap.draft_id)
        await answer.send(receipts.instead("Cancelled. Nothing was imported."))

    @handles(controls.PickImportPart)
    async def pick_part(self, answer: Answer, tap: controls.PickImportPart) -> None:
        page = page_asked_for(answer.chosen)
        picked = ""
        if page is None:
            picked = answer.chosen
        preview = await write_import(answer, imports.show, await read_again(answer, tap.draft_id), picked)
        await show_revised(answer, preview, Pages(parts=page))

    @handles(controls.ChangeImportPart)
    async def change_part(self, answer: Answer, tap: controls.ChangeImportPart) -> None:
        page = page_asked_for(answer.chosen)
        choice = None
        if page is None:
            choice = (tap.key, answer.chosen)
        preview = await write_import(
            answer, imports.show, await read_again(answer, tap.draft_id, choice), tap.key
        )
        await show_revised(answer, preview, Pages(choices=page))

    @handles(controls.ImportGame)
    async def choose_game(self, answer: Answer, tap: controls.ImportGame) -> None:
        reading = await read_again(answer, tap.draft_id, (GAME, tap.game))
        await show_revised(answer, await write_import(answer, imports.show, reading, ""))

    @handles(controls.ImportBadRows)
    async def choose_bad_rows(self, answer: Answer, tap: controls.ImportBadRows) -> None:
        reading = await read_again(answer, tap.draft_id)
        preview = await write_import(answer, imports.choose_bad_rows, reading, tap.leave_out)
        await show_revised(answer, preview)

    @handles(controls.ImportTab)
    async def choose_tab(self, answer: Answer, tap: controls.ImportTab) -> None:
        if tap.tab < 0:  # a select
            tab, leave_out = map(int, answer.chosen.split(":"))
            tap = controls.ImportTab(tap.draft_id, tab, bool(leave_out))
        reading = await read_again(answer, tap.draft_id)
        preview = await write_import(answer, imports.choose_tab, reading, tap.tab, tap.leave_out)
        await show_revised(answer, preview)

    @handles(controls.ImportNameOnly)
    async def choose_name_only(self, answer: Answer, tap: controls.ImportNameOnly) -> None:
        reading = await read_again(answer, tap.draft_id)
        preview = await write_import(answer, imports.choose_name_only, reading, tap.wanted)
        await show_revised(answer, preview)

    @handles(controls.ImportNamesakes)
    async def choose_namesakes(self, answer: Answer, tap: controls.ImportNamesakes) -> None:
        reading = await read_again(answer, tap.draft_id)
        preview = await write_import(answer, imports.choose_namesakes, reading, tap.as_npcs)
        await show_revised(answer, preview)

    @handles(controls.ImportSpelling)
    async def choose_spelling(self, answer: Answer, tap: controls.ImportSpelling) -> None:
        reading = await read_again(answer, tap.draft_id)
        preview = await write_import(answer, imports.choose_spelling, reading, tap.doubt_id, tap.as_typed)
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
        await answer.send(*receipts.done(logged))

    @handles(transfers.AppointRole)
    async def appoint_role(self, answer: Answer, tap: transfers.AppointRole) -> None:
        assert answer.interaction.guild
        role = answer.interaction.guild.get_role(tap.role_id)
        if role is None:
            raise Refusal("That role is not in this server. /campaign gm appoints one that is.")
        logged = await answer.write(restores.appoint_role, tap.entry_id, options.require_role(role))
        await answer.send(*receipts.done(logged))

    @handles(transfers.Rejoin)
    async def rejoin(self, answer: Answer, tap: transfers.Rejoin) -> None:
        entries = await answer.write(restores.rejoin, tap.campaign_id)
        cards = []
        for logged in entries:
            cards += receipts.done(logged)
        await answer.send(*cards)
