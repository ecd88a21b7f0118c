"""The buttons that answer a roll: Defend, "Roll with…", a Sacrifice's choice, Luck and Roll unskilled."""

from discord.ext import commands

from bot.cogs.runtime import messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.errors import Refusal
from bot.play import unskilled
from bot.play.actions import defend
from bot.play.games.effort import choices, picks
from bot.records.log import LogEntry
from bot.ui import receipts, rolls
from bot.ui.panel.picks import ChoosePick, picking_card
from bot.ui.unskilled import RollUnskilled


class Choices(commands.Cog):
    @handles(rolls.Defend)
    async def defend(self, answer: Answer, tap: rolls.Defend) -> None:
        """Rolls the defense, or first asks what to roll it with."""
        result = await answer.write(picks.defend_or_ask, tap.entry_id)
        if isinstance(result, LogEntry):
            await _redraw(answer, result)
        else:
            await answer.send(picking_card(result))

    @handles(rolls.DefendTheRest)
    async def defend_the_rest(self, answer: Answer, tap: rolls.DefendTheRest) -> None:
        logged = await answer.write(defend.roll_for_the_rest, tap.entry_id)
        await _redraw(answer, logged)

    @handles(RollUnskilled)
    async def roll_unskilled(self, answer: Answer, tap: RollUnskilled) -> None:
        """Makes the roll that a refusal offered, and takes the offer away."""
        shown = answer.shown_text
        if shown is None:  # the first tap has replaced it
            raise Refusal("That was a second tap, so only the first counted.")
        logged = await answer.write(unskilled.roll, tap.campaign_id, tap.repeat_in(shown), answer.pressed.id)
        await answer.send(receipts.instead("Rolled unskilled."), *rolls.new_roll_cards(logged))

    @handles(rolls.RollWith)
    async def roll_with(self, answer: Answer, tap: rolls.RollWith) -> None:
        """Opens the menus of what to roll with."""
        picking = await answer.read(picks.picking, tap.entry_id)
        await answer.send(picking_card(picking))

    @handles(ChoosePick)
    async def picked(self, answer: Answer, tap: ChoosePick) -> None:
        """Takes a choice from one of those menus, or a tap on the button that rolls."""
        if tap.menu:
            await _change_pick(answer, tap)
        else:
            await _roll_as_picked(answer, tap)

    @handles(rolls.Fail, rolls.SucceedAtACost)
    async def decide(self, answer: Answer, tap: rolls.Fail | rolls.SucceedAtACost) -> None:
        """Settles a Sacrifice."""
        logged = await answer.write(choices.choose, tap.entry_id, tap.choice)
        await _redraw(answer, logged)

    @handles(rolls.FailHere, rolls.SucceedAtACostHere)
    async def decide_here(self, answer: Answer, tap: rolls.FailHere | rolls.SucceedAtACostHere) -> None:
        """Settles a Sacrifice that was rolled outside a server, where its card is the only record."""
        if tap.roller_id != answer.caller.user_id:
            raise Refusal("That Sacrifice is for whoever rolled it to decide.")
        card = messages.card_of(answer.pressed)
        await answer.send(rolls.decided_here(card, tap.choice))

    @handles(rolls.SpendLuck)
    async def spend_luck(self, answer: Answer, tap: rolls.SpendLuck) -> None:
        logged = await answer.write(choices.spend_luck, tap.entry_id)
        await _redraw(answer, logged)


async def _change_pick(answer: Answer, tap: ChoosePick) -> None:
    places = tap.places
    places[tap.menu - 1] = int(answer.chosen)
    picking = await answer.read(picks.picking, tap.entry_id, places, (tap.sheet_id, tap.revision))
    await answer.send(picking_card(picking, replaces=True))


async def _roll_as_picked(answer: Answer, tap: ChoosePick) -> None:
    """Rolls, puts the verdict in place of the menus, and posts the roll's card."""
    logged = await answer.write(picks.roll, tap.entry_id, tap.places, (tap.sheet_id, tap.revision))
    text = "Rolled."
    if logged.roll:
        text = f"Rolled: {rolls.verdict(logged.roll)}."
    cards = [receipts.instead(text)]
    if not logged.is_action:  # an attack's own card is redrawn
        cards.append(rolls.public_card(logged))
    await answer.send(*cards)


async def _redraw(answer: Answer, logged: LogEntry) -> None:
    """Draws the tapped card again, with its roll as it now stands."""
    await answer.send(rolls.decided(logged, in_private=answer.pressed.flags.ephemeral))
