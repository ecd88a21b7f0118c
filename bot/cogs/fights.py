"""The /fight commands, and the tracker's buttons."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.play.fights import ending, lineup, next_turn, suggestions, tracker
from bot.rules.order import MAX_INITIATIVE
from bot.ui import fights as cards
from bot.ui import receipts

_HOW_TO_NAME_SEVERAL = "names split by commas, or Bandit for every Bandit"
_HOW_TO_BRING_SEVERAL = "names split by commas, Bandit for every Bandit, or 3 Wolf for new copies"


class Fights(commands.GroupCog, name="fight", description="Fights: initiative, and whose turn it is"):
    @app_commands.command(description="GM: start a fight with the party, and roll initiative")
    @app_commands.describe(who=f"The opponents: {_HOW_TO_BRING_SEVERAL}")
    @app_commands.autocomplete(who=autocomplete.opponents())
    async def start(self, interaction: Interaction, who: str) -> None:
        async with Answer(interaction) as answer:
            answer.require_bot_may_edit()
            shown = await answer.write(lineup.start, who)
            await answer.send(*cards.started(shown))

    @app_commands.command(description="GM: bring more into the fight, and roll their initiative")
    @app_commands.describe(who=f"Who joins: {_HOW_TO_BRING_SEVERAL}")
    @app_commands.autocomplete(who=autocomplete.opponents())
    async def add(self, interaction: Interaction, who: str) -> None:
        async with Answer(interaction) as answer:
            shown = await answer.write(lineup.add, who)
            await answer.send(*cards.changed(shown))

    @app_commands.command(description="GM: take some out of the fight")
    @app_commands.describe(who=f"Who leaves: {_HOW_TO_NAME_SEVERAL}")
    @app_commands.autocomplete(who=autocomplete.from_table(suggestions.several_fighters))
    async def remove(self, interaction: Interaction, who: str) -> None:
        async with Answer(interaction) as answer:
            shown = await answer.write(lineup.remove, who)
            await answer.send(*cards.changed(shown))

    @app_commands.command(description="GM: set a character's initiative by hand")
    @app_commands.describe(
        character="Who is moved", initiative="Highest goes first. In Effort the opponents are at 1"
    )
    @app_commands.autocomplete(character=autocomplete.from_table(suggestions.fighter))
    async def order(
        self,
        interaction: Interaction,
        character: str,
        initiative: app_commands.Range[int, -MAX_INITIATIVE, MAX_INITIATIVE],
    ) -> None:
        async with Answer(interaction) as answer:
            shown = await answer.write(lineup.set_initiative, character, initiative)
            await answer.send(*cards.changed(shown))

    @app_commands.command(description="GM: roll initiative again, for the next round")
    async def reroll(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            shown = await answer.write(lineup.reroll)
            await answer.send(*cards.changed(shown))

    @app_commands.command(name="next", description="End this turn. For its player or a GM")
    async def next_(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            shown = await answer.write(next_turn.next_turn)
            await answer.send(*cards.moved_on(shown, tapped=False))

    @handles(cards.Next)
    async def next_tapped(self, answer: Answer, tap: cards.Next) -> None:
        shown = await answer.write(next_turn.next_tapped, tap.campaign_id, tap.step, tap.turn_of)
        await answer.send(*cards.moved_on(shown, tapped=True))

    @handles(cards.Back)
    async def back(self, answer: Answer, tap: cards.Back) -> None:
        shown = await answer.write(next_turn.back, tap.campaign_id, tap.step)
        await answer.send(*cards.went_back(shown, tapped=True))

    @app_commands.command(description="Post the tracker again. A GM also gets the NPCs' numbers, in private")
    async def show(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            answer.require_bot_may_edit()
            shown = await answer.read(tracker.show)
            await answer.send(*cards.posted_again(shown))

    @app_commands.command(description="GM: end the fight. Wounds, bleeds and statuses stay")
    async def end(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            ended = await answer.write(ending.end)
            await answer.send(*cards.ended(ended))

    @handles(cards.ClearTheFallen)
    async def delete_fallen_npcs(self, answer: Answer, tap: cards.ClearTheFallen) -> None:
        logged = await answer.write(ending.delete_fallen_npcs, tap.entry_id)
        await answer.send(*receipts.done(logged))

    @handles(cards.ClearTheCopies)
    async def delete_copies(self, answer: Answer, tap: cards.ClearTheCopies) -> None:
        logged = await answer.write(ending.delete_copies, tap.entry_id)
        await answer.send(*receipts.done(logged))
