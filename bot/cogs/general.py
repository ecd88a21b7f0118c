"""The commands that stand alone: /roll, /undo, /log, /luck, /help and /forget."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.declarations import works_anywhere
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.rolling import answer_with_roll
from bot.cogs.runtime.services import Interaction
from bot.play import campaigns, forget, history, suggestions
from bot.play.core.rolls import TypedRoll
from bot.play.live import entry_cards
from bot.play.undo.entries import WouldDelete, undo, undo_tapped
from bot.records.dice import DiceOptions
from bot.records.rolls import Visibility
from bot.records.views import Suggestion
from bot.ui import campaigns as campaign_cards
from bot.ui import help as help_cards
from bot.ui import log, luck, receipts
from bot.ui.controls import Undo
from bot.ui.log import TurnPage


def _suggest_topics(typed: str) -> list[Suggestion]:
    return suggestions.matching(typed, dict.fromkeys(help_cards.suggested_topics(typed), ""))


class General(commands.Cog):
    @app_commands.command(description="Roll any dice, with your stats if you like")
    @app_commands.describe(dice="Such as 2d6+3, d20+Strength adv, 4d6kh3 or 3#d20; 2d6 fire", **options.ROLL)
    @app_commands.autocomplete(character=autocomplete.character())
    @works_anywhere
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        note: str | None = None,
        visibility: Visibility = "public",
        character: str | None = None,
    ) -> None:
        typed = TypedRoll(DiceOptions(dice=dice), character=character, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(description="GM: put back what an entry of the log changed")
    @app_commands.describe(entry="Its number, from the card or /log. Left out: the latest that can be undone")
    async def undo(
        self, interaction: Interaction, entry: app_commands.Range[int, 1, None] | None = None
    ) -> None:
        async with Answer(interaction) as answer:
            try:
                undone = await answer.write(undo, entry)
            except WouldDelete as question:
                await _ask_to_confirm(answer, question)
                return
            await answer.send(*receipts.undone(undone))

    @handles(Undo)
    async def undo_tapped(self, answer: Answer, tap: Undo) -> None:
        """Undoes a card's entry, and has that card show it."""
        try:
            undone = await answer.write(undo_tapped, tap.entry_id)
        except WouldDelete as question:
            await _ask_to_confirm(answer, question)
            return
        is_private = answer.pressed.flags.ephemeral
        live = await answer.read(entry_cards.with_undo, tap.entry_id, is_private)
        await answer.follow_pressed(live)
        await answer.send(*receipts.undone(undone))

    @handles(receipts.ConfirmUndo)
    async def confirm_undo(self, answer: Answer, tap: receipts.ConfirmUndo) -> None:
        """Goes ahead with an undo that deletes someone else's sheet."""
        undone = await answer.write(undo_tapped, tap.entry_id, confirmed=True)
        await answer.send(receipts.instead("Undone."))
        await answer.send(*receipts.undone(undone))

    @app_commands.command(description="Page through what has happened in this campaign")
    @app_commands.describe(character="Only what involves this character")
    @app_commands.autocomplete(character=autocomplete.character(whose="present"))
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            page = await answer.read(history.first_page, character)
            await answer.send(log.page_card(page))

    @handles(TurnPage)
    async def turn_page(self, answer: Answer, tap: TurnPage) -> None:
        page = await answer.read(history.turn_page, tap.campaign_id, tap.sheet_id, tap.top, tap.page)
        await answer.send(log.page_card(page, replaces=True))

    @app_commands.command(description="Are the dice fair? Faces and successes against what was expected")
    @app_commands.describe(character="Left out: the whole table")
    @app_commands.autocomplete(character=autocomplete.character(whose="seen"))
    async def luck(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            await answer.defer()
            report = await answer.read(history.luck, character)
            card = await luck.luck_card(report)
            await answer.send(card)

    @app_commands.command(
        name="help", description="How to start, how each game works, and this campaign's rulings"
    )
    @app_commands.describe(topic="A game, a house rule, or such as combat, odds or damage. Left out: browse")
    @app_commands.autocomplete(topic=autocomplete.from_list(_suggest_topics))
    @works_anywhere
    async def help_(self, interaction: Interaction, topic: str | None = None) -> None:
        async with Answer(interaction) as answer:
            campaign, rules = await answer.read(campaigns.house_rules)
            await answer.send(help_cards.help_card(topic, campaign, rules, interaction.client.host))

    @handles(help_cards.OpenTopic)
    async def open_topic(self, answer: Answer, tap: help_cards.OpenTopic) -> None:
        campaign, rules = await answer.read(campaigns.house_rules)
        topic = tap.topic or answer.chosen  # a button names its topic, and a select sends the one chosen
        card = help_cards.help_card(topic, campaign, rules, answer.interaction.client.host)
        await answer.send(replace(card, replaces=True))

    @app_commands.command(description="Erase your sheets and your name from this server's data. Asks first")
    async def forget(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            names = await answer.read(forget.own_names)
            await answer.send(campaign_cards.forget_card(interaction.user.id, names))

    @handles(campaign_cards.Forget)
    async def confirm_forget(self, answer: Answer, tap: campaign_cards.Forget) -> None:
        await answer.write(forget.forget, tap.user_id)
        await answer.send(receipts.instead("Your data in this server has been erased."))


async def _ask_to_confirm(answer: Answer, question: WouldDelete) -> None:
    await answer.send(receipts.undo_question(question.entry_id, str(question)))
