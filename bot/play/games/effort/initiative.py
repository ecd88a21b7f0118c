"""Effort's initiative. NPCs don't roll it: each player rolls to go before them."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.play.core import fighters, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.effort import EffortAsk, EffortRoll, InitiativeFor
from bot.rules.effort import MAX_TARGET
from bot.rules.fights import effort as fight_rules
from bot.rules.order import Fight, Initiative
from bot.text.names import value_of


def starting_place(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    """Returns a fighter's initiative. A player's is left to be rolled, if any NPC has one to roll against."""
    if character.npc:
        return Initiative(value=fight_rules.OPPONENTS, stat=_highest_of_npcs([character]), rank=True)
    if _highest_of_npcs(everyone):
        return Initiative()
    return fight_rules.initiative(succeeded=True)


def ask_for_it(everyone: Sequence[Character], fight: Fight, for_round: int) -> EffortAsk:
    """Returns what the players are asked: any ability, against the highest Initiative of the NPCs."""
    return EffortAsk(
        ability="Initiative",
        any_ability=True,
        tn=min(MAX_TARGET, _highest_of_npcs(everyone)),
        initiative=InitiativeFor(fight=fight.started_in, round=for_round),
    )


def is_waiting(table: Table, initiative_for: InitiativeFor, character: Character) -> bool:
    """Says whether the character has yet to roll that initiative."""
    initiative = _initiative_in(table, initiative_for, character)
    return initiative is not None and initiative.value is None


def require_waiting(table: Table, initiative_for: InitiativeFor, character: Character) -> None:
    """Refuses a roll for an initiative that is settled, or whose fight is over."""
    if not is_waiting(table, initiative_for, character):
        raise Refusal(
            f"{character.name} has no initiative to roll now. /fight show has the order.",
            subject=character.name,
        )


def still_counts(table: Table, initiative_for: InitiativeFor, character: Character) -> bool:
    """Says whether the character's place still comes from that roll, and not from a later one or a GM."""
    initiative = _initiative_in(table, initiative_for, character)
    return initiative is not None and initiative.for_round == initiative_for.round


def place_in_order(table: Table, roll: EffortRoll, character: Character) -> None:
    """Puts the character of a roll for initiative before or after the NPCs, in the round that it is for."""
    fight = table.state.fight
    initiative_for = roll.plan.initiative
    if fight is None or initiative_for is None:
        return
    initiative = fight_rules.initiative(succeeded=roll.succeeded).replace(for_round=initiative_for.round)
    if fight.round >= initiative_for.round:
        condition = character.condition.replace(initiative=initiative)
    else:
        condition = character.condition.replace(next_initiative=initiative)
    state_write.set_condition(table, character, condition)
    is_newcomer = condition.first_round is not None and condition.first_round >= fight.round
    if is_newcomer and initiative_for.round == fight.round:  # it was placed as last, while still to roll
        fighters.place_newcomers(table, fight, [character.row.id])


def _initiative_in(table: Table, initiative_for: InitiativeFor, character: Character) -> Initiative | None:
    """Returns the character's initiative for that round, or None if it is not in that fight now."""
    fight = table.state.fight
    if not (fight and fight.started_in == initiative_for.fight and fighters.is_member(table, character)):
        return None
    if fight.round >= initiative_for.round:
        return character.condition.initiative
    return character.condition.next_initiative


def _highest_of_npcs(characters: Sequence[Character]) -> int:
    """Returns the highest Initiative on the sheets of the NPCs among them, or 0 if none is above that."""
    highest = 0
    for character in characters:
        if character.npc:
            highest = max(highest, value_of("Initiative", character.numbers) or 0)
    return highest
