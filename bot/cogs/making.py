"""Handles the walk that makes a character."""

from discord.ext import commands

from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.private_screens import can_replace, in_place, take_form, typed_before
from bot.cogs.stats import send_saved
from bot.play.making import walks
from bot.records.walks import Walk
from bot.ui import receipts, rolls
from bot.ui.making import controls, forms
from bot.ui.making import walks as cards
from bot.ui.panel.cards import panel_card


class Making(commands.Cog):
    @handles(controls.MakeCharacter)
    async def begin(self, answer: Answer, tap: controls.MakeCharacter) -> None:
        await _draw(answer, await answer.write(walks.begin, npc=tap.npc))

    @handles(controls.ChooseGame)
    async def choose_game(self, answer: Answer, tap: controls.ChooseGame) -> None:
        await _draw(answer, await answer.write(walks.choose_game, tap.walk_id, tap.system))

    @handles(controls.ShowWalk)
    async def show(self, answer: Answer, tap: controls.ShowWalk) -> None:
        await _draw(answer, await answer.read(walks.find, tap.walk_id))

    @handles(controls.StartOver)
    async def start_over(self, answer: Answer, tap: controls.StartOver) -> None:
        if tap.sure:
            await _draw(answer, await answer.write(walks.start_over, tap.walk_id))
        else:
            walk = await answer.read(walks.find, tap.walk_id)
            await answer.send(in_place(answer, cards.start_over_card(walk)))

    @handles(controls.OpenScores)
    async def open_scores(self, answer: Answer, tap: controls.OpenScores) -> None:
        walk, fields = await answer.read(walks.score_fields, tap.walk_id, tap.way)
        submit = controls.SubmitScores(tap.walk_id, tap.way)
        await answer.show(
            forms.form(cards.scores_title(walk, tap.way), fields, submit, tap, typed_before(answer))
        )

    @handles(controls.SubmitScores)
    async def submit_scores(self, answer: Answer, tap: controls.SubmitScores) -> None:
        filled = take_form(answer, controls.OpenScores(tap.walk_id, tap.way))
        walk, logged = await answer.write(walks.set_scores, tap.walk_id, tap.way, filled)
        if logged is None:
            await _draw(answer, walk)
            return
        await _leave_behind(answer, "Rolled. Go on below.")
        await answer.send(*rolls.new_roll_cards(logged), cards.walk_card(walk))

    @handles(controls.OpenDice)
    async def open_dice(self, answer: Answer, tap: controls.OpenDice) -> None:
        title, fields = await answer.read(walks.dice_fields, tap.walk_id)
        await answer.show(
            forms.form(title, fields, controls.SubmitDice(tap.walk_id), tap, typed_before(answer))
        )

    @handles(controls.SubmitDice)
    async def submit_dice(self, answer: Answer, tap: controls.SubmitDice) -> None:
        filled = take_form(answer, controls.OpenDice(tap.walk_id))
        await _draw(answer, await answer.write(walks.set_dice, tap.walk_id, filled))

    @handles(controls.SaveWalk)
    async def save(self, answer: Answer, tap: controls.SaveWalk) -> None:
        """Announces the new character, and puts its panel below that, within a thumb's reach."""
        logged, panel = await answer.write(walks.save, tap.walk_id, hidden=tap.hidden)
        await _leave_behind(answer, "Saved. Its panel is below, and /play opens it at any time.")
        await send_saved(answer, logged, receipts.done(logged))
        await answer.send(panel_card(panel, replaces=False))


async def _draw(answer: Answer, walk: Walk) -> None:
    await answer.send(in_place(answer, cards.walk_card(walk)))


async def _leave_behind(answer: Answer, text: str) -> None:
    """Takes the buttons off the walk's card, since what comes next is sent below."""
    if can_replace(answer):
        await answer.send(in_place(answer, cards.moved_down(text)))
