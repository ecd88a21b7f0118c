"""The fight as the whole table may see it."""

from bot.play.core import fighters
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.fights import FighterView, FightShown, Tracker
from bot.rules import order
from bot.rules.pools import PoolReserve


def tracker(table: Table, number: int = 0) -> Tracker:
    campaign, fight = table.campaign, table.state.fight
    if fight is None:
        return Tracker(campaign.id, campaign.name, None, [])
    characters = fighters.members(table)
    in_order = fighters.in_order(characters.values())
    now = order.whose_turn(fight, in_order)
    seen = [(characters[f.id], not f.is_waiting(fight)) for f in in_order if not characters[f.id].row.hidden]
    return Tracker(campaign.id, campaign.name, fight, [_view(*each) for each in seen], now.id if now else 0)


def show(table: Table) -> FightShown:
    fighters.require_fight(table)
    npcs = [member for member in fighters.members(table).values() if member.npc and table.is_gm]
    return FightShown(tracker(table), npcs=tuple(npc.portrait(table.campaign.name) for npc in npcs))


def _view(character: Character, done: bool) -> FighterView:
    condition = character.condition
    reserves = [] if character.npc else condition.reserves(character.row.sheet)
    return FighterView(
        who=character.who,
        initiative=None if character.npc else condition.initiative,
        health=character.health,
        reserves=[reserve for reserve in reserves if reserve.hurt or isinstance(reserve, PoolReserve)],
        statuses={name: status.rounds for name, status in condition.statuses.items()}
        | {effect.title(): rounds for effect, rounds in condition.effects.items()},
        away=condition.away,
        done=done,
    )
