"""The buttons with which a player answers a roll: Defend, Roll with…, a Sacrifice's choice and Spend Luck."""

from discord.ext import commands

from bot.cogs.runtime import messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.errors import Refusal
from bot.play.games.effort import choices as effort_choices
from bot.play.games.effort import picks as effort_picks
from bot.records.log import LogEntry
from bot.ui import actions, rolls
from bot.ui.panel import picks


class Choices(commands.Cog):
    @handles(rolls.Defend)
    async def defend(self, answer: Answer, tap: rolls.Defend) -> None:
        result = await answer.write(effort_picks.defend_or_ask, tap.entry_id)
        await (
            _redraw(answer, result)
            if isinstance(result, LogEntry)
            else answer.send(picks.picking_card(result))
        )

    @handles(rolls.RollWith)
    async def roll_with(self, answer: Answer, tap: rolls.RollWith) -> None:
        await answer.send(picks.picking_card(await answer.read(effort_picks.picking, tap.entry_id)))

    @handles(picks.Picked)
    async def picked(self, answer: Answer, tap: picks.Picked) -> None:
        places, basis = tap.places, (tap.sheet_id, tap.revision)
        if tap.menu:
            places[tap.menu - 1] = int(answer.chosen)
            picking = await answer.read(effort_picks.picking, tap.entry_id, places, basis)
            await answer.send(picks.picking_card(picking, replaces=True))
            return
        logged = await answer.write(effort_picks.roll, tap.entry_id, places, basis)
        card = [] if logged.exchange else [rolls.public(logged)]  # an attack's own card is redrawn
        await answer.send(
            actions.instead(f"Rolled: {rolls.verdict(logged.roll)}." if logged.roll else "Rolled."), *card
        )

    @handles(rolls.Fail, rolls.SucceedAtACost)
    async def decide(self, answer: Answer, tap: rolls.Fail | rolls.SucceedAtACost) -> None:
        await _redraw(answer, await answer.write(effort_choices.choose, tap.entry_id, tap.choice))

    @handles(rolls.FailHere, rolls.SucceedAtACostHere)
    async def decide_here(self, answer: Answer, tap: rolls.FailHere | rolls.SucceedAtACostHere) -> None:
        if tap.roller_id != answer.caller.user_id:
            raise Refusal("That Sacrifice is for whoever rolled it to decide.")
        await answer.send(rolls.decided_here(messages.card_of(answer.pressed), tap.choice))

    @handles(rolls.SpendLuck)
    async def spend_luck(self, answer: Answer, tap: rolls.SpendLuck) -> None:
        await _redraw(answer, await answer.write(effort_choices.spend_luck, tap.entry_id))


async def _redraw(answer: Answer, logged: LogEntry) -> None:
    await answer.send(rolls.decided(logged, in_private=answer.pressed.flags.ephemeral))
