"""/play, Act, and the panel's controls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.errors import Refusal
from bot.play.panel import taps
from bot.records.panel import MAIN, PanelState
from bot.ui.fights import Act
from bot.ui.panel import cards, controls


class Panels(commands.Cog):
    @app_commands.command(description="Open your private panel, and play by tapping")
    @app_commands.describe(character="Left out: yours, or for a GM the NPC whose turn is next")
    @app_commands.autocomplete(character=autocomplete.character())
    async def play(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            await answer.send(cards.panel_card(await answer.read(taps.open_panel, character), replaces=False))

    @handles(Act)
    async def act(self, answer: Answer, tap: Act) -> None:
        await answer.send(cards.panel_card(await answer.read(taps.act, tap.campaign_id), replaces=False))

    @handles(controls.MakeMove)
    async def make_move(self, answer: Answer, tap: controls.MakeMove) -> None:
        async with _redrawn_if_refused(answer, tap.state):
            await answer.send(*cards.tapped(await answer.write(taps.make_move, tap.state)))

    @handles(controls.Show)
    async def show(self, answer: Answer, tap: controls.Show) -> None:
        async with _redrawn_if_refused(answer, tap.state._replace(screen=MAIN)):
            await answer.send(cards.panel_card(await answer.read(taps.show, tap.state)))

    @handles(controls.Refresh)
    async def refresh(self, answer: Answer, tap: controls.Refresh) -> None:
        await answer.send(cards.panel_card(await answer.read(taps.show, tap.state, follow=True)))

    @handles(controls.TurnTo)
    async def turn_to(self, answer: Answer, tap: controls.TurnTo) -> None:
        if not await _turned(answer, tap.state, cards.PAGES):
            state = tap.state._replace(key=answer.chosen)
            await answer.send(cards.panel_card(await answer.read(taps.show, state)))

    @handles(controls.Choose)
    async def choose(self, answer: Answer, tap: controls.Choose) -> None:
        async with _redrawn_if_refused(answer, tap.state):
            if not await _turned(answer, tap.state, tap.letter):
                panel = await answer.write(taps.choose, tap.state, tap.letter, answer.chosen)
                await answer.send(cards.panel_card(panel))

    @handles(controls.Switch)
    async def switch(self, answer: Answer, tap: controls.Switch) -> None:
        async with _redrawn_if_refused(answer, tap.state):
            if not await _turned(answer, tap.state, cards.CHARACTERS):
                panel = await answer.write(taps.switch, tap.campaign_id, int(answer.chosen))
                await answer.send(cards.panel_card(panel))

    @handles(controls.Settle)
    async def settle(self, answer: Answer, tap: controls.Settle) -> None:
        async with _redrawn_if_refused(answer, tap.state):
            done = await answer.write(taps.reply, tap.state, tap.entry_id, tap.how)
            await answer.send(*cards.tapped(done, tap.how))

    @handles(controls.EndTurn)
    async def end_turn(self, answer: Answer, tap: controls.EndTurn) -> None:
        async with _redrawn_if_refused(answer, tap.state, follow=True):
            await answer.send(
                *cards.tapped(await answer.write(taps.end_turn, tap.state, tap.step, tap.turn_of))
            )

    @handles(controls.PassTime)
    async def pass_time(self, answer: Answer, tap: controls.PassTime) -> None:
        async with _redrawn_if_refused(answer, tap.state):
            await answer.send(*cards.tapped(await answer.write(taps.pass_time, tap.state, tap.turn)))


@asynccontextmanager
async def _redrawn_if_refused(
    answer: Answer, state: PanelState, *, follow: bool = False
) -> AsyncIterator[None]:
    """A refusal often means that the panel is out of date, and the next tap should then work."""
    try:
        yield
    except Refusal:
        with suppress(Refusal):
            await answer.send(cards.panel_card(await answer.read(taps.show, state, follow=follow)))
        raise


async def _turned(answer: Answer, state: PanelState, select: str) -> bool:
    """Shows the select's next page, if that is what was chosen."""
    if turning := answer.chosen.startswith(controls.MORE):
        turned = cards.Turned(select, int(answer.chosen.removeprefix(controls.MORE)))
        await answer.send(cards.panel_card(await answer.read(taps.show, state), turned=turned))
    return turning
