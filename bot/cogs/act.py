"""The /act command."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction
from bot.play.actions import command
from bot.play.actions.command import TypedAction
from bot.play.actions.game_part import Adjustments
from bot.records.options import Visibility
from bot.rules.condition import MAX_STATUS_MODIFIER
from bot.rules.effort import MAX_BOOST, MAX_TARGET
from bot.ui import rolls


class Acts(commands.Cog):
    @app_commands.command(
        description="Use an action or a weapon from your sheet: a spell, first aid, a reload"
    )
    @app_commands.describe(
        name="An action or a weapon on your sheet",
        targets="Names split by commas, or Wolf for every Wolf. Left out: yourself, unless it is an attack",
        modifier="For the circumstances: successes in Flux, to the sum in Degree, to each die in Effort",
        tn="Effort: the target number, in place of the action's own",
        boost="Effort: points of Body, each of which raises all three dice one size",
        **options.ROLL,
    )
    @app_commands.autocomplete(
        name=autocomplete.from_table(command.suggest_names, given="character"),
        targets=autocomplete.who(None, with_party=True),
        character=autocomplete.character(),
    )
    async def act(
        self,
        interaction: Interaction,
        name: str,
        targets: str | None = None,
        modifier: app_commands.Range[int, -MAX_STATUS_MODIFIER, MAX_STATUS_MODIFIER] = 0,
        tn: app_commands.Range[int, 1, MAX_TARGET] | None = None,
        boost: app_commands.Range[int, 0, MAX_BOOST] = 0,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
    ) -> None:
        typed = TypedAction(
            name=name,
            targets=targets,
            adjustments=Adjustments(modifier, tn, boost, note),
            character=character,
            visibility=visibility,
        )
        async with Answer(interaction) as answer:
            logged = await answer.write(command.act, typed)
            await answer.send(*rolls.new_roll_cards(logged))
