"""Starting and ending a fight, and changing who is in it and where in the order."""

from collections.abc import Sequence
from itertools import takewhile

from bot import limits
from bot.errors import Refusal
from bot.play.core import fighters, groups, log_read, log_write, lookup, new_request, rights, unsettled
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.fights.tracker import tracker
from bot.play.games import GAMES
from bot.records.fights import FightEnded, FightShown
from bot.records.log import ANY_GM, Kind, LogEntry
from bot.records.views import Tally
from bot.rules import order
from bot.rules.flux import Chain
from bot.rules.order import MAX_INITIATIVE, Fight, Initiative, LastTurn
from bot.text.names import listed
from bot.text.numbers import within


def start(table: Table, who: str) -> FightShown:
    table.require_gm("start a fight")
    if table.state.fight:
        raise Refusal(
            f"{table.campaign.name} has a fight already. /fight add brings more in, and /fight end ends it."
        )
    opponents = groups.named(table, who)
    fight = Fight(system=opponents[0].row.system, started_in=table.campaign.last_number + 1)
    party = [c for c in groups.party(table) if c.row.system == fight.system and not c.condition.away]
    everyone = list({character.row.id: character for character in (*party, *opponents)}.values())
    initiatives, request = _roll(table, fight, everyone, [], fight.round)
    _clear(table)
    log_write.set_state(table, table.state.replace(fight=fight))
    for character, initiative in zip(everyone, initiatives, strict=True):
        log_write.set_condition(
            table, character, character.condition.replace(initiative=initiative, chain=Chain())
        )
    return _shown(table, "fight_start", request, gm_only=False)


def add(table: Table, who: str) -> FightShown:
    """Whoever rolls in above the turn in play has missed this round's.

    A member who is still to roll is asked again, since its request may be closed, or lost in an export.
    """
    fight = _running(table, "add to a fight")
    members = fighters.members(table)
    named = groups.named(table, who, fight.system, lambda c: c.row.system == fight.system)
    rolling = [c for c in named if c.row.id not in members or c.condition.initiative == Initiative()]
    if not rolling:
        raise Refusal(
            f"The fight has {listed(c.name for c in named)} already. /fight show lists who is in it."
        )
    joining = [character for character in rolling if character.row.id not in members]
    others = [member for member in members.values() if member.row not in [c.row for c in rolling]]
    initiatives, request = _roll(table, fight, rolling, others, fight.round)
    placed = [c for c, new in zip(rolling, initiatives, strict=True) if new != c.condition.initiative]
    now = _keep_the_turn(table, fight, members)
    for character, initiative in zip(rolling, initiatives, strict=True):
        log_write.set_condition(table, character, character.condition.replace(initiative=initiative))
    newcomers = {character.row.id: character for character in joining}
    in_order = fighters.in_order([*members.values(), *joining])
    above = {fighter.id for fighter in takewhile(lambda fighter: now and fighter.id != now.id, in_order)}
    missed = LastTurn(round=fight.round, ended=True)
    waiting = [fighter.id for fighter in in_order if fighter.id in newcomers and fighter.is_waiting(fight)]
    fighters.set_turns(table, newcomers, {each: missed if each in above else None for each in waiting})
    if not table.unlogged:
        return FightShown(tracker(table), request=request)
    return _shown(table, "fight_add", request, gm_only=all(character.npc for character in placed))


def remove(table: Table, who: str) -> FightShown:
    fight = _running(table, "take anyone out of a fight")
    leaving = groups.named(table, who, fight.system, lambda member: fighters.is_member(table, member))
    for character in leaving:
        _require_member(table, character)
        after = character.condition.replace(initiative=None, next_initiative=None)
        log_write.set_condition(table, character, after)  # it keeps its last turn, in case it comes back
    return _shown(table, "fight_remove", None, gm_only=all(character.npc for character in leaving))


def set_initiative(table: Table, typed: str, initiative: int) -> FightShown:
    """Until the first Next the order is still being settled, so the turn goes to whoever is now first."""
    fight = _running(table, "change the order")
    character = lookup.find(table, typed, fight.system)
    old = _require_member(table, character)
    new = Initiative(value=within(initiative, -MAX_INITIATIVE, MAX_INITIATIVE, "initiative"), stat=old.stat)
    if new.value == old.value:
        raise Refusal(f"{character.name}'s initiative is {initiative} already. /fight show has the order.")
    members = fighters.members(table)
    if fight.last_next or fight.round > 1:
        _keep_the_turn(table, fight, members)
    else:
        fighters.set_turns(table, members, dict.fromkeys(members))
    log_write.set_condition(table, character, character.condition.replace(initiative=new))
    logged = log_write.log(table, "fight_order", character)
    return FightShown(tracker(table), logged)


