"""The /flux commands."""

from typing import Any, Literal

from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.cogs.runtime import autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.declarations import works_anywhere
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.rolling import answer_with_roll
from bot.cogs.runtime.services import Interaction
from bot.play import suggestions, turns
from bot.play.core.new_request import TypedRequest
from bot.play.core.rolls import TypedRoll
from bot.play.fights import suggestions as fight_suggestions
from bot.play.games.flux import injuries
from bot.play.games.flux import requests as flux_requests
from bot.play.games.flux import rolls as flux_rolls
from bot.play.games.flux import suggestions as flux_suggestions
from bot.play.games.flux.effects import set_effect
from bot.records.flux import FluxActionOptions, FluxOptions
from bot.records.rolls import Visibility
from bot.records.views import Suggestion
from bot.rules.flux import EFFECTS, Effect, Explode
from bot.ui import odds, receipts, requests, rolls

Need = app_commands.Range[int, 0, flux_rolls.MAX_NEED]
ExtraDice = app_commands.Range[int, -limits.DICE, limits.DICE]
Bonus = app_commands.Range[int, -flux_rolls.MAX_BONUS, flux_rolls.MAX_BONUS]


def _suggest_effects(typed: str) -> list[Suggestion]:
    return suggestions.complete_list(typed, [effect.title() for effect in EFFECTS])


_CHECK_DESCRIPTIONS: dict[str, Any] = {
    "need": "Successes needed. Left out: 1",
    "dice": "Dice to add to the pool of 3, such as 1 or -1",
    "bonus": "Successes to add after the roll, such as 1 or -1",
    "effects": "For this roll only, such as: Harmonized, Dampened",
    "explode": "Which faces add a die this once: 6s (resonant), 1s (discordant), both or none",
    "force": "GM: roll even though the character's chain is spent",
}
_CONTEST_DESCRIPTIONS: dict[str, Any] = {
    "power": "Your Power Level: a name on your sheet, a number, or a sum such as Combat + Strength",
    "target": "The character you are up against",
    "against": "Their Power Level: a number, or a name or sum from the target's sheet. Left out: Defense",
    "roll": "Roll even a sure win, to try for a critical",
    **_CHECK_DESCRIPTIONS,
}
_FREE_DESCRIPTION = "Set to True if it is not an action, such as a reaction"
_CHECK_COMPLETERS: dict[str, Any] = {
    "character": autocomplete.character("flux"),
    "effects": autocomplete.from_list(_suggest_effects),
}
_CONTEST_COMPLETERS: dict[str, Any] = {
    "power": autocomplete.stat("flux", flux_suggestions.powers),
    "target": autocomplete.character("flux", "present"),
    "against": autocomplete.from_table(flux_suggestions.defenses, given="target"),
    **_CHECK_COMPLETERS,
}


