"""Handles Start a campaign: its button, and its form."""

from discord.ext import commands

from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.play import campaigns
from bot.rules.sheets import BLANK, System
from bot.ui import founding
from bot.ui.founding import FoundCampaign, StartCampaign
from bot.ui.text import in_code_block


class Founding(commands.Cog):
    """Starts a campaign by a form, as /campaign create does by its options."""

    @handles(StartCampaign)
    async def start(self, answer: Answer, tap: StartCampaign) -> None:
        """Opens the form, unless the channel has a campaign that the caller has not yet agreed to leave."""
        current = await answer.read(campaigns.left_by_starting)
        if current and current.id != tap.leaving_id:
            await answer.send(founding.in_use_card(current, tap))
            return
        refused_name = in_code_block(answer.pressed.content)
        await answer.show(founding.form(tap, refused_name or ""))

    @handles(FoundCampaign)
    async def found(self, answer: Answer, tap: FoundCampaign) -> None:
        name = answer.filled[founding.NAME_BOX]
        chosen = answer.filled[founding.GAME_MENU]
        game = _game_of(chosen)
        answer.keep_form(name, StartCampaign(tap.leaving_id, chosen))
        logged = await answer.write(campaigns.start, name, game, tap.leaving_id)
        await answer.send(founding.founded_card(logged, game))


def _game_of(chosen: str) -> System | None:
    """Returns the game that was chosen in the form, or None for several."""
    for system in BLANK:
        if system == chosen:
            return system
    return None