def reroll(table: Table) -> FightShown:
    fight = _running(table, "roll initiative again")
    if not (members := list(fighters.members(table).values())):
        raise Refusal("Nobody is in the fight. /fight add brings some in.")
    initiatives, request = _roll(table, fight, members, [], fight.round + 1)
    for character, initiative in zip(members, initiatives, strict=True):
        log_write.set_condition(table, character, character.condition.replace(next_initiative=initiative))
    return _shown(table, "fight_reroll", request, gm_only=False)


def end(table: Table) -> FightEnded:
    _running(table, "end a fight")
    still_open = unsettled.of_this_turn(table)
    _clear(table)
    log_write.set_state(table, table.state.replace(fight=None))
    logged = log_write.log(table, "fight_end", gm_only=False)
    return FightEnded(logged, bool(_fallen(table, logged)), still_open)


def ending(table: Table, number: int) -> FightEnded | None:
    """For drawing the card of a fight's end again."""
    if not (entry := log_read.numbered(table, number)):
        return None
    fallen = _fallen(table, log_read.recall_one(table, entry, ANY_GM))
    return FightEnded(log_read.recall_one(table, entry), bool(fallen), ())


def clear_the_fallen(table: Table, entry_id: int) -> LogEntry:
    """Deletes the NPCs of that fight that are down now."""
    entry = log_read.clicked(table, entry_id)
    table.require_gm("clear the fallen")
    if entry.undone_by:
        raise Refusal(f"That fight's end was undone in #{entry.undone_by}. /fight end offers this again.")
    if not (fallen := _fallen(table, log_read.recall_one(table, entry))):
        raise Refusal("No NPC of that fight is down now. /sheet list shows who is here.")
    for npc in fallen:
        log_write.set_sheet(table, npc, None)
    return log_write.log(table, "delete", fallen[0] if len(fallen) == 1 else None)


def _running(table: Table, doing: str) -> Fight:
    table.require_gm(doing)
    return fighters.require_fight(table)


def _fallen(table: Table, end: LogEntry) -> list[Character]:
    fought = lookup.by_ids(table, [who.id for who, _ in end.changes if who and who.npc])
    return [npc for _, npc in sorted(fought.items()) if npc.down and not npc.deleted]


def _require_member(table: Table, character: Character) -> Initiative:
    if not (fighters.is_member(table, character) and character.condition.initiative):
        raise Refusal(f"{character.name} is not in the fight. /fight add brings it in.")
    return character.condition.initiative


def _roll(
    table: Table, fight: Fight, rolling: Sequence[Character], others: Sequence[Character], for_round: int
) -> tuple[list[Initiative], Tally | None]:
    """Each one's initiative, and a request to the players whose game has them roll their own."""
    everyone, game = [*others, *rolling], GAMES[fight.system]
    if len(everyone) > limits.CHARACTERS_AT_ONCE:
        raise Refusal(
            f"A fight holds at most {limits.CHARACTERS_AT_ONCE} characters. Name fewer, or mark some away."
        )
    for character in rolling:
        rights.require_not_elsewhere(table, character)
        rights.require_present(table, character)
        character.require_system(fight.system)
        log_write.join(table, character)
    initiatives = [game.roll_initiative(table, character, everyone) for character in rolling]
    asked = [
        character for character, rolled in zip(rolling, initiatives, strict=True) if rolled.value is None
    ]
    if not asked:
        return initiatives, None
    assert game.ask_for_initiative, "A game that leaves an initiative to be rolled must ask for it"
    ask = game.ask_for_initiative(everyone, fight, for_round)
    return initiatives, new_request.post(table, new_request.NewRequest(characters=asked, hidden=True), ask)


def _keep_the_turn(table: Table, fight: Fight, members: dict[int, Character]) -> order.Fighter | None:
    """Records whose turn it is, so that it stays theirs when the order changes."""
    if now := order.whose_turn(fight, fighters.in_order(members.values())):
        fighters.set_turns(table, members, {now.id: LastTurn(round=fight.round, ended=False)})
    return now


def _clear(table: Table) -> None:
    for character in fighters.marked(table):
        after = character.condition.replace(
            initiative=None, next_initiative=None, last_turn=None, chain=Chain()
        )
        log_write.set_condition(table, character, after)


def _shown(table: Table, kind: Kind, request: Tally | None, *, gm_only: bool) -> FightShown:
    logged = log_write.log(table, kind, gm_only=gm_only)
    return FightShown(tracker(table), logged, request=request, pings=table.state.rules.pings)
