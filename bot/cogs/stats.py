"""Typed stats: saving them, and the form and buttons that carry on from them."""

from collections.abc import Awaitable, Sequence

from discord.ext import commands

from bot.cogs.runtime import messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.errors import Refusal
from bot.play import in_play, sheets, stats
from bot.records.log import LogEntry
from bot.records.typed import Edit, NewSheet, Question, Saved
from bot.ui import actions, refusals
from bot.ui import stats as cards
from bot.ui.card import Card
from bot.ui.in_play import PutInPlay, with_who_plays
from bot.ui.sheets import EditAgain, OpenForm, SubmitForm, TakeOffer, form
from bot.ui.text import in_code_block


async def save(answer: Answer, text: str, saving: Awaitable[Saved], answers: Sequence[bool] = ()) -> None:
    answer.typed = text
    try:
        saved = await saving
    except Question as question:
        await answer.send(cards.question_card(question, text, answers))
    else:
        if answers:
            await answer.send(cards.answered_card(messages.card_of(answer.pressed)))
        await send_saved(answer, saved.logged, cards.saved_cards(saved))


async def send_saved(answer: Answer, logged: LogEntry, saved: list[Card]) -> None:
    """A player's new character is announced with who is in play."""
    if logged.kind in ("create", "copy") and logged.who and not logged.who.npc:
        saved = with_who_plays(saved, await answer.read(in_play.beside, logged.who.id))
    await answer.send(*saved)


class Stats(commands.Cog):
    @handles(OpenForm)
    async def open_form(self, answer: Answer, tap: OpenForm) -> None:
        await answer.show(form(await answer.read(sheets.reopen_form, tap.sheet_id)))

    @handles(EditAgain)
    async def edit_again(self, answer: Answer, tap: EditAgain) -> None:
        character = await answer.read(sheets.reopen_form, tap.sheet_id)
        await answer.show(form(character._replace(revision=tap.revision), _shown_text(answer)))

    @handles(SubmitForm)
    async def submit_form(self, answer: Answer, tap: SubmitForm) -> None:
        text = messages.form_text(answer.interaction)
        await _resume(answer, Edit(tap.sheet_id, tap.revision, whole=True), text, ())

    @handles(cards.AnswerForEdit)
    async def answer_for_edit(self, answer: Answer, tap: cards.AnswerForEdit) -> None:
        about = Edit(tap.sheet_id, tap.revision, tap.whole)
        await _resume(answer, about, await _asked_text(answer), cards.unpacked(tap.answers))

    @handles(cards.AnswerForNew)
    async def answer_for_new(self, answer: Answer, tap: cards.AnswerForNew) -> None:
        text, answers = await _asked_text(answer), cards.unpacked(tap.answers)
        name = messages.card_of(answer.pressed).footer
        recipe = NewSheet(name, tap.system, text, tap.npc, tap.hidden, tap.count or None, tap.first)
        await save(answer, text, answer.write(stats.create, recipe, answers), answers)

    @handles(PutInPlay)
    async def switch(self, answer: Answer, tap: PutInPlay) -> None:
        await answer.send(*actions.done(await answer.write(in_play.switch, tap.campaign_id, tap.sheet_id)))

    @handles(TakeOffer)
    async def take_offer(self, answer: Answer, tap: TakeOffer) -> None:
        await answer.send(*actions.done(await answer.write(stats.take_offer, tap.first_id, tap.last_id)))


async def _resume(answer: Answer, about: Edit, text: str, answers: Sequence[bool]) -> None:
    try:
        await save(answer, text, answer.write(stats.resume, about, text, answers), answers)
    except Refusal as refusal:
        if not (refusal.typed and about.whole):
            raise
        again = EditAgain(about.sheet_id, about.revision).button("Edit again", "primary")
        await answer.send(refusals.refused(str(refusal), text, [again]))


def _shown_text(answer: Answer) -> str | None:
    return in_code_block("\n".join([answer.pressed.content, *messages.card_of(answer.pressed).lines]))


async def _asked_text(answer: Answer) -> str:
    """What the question was about. Text that is too long for a card is attached to it."""
    if attached := answer.pressed.attachments:
        return (await attached[0].read()).decode()
    if (text := _shown_text(answer)) is None:
        raise Refusal("That question has been answered. /sheet show has the sheet as it is now.")
    return text
