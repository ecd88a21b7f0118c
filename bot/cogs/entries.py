"""Handles Add… and Change…, for a character's sheet and for a walk's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from discord.ext import commands

from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.private_screens import can_replace, in_place, take_form, typed_before
from bot.errors import Refusal
from bot.play.making import entries
from bot.records.editing import Edited, WhichSheet
from bot.ui import receipts
from bot.ui.making import controls, forms
from bot.ui.making import entries as cards
from bot.ui.making.walks import walk_card
from bot.ui.panel.paging import page_asked_for


class Entries(commands.Cog):
    @handles(controls.ShowKinds)
    async def show_kinds(self, answer: Answer, tap: controls.ShowKinds) -> None:
        editing = await answer.read(entries.show, tap.subject)
        if tap.of_actions:
            await answer.send(in_place(answer, cards.new_action_card(editing)))
        else:
            await answer.send(in_place(answer, cards.kinds_card(editing)))

    @handles(controls.ShowEntries)
    async def show_entries(self, answer: Answer, tap: controls.ShowEntries) -> None:
        editing = await answer.read(entries.show, tap.subject)
        await answer.send(in_place(answer, cards.entries_card(editing)))

    @handles(controls.PickEntry)
    async def pick_entry(self, answer: Answer, tap: controls.PickEntry) -> None:
        editing = await answer.read(entries.show, tap.subject)
        card = cards.entries_card(editing, answer.chosen, start=page_asked_for(answer.chosen))
        await answer.send(in_place(answer, card))

    @handles(controls.OpenEntry)
    async def open_entry(self, answer: Answer, tap: controls.OpenEntry) -> None:
        async with _redrawn_if_refused(answer, tap.subject, tap.key):
            editing, fields = await answer.read(entries.form_fields, tap.subject, tap.kind, tap.key, tap.part)
        title = cards.form_title(editing, tap.kind, tap.key)
        submit = controls.SubmitEntry(*tap.subject, tap.kind, tap.key, tap.part)
        await answer.show(forms.form(title, fields, submit, tap, typed_before(answer)))

    @handles(controls.PickKind)
    async def pick_kind(self, answer: Answer, tap: controls.PickKind) -> None:
        kind = answer.chosen.removeprefix(cards.KIND_MARK)
        await self.open_entry(answer, controls.OpenEntry(*tap.subject, kind, tap.key))

    @handles(controls.SubmitEntry)
    async def submit_entry(self, answer: Answer, tap: controls.SubmitEntry) -> None:
        filled = take_form(answer, controls.OpenEntry(*tap.subject, tap.kind, tap.key, tap.part))
        async with _redrawn_if_refused(answer, tap.subject, tap.key):
            edited = await answer.write(entries.submit, tap.subject, tap.kind, tap.key, tap.part, filled)
        await _show_edited(
            answer, edited, was_added=not tap.key, has_more_forms=tap.kind == "action" or bool(tap.part)
        )

    @handles(controls.RemoveEntry)
    async def remove_entry(self, answer: Answer, tap: controls.RemoveEntry) -> None:
        async with _redrawn_if_refused(answer, tap.subject, tap.key):
            edited = await answer.write(entries.remove, tap.subject, tap.key, tap.revision)
        await _show_edited(answer, edited, was_added=False)


@asynccontextmanager
async def _redrawn_if_refused(answer: Answer, subject: WhichSheet, key: str) -> AsyncIterator[None]:
    """Draws the card of the entry with that key again before a refusal, since it may be out of date."""
    try:
        yield
    except Refusal:
        if key and can_replace(answer):
            with suppress(Refusal):
                editing = await answer.read(entries.show, subject)
                await answer.send(in_place(answer, cards.entries_card(editing, key)))
        raise


async def _show_edited(
    answer: Answer, edited: Edited, *, was_added: bool, has_more_forms: bool = False
) -> None:
    """Draws the sheet, ready for another change of the same sort, and announces this one."""
    editing = edited.editing
    if has_more_forms and edited.key:
        card = cards.entries_card(editing, edited.key)
    elif editing.walk:
        card = walk_card(editing.walk)
    elif was_added:
        card = cards.kinds_card(editing)
    else:
        card = cards.entries_card(editing)
    await answer.send(in_place(answer, card))
    if edited.logged:
        await answer.send(*receipts.done(edited.logged))
