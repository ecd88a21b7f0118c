"""Starting a fight, and changing who is in it and where in the order."""

from collections.abc import Sequence
from functools import partial

from bot import limits
from bot.errors import Refusal
from bot.play import new_sheets
from bot.play.core import (
    fighters,
    groups,
    log_write,
    lookup,
    new_request,
    passing,
    rights,
    state_write,
)
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.table import Table
from bot.play.fights.tracker import after_a_move, tracker
from bot.play.games import GAMES
from bot.records.changes import SheetChange
from bot.records.fights import FightShown
from bot.records.log import Kind
from bot.records.views import Tally
from bot.rules.condition import Condition
from bot.rules.flux import Chain
from bot.rules.order import MAX_INITIATIVE, Fight, Initiative
from bot.text.names import listed
from bot.text.numbers import within


def start(table: Table, who: str) -> FightShown:
    """Starts a fight between the party and those named, of whom `3 Wolf` are made first."""
    _require_may_start(table)
    return start_with(table, groups.named(table, who, make_copies=partial(_copies_of, table)))


def start_with(table: Table, opponents: list[Character]) -> FightShown:
    """Starts a fight between the party and the opponents, in the game of the first of those."""
    _require_may_start(table)
    fight = Fight(system=opponents[0].row.system, started_in=table.next_number)
    everyone = _with_the_party(table, fight, opponents)
    initiatives, request = _roll_initiative(table, fight, everyone, others=[], for_round=fight.round)
    fighters.clear(table)
    fight = fight.replace(awaits_initiative=request is not None)
    state_write.set_state(table, table.state.replace(fight=fight))
    for character, initiative in zip(everyone, initiatives, strict=True):
        condition = _joining(table, character, initiative).replace(chain=Chain())
        state_write.set_condition(table, character, condition)
    if not fight.awaits_initiative:
        passing.give_the_turn(table, fight)
    logged = log_write.log(table, "fight_start", gm_only=False)
    return after_a_move(table, logged)._replace(request=request)


def add(table: Table, who: str) -> FightShown:
    """Brings those named into the fight, of whom `3 Wolf` are made first."""
    fight = _require_gm_and_fight(table, "add to a fight")

    def plays_its_game(character: Character) -> bool:
        return character.row.system == fight.system

    named = groups.named(table, who, fight.system, plays_its_game, make_copies=partial(_copies_of, table))
    return bring_in(table, named)


def bring_in(table: Table, characters: list[Character]) -> FightShown:
    """Brings the characters into the fight, and rolls their initiative.

    A member who is still to roll is asked again, since its request may be closed, or lost in an export.
    """
    fight = _require_gm_and_fight(table, "add to a fight")
    members = fighters.members(table)
    rolling = _without_initiative(members, characters)
    rolling_ids = {character.row.id for character in rolling}
    others = [member for member in members.values() if member.row.id not in rolling_ids]
    initiatives, request = _roll_initiative(table, fight, rolling, others=others, for_round=fight.round)

    placed = []
    for character, initiative in zip(rolling, initiatives, strict=True):
        if initiative != character.condition.initiative:
            placed.append(character)
            state_write.set_condition(table, character, _joining(table, character, initiative))
    fighters.place_newcomers(table, fight, rolling_ids - members.keys())

    if not table.unlogged:
        return FightShown(tracker(table), request=request)
    only_npcs = all(character.npc for character in placed)
    return _log_and_show(table, "fight_add", request=request, gm_only=only_npcs)


def remove(table: Table, who: str) -> FightShown:
    """Takes those named out of the fight. Each keeps its last turn, in case it comes back."""
    fight = _require_gm_and_fight(table, "take anyone out of a fight")
    leaving = groups.named(table, who, fight.system, fits=partial(fighters.is_member, table))
    for character in leaving:
        _require_member(table, character)
        condition = character.condition.replace(initiative=None, next_initiative=None)
        if not condition.has_been_in_the_fight:  # the fight's end must still find it among the fallen
            condition = condition.replace(first_round=fight.round)
        state_write.set_condition(table, character, condition)
    only_npcs = all(character.npc for character in leaving)
    return _log_and_show(table, "fight_remove", gm_only=only_npcs)


def set_initiative(table: Table, typed: str, initiative: int) -> FightShown:
    """Moves a fighter in the order, for this round and the next ones.

    Until the first turn has been used the order is still being settled, so it goes to whoever is now first.
    """
    fight = _require_gm_and_fight(table, "change the order")
    character = lookup.find(table, typed, fight.system)
    old = _require_member(table, character)
    within(initiative, -MAX_INITIATIVE, MAX_INITIATIVE, "initiative")
    if initiative == old.value and character.condition.next_initiative is None:
        raise Refusal(f"{character.name}'s initiative is {initiative} already. /fight show has the order.")

    new = Initiative(value=initiative, stat=old.stat)
    condition = character.condition.replace(initiative=new, next_initiative=None)
    state_write.set_condition(table, character, condition)
    if condition.first_round and condition.first_round > fight.round:  # it may now be below the turn
        fighters.place_newcomers(table, fight, [character.row.id])
    passing.give_an_unused_first_turn_again(table, fight)
    logged = log_write.log(table, "fight_order", character)
    return FightShown(tracker(table), logged)


