"""Flux's Injury check, which the target of a heavy hit rolls."""

from bot.errors import Refusal
from bot.play.core import log_read, log_write, lookup, rights, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.flux import rolls
from bot.records.exchanges import Exchange
from bot.records.flux import FluxOptions, FluxRoll
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.rules.fights import flux as fight_rules
from bot.store.models import EntryRow

_NO_ACTION = FluxOptions(command="flux contest", free=True)


def roll_injury_check(table: Table, entry_id: int) -> LogEntry:
    """Rolls the check that an attack called for, and returns that attack's entry with it."""
    entry = log_read.tapped_entry(table, entry_id)
    target = lookup.by_id(table, entry.target_id)
    exchange = _require_check_due(table, entry, target)
    assert isinstance(exchange.attack, FluxRoll)
    toughness = Named(name="Endurance × 2 + Reaction", value=fight_rules.injury_power(target.numbers))
    attack_power = exchange.attack.plan.power
    plan = rolls.plan_between(
        table, _NO_ACTION, target, toughness, attack_power, hidden=exchange.attacker_npc
    )
    waiting.require_settled(table, target)
    injury = rolls.roll_dice(table, plan, target, even_a_sure_win=False)
    wound = fight_rules.wound(plan.check, injury.result)
    log_write.follow_up(table, "injury", entry, exchange.replace(injury=injury, wound=wound))
    return log_read.recall_one(table, entry)


def _require_check_due(table: Table, entry: EntryRow, target: Character) -> Exchange:
    """Returns the entry's attack, if the caller has an Injury check to roll for it."""
    if not (table.is_gm or rights.owns(table, target)):
        whose = "a GM" if target.npc else "the target's player or a GM"
        raise Refusal(f"Only {whose} can roll that Injury check.")
    exchange = entry.detail
    if entry.undone_by or not (isinstance(exchange, Exchange) and exchange.injury_due):
        raise Refusal("That hit has been undone, so no Injury check is due.")
    if exchange.injury:
        raise Refusal("That Injury check has been rolled. The attack's card shows it.")
    return exchange
