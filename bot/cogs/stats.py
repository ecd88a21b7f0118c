"""Saves typed stats, and handles the form and buttons that carry on from them."""

from collections.abc import Awaitable, Sequence

from discord.ext import commands

from bot.cogs.runtime import messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.errors import Refusal
from bot.play import in_play, sheets, stats
from bot.records.log import LogEntry
from bot.records.new_sheets import NewSheet
from bot.records.typed import Edit, Question, SavedStats
from bot.ui import actions, refusals
from bot.ui import stats as cards
from bot.ui.card import Card
from bot.ui.in_play import PutInPlay, with_who_plays
from bot.ui.sheets import STATS_BOX, EditAgain, OpenForm, SubmitForm, TakeOffer, form
from bot.ui.text import in_code_block


async def save(
    answer: Answer, text: str, saving: Awaitable[SavedStats], *, answers: Sequence[bool] = ()
) -> None:
    """Awaits the use case that saves `text`, and sends what came of it, which may be a question."""
    answer.typed = text
    try:
        saved = await saving
    except Question as question:
        await answer.send(cards.question_card(question, text, answers))
    else:
        if answers:
            await answer.send(cards.answered_card(messages.card_of(answer.pressed)))
        await send_saved(answer, saved.logged, cards.saved_cards(saved))


async def send_saved(answer: Answer, logged: LogEntry, announcement: list[Card]) -> None:
    """Sends the cards of a saved sheet. For a player's new character, they also say who is in play."""
    if logged.kind in ("create", "copy") and logged.who and not logged.who.npc:
        who_plays = await answer.read(in_play.after_creating, logged.who.id)
        announcement = with_who_plays(announcement, who_plays)
    await answer.send(*announcement)


class Stats(commands.Cog):
    """Handles the buttons and the form that follow from typed stats."""

    @handles(OpenForm)
    async def open_form(self, answer: Answer, tap: OpenForm) -> None:
        view = await answer.read(sheets.reopen_form, tap.sheet_id)
        await answer.show(form(view))

    @handles(EditAgain)
    async def edit_again(self, answer: Answer, tap: EditAgain) -> None:
        view = await answer.read(sheets.reopen_form, tap.sheet_id)
        await answer.show(form(view._replace(revision=tap.revision), text=_shown_text(answer)))

    @handles(SubmitForm)
    async def submit_form(self, answer: Answer, tap: SubmitForm) -> None:
        text = answer.filled[STATS_BOX]
        await _resume(answer, Edit(tap.sheet_id, tap.revision, whole=True), text, ())

    @handles(cards.AnswerForEdit)
    async def answer_for_edit(self, answer: Answer, tap: cards.AnswerForEdit) -> None:
        about = Edit(tap.sheet_id, tap.revision, tap.whole)
        await _resume(answer, about, await _asked_text(answer), cards.unpack_answers(tap.answers))

    @handles(cards.AnswerForNew)
    async def answer_for_new(self, answer: Answer, tap: cards.AnswerForNew) -> None:
        text = await _asked_text(answer)
        answers = cards.unpack_answers(tap.answers)
        name = messages.card_of(answer.pressed).footer
        new_sheet = NewSheet(name, tap.system, text, tap.npc, tap.hidden, tap.count or None, tap.first)
        await save(answer, text, answer.write(stats.create, new_sheet, answers), answers=answers)

    @handles(PutInPlay)
    async def switch(self, answer: Answer, tap: PutInPlay) -> None:
        logged = await answer.write(in_play.switch, tap.campaign_id, tap.sheet_id)
        await answer.send(*actions.done(logged))

    @handles(TakeOffer)
    async def take_offer(self, answer: Answer, tap: TakeOffer) -> None:
        logged = await answer.write(stats.take_offer, tap.first_id, tap.last_id)
        await answer.send(*actions.done(logged))


async def _resume(answer: Answer, about: Edit, text: str, answers: Sequence[bool]) -> None:
    """Saves the text of a form or a question. A form's refused text comes back with Edit again."""
    try:
        await save(answer, text, answer.write(stats.resume, about, text, answers), answers=answers)
    except Refusal as refusal:
        if not (refusal.typed and about.whole):
            raise
        again = EditAgain(about.sheet_id, about.revision).button("Edit again", "primary")
        await answer.send(refusals.refused(str(refusal), text, [again]))


def _shown_text(answer: Answer) -> str | None:
    """Returns the text in the code block of the tapped message, if it has one."""
    return in_code_block("\n".join([answer.pressed.content, *messages.card_of(answer.pressed).lines]))


async def _asked_text(answer: Answer) -> str:
    """Returns the text that a question was about. Text that is too long for a card is attached to it."""
    if answer.pressed.attachments:
        data = await answer.pressed.attachments[0].read()
        return data.decode()
    text = _shown_text(answer)
    if text is None:
        raise Refusal("That question has been answered. /sheet show has the sheet as it is now.")
    return text
