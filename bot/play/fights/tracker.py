"""The fight as the whole table may see it."""

from bot.play.core import fighters
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.fights import FighterView, FightShown, Tracker
from bot.rules import order
from bot.rules.condition import Condition
from bot.rules.pools import PoolReserve

NOBODY = 0  # whose turn it is once the round has run out, as the ids of posted buttons hold it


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
    views = []
    for fighter in in_order:
        character = members[fighter.id]
        if not character.row.hidden:
            views.append(_public_view(character, done=not fighter.is_waiting(fight)))
    acting = order.whose_turn(fight, in_order)
    turn_of = acting.id if acting else NOBODY
    return Tracker(campaign.id, campaign.name, fight, views, turn_of)


def show(table: Table) -> FightShown:
    """Returns the tracker, and for a GM the numbers of the fight's NPCs."""
    fighters.require_fight(table)
    npcs = []
    if table.is_gm:
        members = fighters.members(table).values()
        npcs = [member.view(table.campaign.name) for member in members if member.npc]
    return FightShown(tracker(table), npcs=tuple(npcs))


def _public_view(character: Character, *, done: bool) -> FighterView:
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
        done=done,
    )


def _rounds_left(condition: Condition) -> dict[str, int | None]:
    """Returns the rounds left of each status and effect, by name. One with None lasts until removed."""
    of_statuses = {name: status.rounds for name, status in condition.statuses.items()}
    of_effects = {effect.title(): rounds for effect, rounds in condition.effects.items()}
    return of_statuses | of_effects
