"""The /counter and /status commands."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.services import Interaction
from bot.play import conditions, counters
from bot.play.fights import suggestions
from bot.rules.condition import MAX_STATUS_MODIFIER
from bot.rules.pools import MAX_AMOUNT
from bot.ui import receipts


class Conditions(commands.Cog):
    @app_commands.command(description="Count something that has no maximum, such as XP, Void or coins")
    @app_commands.describe(
        name="What is counted, such as XP",
        amount="How many to add. A negative number takes away",
        who="Names split by commas, or party. Left out: your character",
        shared="GM: the campaign's own counter, such as a ritual's progress. The board shows it",
    )
    @app_commands.autocomplete(name=autocomplete.from_table(suggestions.counters), who=autocomplete.who(None))
    async def counter(
        self,
        interaction: Interaction,
        name: str,
        amount: app_commands.Range[int, -MAX_AMOUNT, MAX_AMOUNT],
        who: str | None = None,
        shared: bool = False,
    ) -> None:
        async with Answer(interaction) as answer:
            add = counters.add_to_shared_counter if shared else counters.add_to_counter
            logged = await answer.write(add, name, amount, who)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Put a status on a character, such as Prone, or take one off")
    @app_commands.describe(
        name="Any label. In Flux some have rules of their own, such as Stunned",
        character=options.CHARACTER,
        rounds="How many rounds it lasts. Left out: until removed, or in a Flux fight as its rule says",
        modifier="What it adds to each roll: successes in Flux, to the sum in Degree, to each die in Effort",
        remove="Set to True to take it off",
        who=options.SEVERAL,
    )
    @app_commands.autocomplete(
        name=autocomplete.from_table(suggestions.statuses, given="character"),
        character=autocomplete.character(),
        who=autocomplete.who(None),
    )
    async def status(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        rounds: options.Rounds | None = None,
        modifier: app_commands.Range[int, -MAX_STATUS_MODIFIER, MAX_STATUS_MODIFIER] = 0,
        remove: bool = False,
        who: str | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(
                conditions.set_status, name, character, who, rounds=rounds, modifier=modifier, remove=remove
            )
            await answer.send(*receipts.done(logged))
