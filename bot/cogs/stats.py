"""Takes typed and pasted stats, and handles the forms, previews and offers that carry on from them."""

from dataclasses import replace

from discord.ext import commands

from bot.cogs.runtime import messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.errors import Refusal
from bot.play import in_play, sheets
from bot.play.pasting import offers, pastes
from bot.records.log import LogEntry
from bot.records.new_sheets import NewSheet
from bot.records.pastes import PastePreview, SheetEdit
from bot.ui import guesses, receipts, refusals
from bot.ui import pastes as previews
from bot.ui import stats as cards
from bot.ui.card import Card
from bot.ui.in_play import PutInPlay, with_who_plays
from bot.ui.panel.paging import page_asked_for
from bot.ui.sheets import STATS_BOX, EditAgain, OpenForm, SubmitForm, TakeOffer, form


async def send_outcome(answer: Answer, outcome: pastes.Outcome, *, replaces: bool = False) -> None:
    """Sends the preview of some stats, or else says that they were saved. Either may replace a card."""
    if isinstance(outcome, PastePreview):
        await answer.send(previews.preview_card(outcome, guesses.FIRST_PAGES, replaces=replaces))
        return
    if replaces:
        await answer.send(receipts.instead(cards.SAVED))
    await answer.send(*cards.roll_cards(outcome))
    await send_saved(answer, outcome.logged, cards.saved_cards(outcome))


async def send_saved(answer: Answer, logged: LogEntry | None, announcement: list[Card]) -> None:
    """Sends the cards of a saved sheet. For a player's new character, they also say who is in play."""
    if logged and logged.kind in ("create", "copy") and logged.who and not logged.who.npc:
        who_plays = await answer.read(in_play.after_creating, logged.who.id)
        announcement = with_who_plays(announcement, who_plays)
    await answer.send(*announcement)


