"""Every button and form, answered from its id alone, so that each outlives a restart.

discord.py's own dynamic items would drop a click on a button that has just been removed, and any form
submitted after a restart.
"""

from dataclasses import replace

import discord
from discord.ext import commands

from bot.cogs.runtime import messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction, services_of
from bot.errors import Refusal
from bot.play import (
    boards,
    campaigns,
    effort,
    forget,
    history,
    imports,
    requests,
    reveal,
    sheets,
    turns,
    undo,
)
from bot.records.effort import Choice
from bot.records.log import Posted
from bot.records.views import Undone
from bot.ui import actions, log, refusals, rolls
from bot.ui import requests as request_cards
from bot.ui import sheets as sheet_cards
from bot.ui.card import Button, Card
from bot.ui.text import escape, in_code_block

_CHOICES: dict[str, Choice] = {"fail": "fail", "cost": "cost", "fail_here": "fail", "cost_here": "cost"}
_TAPS = {"roll": requests.roll_own, "rest": requests.roll_rest, "close": requests.close}


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        custom_id = dict(interaction.data or {}).get("custom_id")
        if not isinstance(custom_id, str) or not services_of(interaction).is_new(interaction):
            return
        async with Answer(interaction) as answer:
            action, *numbers = custom_id.split(":")
            ids = [int(number) for number in numbers]
            if action == "form":
                await _submit(answer, *ids)
            else:
                assert interaction.message
                await _press(answer, interaction.message, action, ids)


async def show_undone(answer: Answer, undone: Undone) -> None:
    await answer.send(*actions.undone(undone))
    if undone.tally and (posted := undone.tally.request.card):
        await answer.amend(posted, request_cards.request_card(undone.tally))


async def _press(answer: Answer, pressed: discord.Message, action: str, ids: list[int]) -> None:
    match action, ids:
        case "undo", [entry_id]:
            await show_undone(answer, await answer.write(undo.undo_clicked, entry_id))
        case "turn", [campaign_id, turn]:
            await answer.send(
                *actions.turn_passed(await answer.write(turns.next_turn_after, campaign_id, turn))
            )
        case "view", [entry_id]:
            logged = await answer.read(reveal.view, entry_id)
            await answer.send(rolls.viewed(logged) if logged.roll else request_cards.difficulty_card(logged))
        case "reveal", [entry_id]:
            await answer.send(rolls.public(await answer.write(reveal.reveal, entry_id)))
        case "fail" | "cost", [entry_id]:
            logged = await answer.write(effort.choose, entry_id, _CHOICES[action])
            await answer.send(rolls.decided(logged, in_private=pressed.flags.ephemeral))
        case "fail_here" | "cost_here", [roller_id]:
            if roller_id != answer.caller.user_id:
                raise Refusal("That Sacrifice is for whoever rolled it to decide.")
            await answer.send(rolls.decided_here(messages.card_of(pressed), _CHOICES[action]))
        case "roll" | "rest" | "close", [entry_id]:
            card = Posted(channel_id=answer.caller.channel_id, message_id=pressed.id)
            await answer.send(*request_cards.answered(await answer.write(_TAPS[action], entry_id, card)))
        case "log", [campaign_id, sheet_id, top, page]:
            found = await answer.read(history.turn_page, campaign_id, sheet_id, top, page)
            await answer.send(log.page_card(found, replaces=True))
        case "edit", [sheet_id]:
            await answer.show(sheet_cards.form(await answer.read(sheets.reopen_form, sheet_id)))
        case "edit_again", [sheet_id, revision]:
            portrait = await answer.read(sheets.reopen_form, sheet_id)
            typed = in_code_block("\n".join([pressed.content, *messages.card_of(pressed).lines]))
            await answer.show(sheet_cards.form(portrait._replace(revision=revision), typed))
        case _:
            await _confirm(answer, action, ids)


async def _confirm(answer: Answer, action: str, ids: list[int]) -> None:
    """The buttons of a card that asks first. The outcome takes the question's place."""
    match action, ids:
        case "delete_sheet", [sheet_id, revision]:
            await answer.send(
                _instead("Deleted."), *actions.done(await answer.write(sheets.delete, sheet_id, revision))
            )
        case "delete_campaign", [campaign_id]:
            board = await answer.read(boards.place, campaign_id)
            deleted = f"{await answer.write(campaigns.delete, campaign_id)} has been deleted."
            await answer.send(_instead(deleted))
            if board:
                await answer.amend(board, Card("Reserve board", [escape(deleted)]))
        case "forget", [user_id]:
            await answer.write(forget.forget, user_id)
            await answer.send(_instead("Your data in this server has been erased."))
        case "import", [draft_id]:
            await answer.send(
                replace(actions.done_in_private(await answer.write(imports.confirm, draft_id)), replaces=True)
            )
        case "cancel_import", [draft_id]:
            await answer.write(imports.cancel, draft_id)
            await answer.send(_instead("Cancelled. Nothing was imported."))
        case "cancel", []:
            await answer.send(_instead("Cancelled. Nothing was changed."))
        case _:
            raise Refusal(
                "I don't know that button. It may be from a newer release, so use the command instead."
            )


async def _submit(answer: Answer, sheet_id: int, revision: int) -> None:
    answer.typed = text = messages.form_text(answer.interaction)
    try:
        await answer.send(*actions.done(await answer.write(sheets.submit_form, sheet_id, revision, text)))
    except Refusal as refusal:
        if not refusal.typed:
            raise
        again = Button("Edit again", "edit_again", (sheet_id, revision), "primary")
        await answer.send(refusals.refused(str(refusal), text, [again]))


def _instead(text: str) -> Card:
    return Card(content=escape(text), private=True, replaces=True)