def reroll(table: Table) -> FightShown:
    """Rolls everyone's initiative again, to take effect in the next round."""
    fight = _require_gm_and_fight(table, "roll initiative again")
    members = list(fighters.members(table).values())
    if not members:
        raise Refusal("Nobody is in the fight. /fight add brings some in.")
    initiatives, request = _roll_initiative(table, fight, members, others=[], for_round=fight.round + 1)
    for character, initiative in zip(members, initiatives, strict=True):
        state_write.set_condition(table, character, character.condition.replace(next_initiative=initiative))
    return _log_and_show(table, "fight_reroll", request=request, gm_only=False)


def _require_gm_and_fight(table: Table, doing: str) -> Fight:
    table.require_gm(doing)
    return fighters.require_fight(table)


def _require_member(table: Table, character: Character) -> Initiative:
    """Returns the character's initiative, and refuses if it is not in the fight."""
    initiative = character.condition.initiative
    if initiative is None or not fighters.is_member(table, character):
        raise Refusal(f"{character.name} is not in the fight. /fight add brings it in.")
    return initiative


def _with_the_party(table: Table, fight: Fight, opponents: list[Character]) -> list[Character]:
    """Returns the party's members who are here and play the fight's game, then the opponents, each once."""
    by_id = {}
    for member in groups.party(table):
        if member.row.system == fight.system and not member.condition.away:
            by_id[member.row.id] = member
    for opponent in opponents:
        by_id[opponent.row.id] = opponent
    return list(by_id.values())


def _require_may_start(table: Table) -> None:
    table.require_gm("start a fight")
    if table.state.fight:
        raise Refusal(
            f"{table.campaign.name} has a fight already. /fight add brings more in, and /fight end ends it."
        )


def _copies_of(table: Table, typed: str, count: int) -> list[Character]:
    original = new_sheets.find_npc_to_copy(table, typed)
    return new_sheets.add_copies(table, original, count)


def _joining(table: Table, character: Character, initiative: Initiative) -> Condition:
    """Returns the condition with which a character joins. One that has just been made is marked so."""
    condition = character.condition.replace(initiative=initiative)
    for who, change in table.unlogged:
        if isinstance(change, SheetChange) and who and who.id == character.row.id:
            return condition.replace(made_for_the_fight=True)
    return condition


def _without_initiative(members: dict[int, Character], named: list[Character]) -> list[Character]:
    """Returns those named who are not in the fight, or are still to roll. Refuses if there are none."""
    rolling = []
    for character in named:
        if character.row.id not in members or character.condition.initiative == Initiative():
            rolling.append(character)
    if not rolling:
        names = listed(character.name for character in named)
        raise Refusal(f"The fight has {names} already. /fight show lists who is in it.")
    return rolling


def _roll_initiative(
    table: Table, fight: Fight, rolling: Sequence[Character], *, others: Sequence[Character], for_round: int
) -> tuple[list[Initiative], Tally | None]:
    """Returns an initiative for each of `rolling`, and any request to players who must roll their own."""
    everyone = [*others, *rolling]
    if len(everyone) > limits.CHARACTERS_AT_ONCE:
        raise Refusal(
            f"A fight holds at most {limits.CHARACTERS_AT_ONCE} characters. Name fewer, or mark some away."
        )
    for character in rolling:
        rights.require_not_elsewhere(table, character)
        rights.require_present(table, character)
        character.require_system(fight.system)
        state_write.join(table, character)

    game = GAMES[fight.system]
    initiatives = []
    still_to_roll = []
    for character in rolling:
        initiative = game.roll_initiative(table, character, everyone)
        initiatives.append(initiative)
        if initiative.value is None:
            still_to_roll.append(character)
    if not still_to_roll:
        return initiatives, None
    assert game.ask_for_initiative, "A game that leaves an initiative to be rolled must ask for it"
    ask = game.ask_for_initiative(everyone, fight, for_round)
    with log_write.changes_held_back(table):  # any copies must go with the fight's own entry
        request = new_request.post(table, NewRequest(characters=still_to_roll, hidden=True), ask)
    return initiatives, request


def _log_and_show(table: Table, kind: Kind, *, gm_only: bool, request: Tally | None = None) -> FightShown:
    logged = log_write.log(table, kind, gm_only=gm_only)
    return FightShown(tracker(table), logged, request=request)