class Stats(commands.Cog):
    """Handles the buttons, selects and forms that follow from typed stats."""

    @handles(OpenForm)
    async def open_form(self, answer: Answer, tap: OpenForm) -> None:
        view = await answer.read(sheets.reopen_form, tap.sheet_id)
        await answer.show(form(view))

    @handles(EditAgain)
    async def edit_again(self, answer: Answer, tap: EditAgain) -> None:
        view = await answer.read(sheets.reopen_form, tap.sheet_id)
        await answer.show(form(view._replace(revision=tap.revision), text=answer.shown_text))

    @handles(SubmitForm)
    async def submit_form(self, answer: Answer, tap: SubmitForm) -> None:
        text = answer.filled[STATS_BOX]
        answer.keep_form(text, EditAgain(tap.sheet_id, tap.revision))
        target = SheetEdit(sheet_id=tap.sheet_id, revision=tap.revision, whole=True)
        await send_outcome(answer, await answer.write(pastes.edit, target, text))

    @handles(previews.PasteNew)
    async def open_new(self, answer: Answer, tap: previews.PasteNew) -> None:
        name, _, text = (answer.shown_text or "").partition("\n")
        await answer.show(previews.new_form(tap, name, text))

    @handles(previews.SubmitNew)
    async def submit_new(self, answer: Answer, tap: previews.SubmitNew) -> None:
        filled = answer.filled
        name = filled[previews.NAME_BOX]
        text = filled[STATS_BOX]
        answer.keep_form(f"{name}\n{text}", previews.PasteNew(tap.system, tap.npc))
        hidden = filled.get(previews.KNOWN_SELECT) == previews.HIDDEN
        new_sheet = NewSheet(name, tap.system, text, npc=tap.npc, hidden=hidden)
        outcome = await answer.write(pastes.create, new_sheet)
        await send_outcome(answer, outcome)
        if not isinstance(outcome, PastePreview):  # a newcomer has yet to learn how to roll
            await answer.send(Card(content=cards.SAVED, private=True))

    @handles(previews.OpenText)
    async def open_text(self, answer: Answer, tap: previews.OpenText) -> None:
        character, text = await answer.read(pastes.text_of, tap.draft_id)
        await answer.show(previews.text_form(tap.draft_id, character, answer.shown_text or text))

    @handles(previews.SubmitText)
    async def submit_text(self, answer: Answer, tap: previews.SubmitText) -> None:
        text = answer.filled[STATS_BOX]
        answer.keep_form(text, previews.OpenText(tap.draft_id))
        outcome = await answer.write(pastes.retype, tap.draft_id, text)
        await send_outcome(answer, outcome, replaces=answer.interaction.message is not None)

    @handles(previews.PickPiece)
    async def pick_piece(self, answer: Answer, tap: previews.PickPiece) -> None:
        start = page_asked_for(answer.chosen)
        place = None
        if start is None:
            place = int(answer.chosen)
        preview = await answer.read(pastes.show, tap.draft_id, place)
        await answer.send(previews.preview_card(preview, guesses.Pages(parts=start), replaces=True))

    @handles(previews.ChangePiece)
    async def change_piece(self, answer: Answer, tap: previews.ChangePiece) -> None:
        start = page_asked_for(answer.chosen)
        if start is None:
            preview = await answer.write(pastes.change, tap.draft_id, tap.place, answer.chosen)
        else:
            preview = await answer.read(pastes.show, tap.draft_id, tap.place)
        await answer.send(previews.preview_card(preview, guesses.Pages(choices=start), replaces=True))

    @handles(previews.AnswerPaste)
    async def answer_paste(self, answer: Answer, tap: previews.AnswerPaste) -> None:
        outcome = await answer.write(pastes.answer, tap.draft_id, tap.is_first_guess)
        await send_outcome(answer, outcome, replaces=True)

    @handles(previews.SavePaste)
    async def save_paste(self, answer: Answer, tap: previews.SavePaste) -> None:
        await send_outcome(answer, await answer.write(pastes.save, tap.draft_id), replaces=True)

    @handles(previews.CancelPaste)
    async def cancel_paste(self, answer: Answer, tap: previews.CancelPaste) -> None:
        text = await answer.write(pastes.cancel, tap.draft_id)
        await answer.send(replace(refusals.refused("Cancelled. Nothing was saved.", text), replaces=True))

    @handles(cards.AnswerForEdit)
    async def answer_for_edit(self, answer: Answer, tap: cards.AnswerForEdit) -> None:
        text = await _asked_text(answer)
        target = SheetEdit(sheet_id=tap.sheet_id, revision=tap.revision, whole=tap.whole)
        outcome = await answer.write(
            pastes.edit, target, text, cards.answer_on(answer.pressed.content, tap.answers)
        )
        await send_outcome(answer, outcome, replaces=True)

    @handles(cards.AnswerForNew)
    async def answer_for_new(self, answer: Answer, tap: cards.AnswerForNew) -> None:
        text = await _asked_text(answer)
        name = messages.card_of(answer.pressed).footer
        new_sheet = NewSheet(name, tap.system, text, tap.npc, tap.hidden, tap.count or None, tap.first)
        outcome = await answer.write(
            pastes.create, new_sheet, cards.answer_on(answer.pressed.content, tap.answers)
        )
        await send_outcome(answer, outcome, replaces=True)

    @handles(cards.Remake)
    async def remake(self, answer: Answer, tap: cards.Remake) -> None:
        logged = await answer.write(offers.remake, tap.sheet_id, tap.name_key, answer.chosen)
        await answer.send(*receipts.done(logged))

    @handles(PutInPlay)
    async def switch(self, answer: Answer, tap: PutInPlay) -> None:
        logged = await answer.write(in_play.switch, tap.campaign_id, tap.sheet_id)
        await answer.send(*receipts.done(logged))

    @handles(TakeOffer)
    async def take_offer(self, answer: Answer, tap: TakeOffer) -> None:
        logged = await answer.write(offers.take_offer, tap.first_id, tap.last_id)
        await answer.send(*receipts.done(logged))


async def _asked_text(answer: Answer) -> str:
    """Returns the text that a question's card holds. Text that is too long for a card is attached to it."""
    text = answer.shown_text
    if answer.pressed.attachments:
        data = await answer.pressed.attachments[0].read()
        text = data.decode()
    if text is None:
        raise Refusal("That question has been answered. /sheet show has the sheet as it is now.")
    answer.typed = text
    return text