@works_anywhere
class Flux(commands.GroupCog, name="flux", description="Flux: pools of d6 and Power Level contests"):
    @app_commands.command(description="Roll 3d6: 5s and 6s succeed, 1s and 2s take a success away")
    @app_commands.describe(**_CHECK_DESCRIPTIONS, **options.ROLL, free=_FREE_DESCRIPTION)
    @app_commands.autocomplete(**_CHECK_COMPLETERS)
    async def check(
        self,
        interaction: Interaction,
        need: Need = 1,
        dice: ExtraDice = 0,
        bonus: Bonus = 0,
        character: str | None = None,
        effects: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        explode: Explode | None = None,
        force: bool = False,
        free: bool = False,
    ) -> None:
        given = FluxOptions(
            command="flux check",
            need=need,
            dice=dice,
            bonus=bonus,
            effects=effects,
            explode=explode,
            force=force,
            free=free,
        )
        typed = TypedRoll(given, character=character, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(description="Pit your Power Level against a character's, or against a number")
    @app_commands.describe(**_CONTEST_DESCRIPTIONS, **options.ROLL, free=_FREE_DESCRIPTION)
    @app_commands.autocomplete(**_CONTEST_COMPLETERS)
    async def contest(
        self,
        interaction: Interaction,
        power: str,
        target: str | None = None,
        against: str | None = None,
        character: str | None = None,
        dice: ExtraDice = 0,
        bonus: Bonus = 0,
        need: Need = 1,
        effects: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        explode: Explode | None = None,
        roll: bool = False,
        force: bool = False,
        free: bool = False,
    ) -> None:
        given = FluxOptions(
            command="flux contest",
            power=power,
            against=against,
            need=need,
            dice=dice,
            bonus=bonus,
            effects=effects,
            explode=explode,
            force=force,
            roll=roll,
            free=free,
        )
        typed = TypedRoll(given, character=character, target=target, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @app_commands.command(description="Attack with a weapon: the contest, the damage and the target's HP")
    @app_commands.describe(
        **_CHECK_DESCRIPTIONS,
        **options.ATTACK,
        against=_CONTEST_DESCRIPTIONS["against"],
        free=_FREE_DESCRIPTION,
    )
    @app_commands.autocomplete(
        **_CHECK_COMPLETERS,
        target=_CONTEST_COMPLETERS["target"],
        against=_CONTEST_COMPLETERS["against"],
        weapon=autocomplete.stat("flux", fight_suggestions.weapons),
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        against: str | None = None,
        dice: ExtraDice = 0,
        bonus: Bonus = 0,
        need: Need = 1,
        effects: str | None = None,
        character: str | None = None,
        note: str | None = None,
        visibility: Visibility = "public",
        explode: Explode | None = None,
        free: bool = False,
        force: bool = False,
    ) -> None:
        given = FluxActionOptions(
            weapon=weapon,
            against=against,
            need=need,
            dice=dice,
            bonus=bonus,
            effects=effects,
            explode=explode,
            force=force,
            free=free,
        )
        typed = TypedRoll(given, character=character, target=target, note=note, visibility=visibility)
        await answer_with_roll(interaction, typed)

    @handles(rolls.InjuryCheck)
    async def injury_check(self, answer: Answer, tap: rolls.InjuryCheck) -> None:
        """Rolls the injury check that an attack's card offers, and draws that card again."""
        logged = await answer.write(injuries.roll_injury_check, tap.entry_id)
        await answer.send(rolls.decided(logged, in_private=answer.pressed.flags.ephemeral))

    @app_commands.command(description="The exact chances of a check or contest, without rolling")
    @app_commands.describe(**_CONTEST_DESCRIPTIONS, **options.ODDS)
    @app_commands.autocomplete(**_CONTEST_COMPLETERS)
    async def odds(
        self,
        interaction: Interaction,
        power: str | None = None,
        target: str | None = None,
        against: str | None = None,
        need: Need = 1,
        dice: ExtraDice = 0,
        bonus: Bonus = 0,
        character: str | None = None,
        effects: str | None = None,
        note: str | None = None,
        visibility: Visibility = "secret",
        explode: Explode | None = None,
        roll: bool = False,
        force: bool = False,
    ) -> None:
        given = FluxOptions(
            command="flux contest" if power else "flux check",
            power=power,
            against=against,
            need=need,
            dice=dice,
            bonus=bonus,
            effects=effects,
            explode=explode,
            force=force,
            roll=roll,
        )
        typed = TypedRoll(given, character=character, target=target, note=note, visibility=visibility)
        async with Answer(interaction) as answer:
            forecast = await answer.read(flux_rolls.odds, typed)
            await answer.defer(private=forecast.private)
            card = await odds.odds_card("flux", forecast)
            await answer.send(card)

    @app_commands.command(description="GM: ask the party for a check or contest, one tap each")
    @app_commands.describe(
        need=_CHECK_DESCRIPTIONS["need"],
        power="For a contest: the Power Level on their sheets, such as Defense",
        against="For a contest: the number they are up against",
        action="Set to True if the roll is one of their actions. Left out: it is free",
        force="With action: roll even for those whose chain is spent",
        **options.REQUEST,
    )
    @app_commands.autocomplete(
        power=autocomplete.party_stat("flux", flux_suggestions.powers), who=autocomplete.who("flux")
    )
    async def ask(
        self,
        interaction: Interaction,
        need: Need = 1,
        power: str | None = None,
        against: str | None = None,
        who: str | None = None,
        hidden: bool = False,
        note: str | None = None,
        action: bool = False,
        force: bool = False,
    ) -> None:
        request = TypedRequest(who=who, hidden=hidden, note=note)
        async with Answer(interaction) as answer:
            tally = await answer.write(
                flux_requests.ask,
                request,
                need=need,
                power=power,
                against=against,
                action=action,
                force=force,
            )
            await answer.send(*requests.asked_cards(tally))

    @app_commands.command(description="Put a lasting effect on a character, or take one off")
    @app_commands.describe(
        effect="It applies to every Flux roll the character makes",
        character=options.CHARACTER,
        rounds="How many rounds it lasts. Left out: until removed",
        remove="GM: take the effect off",
    )
    @app_commands.autocomplete(character=autocomplete.character("flux"))
    async def effect(
        self,
        interaction: Interaction,
        effect: Effect,
        character: str | None = None,
        rounds: options.Rounds | None = None,
        remove: bool = False,
    ) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(set_effect, effect, character, rounds=rounds, remove=remove)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="GM: start or end combat, in which actions count against CAS")
    @app_commands.describe(state="on starts combat, off ends it")
    async def combat(self, interaction: Interaction, state: Literal["on", "off"]) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(turns.set_combat, on=state == "on")
            await answer.send(*receipts.done(logged))
