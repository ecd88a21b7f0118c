"""The fight as the whole table may see it."""

from bot.play.core import fighters, turn_calls
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.fights.gm_news import hidden_who_may_act
from bot.records.fights import FighterView, FightShown, Tracker
from bot.records.log import LogEntry
from bot.rules import order
from bot.rules.condition import Condition
from bot.rules.order import Fight, Fighter
from bot.rules.pools import PoolReserve

NOBODY = 0  # whose turn it is while no fighter holds it, as the ids of posted buttons hold it


def tracker(table: Table, number: int = 0) -> Tracker:
    """Returns the fight's order, without hidden NPCs, and whose turn it is.

    The reader of every live card is given an entry's `number`. A tracker has no use for one.
    """
    campaign = table.campaign
    fight = table.state.fight
    if fight is None:
        return Tracker(campaign.id, campaign.name, fight=None, fighters=[])
    members = fighters.members(table)
    in_order = fighters.in_order(members.values())
    in_view = [fighter for fighter in in_order if not fighter.hidden]
    views = [_public_view(members[fighter.id], fighter, fight) for fighter in in_view]
    acting = order.whose_turn(fight, in_view)
    turn_of = acting.id if acting else NOBODY
    return Tracker(campaign.id, campaign.name, fight, views, turn_of, order.phase_of(fight, in_view))


def after_a_move(table: Table, logged: LogEntry) -> FightShown:
    """Returns the fight as an entry that moved the turn leaves it, with the call of the new turn."""
    call = turn_calls.pass_and_call(table)
    return FightShown(tracker(table), logged, call=call, may_act=hidden_who_may_act(table))


def show(table: Table) -> FightShown:
    """Returns the tracker, and for a GM the numbers of the fight's NPCs."""
    fighters.require_fight(table)
    npcs = []
    if table.is_gm:
        members = fighters.members(table).values()
        npcs = [member.view(table.campaign.name) for member in members if member.npc]
    return FightShown(tracker(table), npcs=tuple(npcs), may_act=hidden_who_may_act(table))


def _public_view(character: Character, fighter: Fighter, fight: Fight) -> FighterView:
    """Returns what everyone may see of a fighter, which of an NPC is no number."""
    condition = character.condition
    initiative = None
    reserves = []
    if not character.npc:
        initiative = condition.initiative
        for reserve in condition.reserves(character.row.sheet):
            if reserve.hurt or isinstance(reserve, PoolReserve):
                reserves.append(reserve)
    return FighterView(
        who=character.who,
        initiative=initiative,
        health=character.health,
        reserves=reserves,
        statuses=_rounds_left(condition),
        away=condition.away,
        had_its_turn=fighter.has_had_its_turn(fight),
        is_waiting=fighter.is_waiting(fight),
    )


def _rounds_left(condition: Condition) -> dict[str, int | None]:
    """Returns the rounds left of each status and effect, by name. One with None lasts until removed."""
    of_statuses = {name: status.rounds for name, status in condition.statuses.items()}
    of_effects = {effect.title(): rounds for effect, rounds in condition.effects.items()}
    return of_statuses | of_effects
