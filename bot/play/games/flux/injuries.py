"""Flux's Injury check, which the target of a heavy hit rolls, and the wound that it may leave."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.play.core import log_read, log_write, rights, state_write, unsettled, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.flux import rolls
from bot.records.actions import ActionRoll
from bot.records.exchanges import Exchange
from bot.records.flux import FluxOptions, FluxPlan, FluxRoll
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.rules.condition import Status
from bot.rules.fights import flux as fight_rules
from bot.store.models import EntryRow

_NO_ACTION = FluxOptions(command="flux contest", free=True)


def roll_injury_check(table: Table, entry_id: int) -> LogEntry:
    """Rolls the checks that an attack called for from the caller's characters, and returns its entry."""
    entry = log_read.tapped_entry(table, entry_id)
    roll = entry.detail
    assert isinstance(roll, ActionRoll)
    _, targets = unsettled.character_and_targets(table, entry)
    injured = _tapped_for(table, entry, roll, targets)
    plans = {}
    for position, target in injured.items():
        plans[position] = _plan(table, roll, roll.exchanges[position], target)
        waiting.require_settled(table, target)
    for position, target in injured.items():
        injury = rolls.roll_dice(table, plans[position], target, even_a_sure_win=False)
        wound = fight_rules.wound(plans[position].check, injury.result)
        if wound:
            _give_wound(table, target, wound)
        roll = roll.with_exchange(position, roll.exchanges[position].replace(injury=injury, wound=wound))
    log_write.follow_up(table, "injury", entry, roll)
    return log_read.recall_one(table, entry)


def _tapped_for(
    table: Table, entry: EntryRow, roll: ActionRoll, targets: Sequence[Character | None]
) -> dict[int, Character]:
    """Returns by position the targets whose checks a tap rolls. Refuses if the caller has none to roll."""
    present = {
        position: target for position, target in enumerate(targets) if target and not target.is_deleted
    }
    if not present:
        raise Refusal("That character has been deleted. /sheet list shows the others.")
    hit_hard = {
        position: target for position, target in present.items() if roll.exchanges[position].injury_due
    }
    concerned = hit_hard or present
    if not (table.is_gm or any(rights.owns(table, target) for target in concerned.values())):
        whose = "the target's player or a GM"
        if all(target.npc for target in concerned.values()):
            whose = "a GM"
        raise Refusal(f"Only {whose} can roll that Injury check.")
    if entry.undone_by or not hit_hard:
        raise Refusal("That hit has been undone, so no Injury check is due.")
    unrolled = [position for position, exchange in enumerate(roll.exchanges) if exchange.injury_unrolled]
    due = {position: present[position] for position in unrolled if position in present}
    chosen = rights.tapped_for(table, due)
    if not chosen:
        if any(position not in present for position in unrolled):
            raise Refusal("The Injury check that is still due is for a character that has been deleted.")
        raise Refusal("That Injury check has been rolled. The attack's card shows it.")
    return chosen


def _plan(table: Table, roll: ActionRoll, exchange: Exchange, target: Character) -> FluxPlan:
    """Plans the target's free contest against the Power Level of the attack."""
    assert isinstance(exchange.attack, FluxRoll)
    attack = exchange.attack.plan
    assert attack.against
    formula, level = fight_rules.injury_power(target.numbers, hit_against=attack.against.name)
    toughness = Named(name=formula, value=level)
    return rolls.plan_between(table, _NO_ACTION, target, toughness, attack.power, hidden=roll.actor_npc)


def _give_wound(table: Table, target: Character, wound: fight_rules.Wound) -> None:
    """Stores a wound as a status. A second one of the same kind adds nothing."""
    condition = target.condition
    name = fight_rules.WOUND_STATUSES[wound]
    if not condition.has_status(name) and condition.has_room_for_status(name):
        state_write.set_condition(table, target, condition.with_status(name, Status()))
