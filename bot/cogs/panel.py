"""The /play command, the Act button, and the panel's controls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.errors import Refusal
from bot.play.panel import taps
from bot.records.panel import FIGHT, MAIN, PanelState
from bot.ui.fights import Act
from bot.ui.panel import cards, controls
from bot.ui.panel.paging import page_asked_for, without_page_turn


class Panels(commands.Cog):
    @app_commands.command(description="Open your private panel, and play by tapping")
    @app_commands.describe(character="Left out: yours, or for a GM the NPC whose turn is next")
    @app_commands.autocomplete(character=autocomplete.character())
    async def play(self, interaction: Interaction, character: str | None = None) -> None:
        async with Answer(interaction) as answer:
            panel = await answer.read(taps.open_panel, character)
            await answer.send(cards.panel_card(panel, replaces=False))

    @handles(Act)
    async def act(self, answer: Answer, tap: Act) -> None:
        panel = await answer.read(taps.act, tap.campaign_id)
        await answer.take_token_for_pressed()  # a tracker or a turn's card is edited when this turn ends
        await answer.send(cards.panel_card(panel, replaces=False))

    @handles(controls.MakeMove)
    async def make_move(self, answer: Answer, tap: controls.MakeMove) -> None:
        state = taps.with_ticket(tap.state, answer.pressed.id)
        async with _redrawn_if_refused(answer, state):
            if state.screen == FIGHT:
                answer.require_bot_may_edit()  # for the tracker
            tapped = await answer.write(taps.make_move, state)
            await answer.send(*cards.tapped(tapped))

    @handles(controls.Show)
    async def show(self, answer: Answer, tap: controls.Show) -> None:
        """Opens one of the panel's screens, or goes back to the main one if that is refused."""
        async with _redrawn_if_refused(answer, tap.state._replace(screen=MAIN)):
            panel = await answer.read(taps.show, tap.state)
            await answer.send(cards.panel_card(panel))

    @handles(controls.Refresh)
    async def refresh(self, answer: Answer, tap: controls.Refresh) -> None:
        panel = await answer.read(taps.show, tap.state, follow=True)
        await answer.send(cards.panel_card(panel))

    @handles(controls.TurnTo)
    async def turn_to(self, answer: Answer, tap: controls.TurnTo) -> None:
        """Shows the page of moves that was chosen."""
        start = page_asked_for(answer.chosen)
        if start is not None:
            await _show_more(answer, tap.state, cards.Turned(cards.PAGES, start))
            return
        panel = await answer.read(taps.show, tap.state._replace(key=answer.chosen))
        await answer.send(cards.panel_card(panel))

    @handles(controls.Choose)
    async def choose(self, answer: Answer, tap: controls.Choose) -> None:
        """Takes a choice from one of the screen's menus."""
        async with _redrawn_if_refused(answer, tap.state):
            selection, start = without_page_turn(messages.selection(answer.interaction))
            turned = cards.Turned()
            if start is not None:
                turned = cards.Turned(tap.letter, start)
            if not (selection.picked or selection.takes_several):
                await _show_more(answer, tap.state, turned)
                return
            panel = await answer.write(taps.choose, tap.state, tap.letter, selection)
            await answer.send(cards.panel_card(panel, turned=turned))

    @handles(controls.Switch)
    async def switch(self, answer: Answer, tap: controls.Switch) -> None:
        """Has the panel play the character that was chosen."""
        async with _redrawn_if_refused(answer, tap.state):
            start = page_asked_for(answer.chosen)
            if start is not None:
                await _show_more(answer, tap.state, cards.Turned(cards.CHARACTERS, start))
                return
            panel = await answer.write(taps.switch, tap.campaign_id, int(answer.chosen))
            await answer.send(cards.panel_card(panel))

    @handles(controls.Settle)
    async def settle(self, answer: Answer, tap: controls.Settle) -> None:
        """Answers a request or a roll that waits for the caller."""
        async with _redrawn_if_refused(answer, tap.state):
            tapped = await answer.write(taps.reply, tap.state, tap.entry_id, tap.how)
            await answer.send(*cards.tapped(tapped, tap.how))

    @handles(controls.EndTurn)
    async def end_turn(self, answer: Answer, tap: controls.EndTurn) -> None:
        async with _redrawn_if_refused(answer, tap.state, follow=True):
            tapped = await answer.write(taps.end_turn, tap.state, tap.step, tap.turn_of)
            await answer.send(*cards.tapped(tapped))

    @handles(controls.GoBack)
    async def go_back(self, answer: Answer, tap: controls.GoBack) -> None:
        async with _redrawn_if_refused(answer, tap.state, follow=True):
            tapped = await answer.write(taps.go_back, tap.state, tap.step)
            await answer.send(*cards.tapped(tapped))

    @handles(controls.PassTime)
    async def pass_time(self, answer: Answer, tap: controls.PassTime) -> None:
        async with _redrawn_if_refused(answer, tap.state):
            tapped = await answer.write(taps.pass_time, tap.state, tap.turn)
            await answer.send(*cards.tapped(tapped))


@asynccontextmanager
async def _redrawn_if_refused(
    answer: Answer, state: PanelState, *, follow: bool = False
) -> AsyncIterator[None]:
    """Draws the panel again before a refusal is shown.

    A refusal often means that the panel is out of date, and the next tap should then work.
    """
    try:
        yield
    except Refusal:
        with suppress(Refusal):
            panel = await answer.read(taps.show, state, follow=follow)
            await answer.send(cards.panel_card(panel))
        raise


async def _show_more(answer: Answer, state: PanelState, turned: cards.Turned) -> None:
    """Draws the panel again, with a select at the page that was chosen."""
    panel = await answer.read(taps.show, state)
    await answer.send(cards.panel_card(panel, turned=turned))
