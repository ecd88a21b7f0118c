"""/fight, and the tracker's buttons."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import autocomplete
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.play.fights import lineup, next_turn, tracker
from bot.play.fights import suggestions as fight_suggestions
from bot.ui import actions
from bot.ui import fights as cards

_WHO = "names split by commas, or Bandit for every Bandit"
_ANYONE = autocomplete.who(None)


class Fights(commands.GroupCog, name="fight", description="Fights: initiative, and whose turn it is"):
    @app_commands.command(description="GM: start a fight with the party, and roll initiative")
    @app_commands.describe(who=f"The opponents: {_WHO}")
    @app_commands.autocomplete(who=_ANYONE)
    async def start(self, interaction: Interaction, who: str) -> None:
        async with Answer(interaction) as answer:
            answer.require_may_edit()
            await answer.send(*cards.started(await answer.write(lineup.start, who)))

    @app_commands.command(description="GM: bring more into the fight, and roll their initiative")
    @app_commands.describe(who=f"Who joins: {_WHO}")
    @app_commands.autocomplete(who=_ANYONE)
    async def add(self, interaction: Interaction, who: str) -> None:
        async with Answer(interaction) as answer:
            await answer.send(*cards.changed(await answer.write(lineup.add, who)))

    @app_commands.command(description="GM: take some out of the fight")
    @app_commands.describe(who=f"Who leaves: {_WHO}")
    @app_commands.autocomplete(who=autocomplete.from_table(fight_suggestions.several_fighters))
    async def remove(self, interaction: Interaction, who: str) -> None:
        async with Answer(interaction) as answer:
            await answer.send(*cards.changed(await answer.write(lineup.remove, who)))

    @app_commands.command(description="GM: set a character's initiative by hand")
    @app_commands.describe(
        character="Who is moved", initiative="Highest goes first. In Effort the opponents are at 1"
    )
    @app_commands.autocomplete(character=autocomplete.from_table(fight_suggestions.fighter))
    async def order(self, interaction: Interaction, character: str, initiative: int) -> None:
        async with Answer(interaction) as answer:
            await answer.send(
                *cards.changed(await answer.write(lineup.set_initiative, character, initiative))
            )

    @app_commands.command(description="GM: roll initiative again, for the next round")
    async def reroll(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            await answer.send(*cards.changed(await answer.write(lineup.reroll)))

    @app_commands.command(name="next", description="End this turn. For its player or a GM")
    async def next_(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            await answer.send(*cards.moved_on(await answer.write(next_turn.next_turn), tapped=False))

    @handles(cards.Next)
    async def next_tapped(self, answer: Answer, tap: cards.Next) -> None:
        shown = await answer.write(next_turn.next_tapped, tap.campaign_id, tap.step, tap.turn_of)
        await answer.send(*cards.moved_on(shown, tapped=True))

    @handles(cards.Back)
    async def back(self, answer: Answer, tap: cards.Back) -> None:
        now, undone = await answer.write(next_turn.back, tap.campaign_id, tap.step)
        ticks = actions.undone(undone) if undone.original.kind == "turn" else []
        await answer.send(replace(cards.tracker_card(now), replaces=True), *ticks)

    @app_commands.command(description="Post the tracker again. A GM also gets the NPCs' numbers, in private")
    async def show(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            answer.require_may_edit()
            await answer.send(*cards.posted_again(await answer.read(tracker.show)))

    @app_commands.command(description="GM: end the fight. Wounds, bleeds and statuses stay")
    async def end(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            await answer.send(*cards.ended(await answer.write(lineup.end)))

    @handles(cards.ClearTheFallen)
    async def clear_the_fallen(self, answer: Answer, tap: cards.ClearTheFallen) -> None:
        await answer.send(*actions.done(await answer.write(lineup.clear_the_fallen, tap.entry_id)))
