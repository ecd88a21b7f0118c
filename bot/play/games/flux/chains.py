"""Flux's action chains. An action is used up before its dice fall, and their result can end the chain."""

from sqlalchemy import exists, select

from bot.errors import Refusal
from bot.play.core import fighters, log_read, log_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import ConditionChange
from bot.records.flux import FluxPlan, FluxRoll
from bot.records.log import ANY_GM
from bot.rules import flux
from bot.rules.fights import flux as fight_rules
from bot.rules.odds import flux as flux_odds
from bot.rules.sheets import FluxSheet
from bot.store.models import EntryRow
from bot.text.numbers import counted


def in_combat(table: Table, character: Character | None) -> bool:
    """`/flux combat` binds everyone, and a fight only its members."""
    return table.state.combat or (character is not None and fighters.is_member(table, character))


def take(table: Table, plan: FluxPlan, character: Character) -> None:
    """Refuses if the character has no action left, unless a GM forces it."""
    if not plan.action:
        return
    if not plan.forced:
        _require_an_action(table, character)
    chain = character.condition.chain
    log_write.set_condition(
        table, character, character.condition.replace(chain=chain.replace(actions=chain.actions + 1))
    )


def require_able_to_act(character: Character) -> None:
    if not _allowed(character):
        raise Refusal(
            f"{character.name} is Stunned, and takes no actions. A GM can use /status or force.",
            subject=character.name,
        )


def rolled(plan: FluxPlan, result: flux.Result, character: Character | None) -> FluxRoll:
    roll = FluxRoll(plan=plan, result=result, chance=flux_odds.chance(plan.check))
    return (
        roll.replace(chain=character.condition.chain, cas=_allowed(character))
        if character and plan.action and character.condition.chain.actions
        else roll
    )


def as_taken(table: Table, roll: FluxRoll, character: Character, entry: EntryRow) -> FluxRoll:
    """For dice that fall later: it is the action that `entry` used up, whatever has been done since."""
    changes = [change for _, change in log_read.recall_one(table, entry, ANY_GM).changes]
    chain = next((change.after.chain for change in changes if isinstance(change, ConditionChange)), None)
    return roll.replace(chain=chain, cas=_allowed(character) or 1)


def settle(table: Table, roll: FluxRoll, character: Character) -> FluxRoll:
    """An action that scores no success ends the chain."""
    chain = character.condition.chain
    if not (roll.chain and chain.actions):
        return roll
    ended = chain.ended or roll.ends_chain
    log_write.set_condition(table, character, character.condition.replace(chain=chain.replace(ended=ended)))
    return roll.replace(chain=roll.chain.replace(ended=ended))


def of_this_round(table: Table, entry: EntryRow) -> bool:
    """Chains start afresh with each turn, and when combat or a fight starts or ends."""
    afresh = exists().where(
        EntryRow.campaign_id == entry.campaign_id,
        EntryRow.number > entry.number,
        EntryRow.kind.in_(("combat", "fight_start", "fight_end")),
        EntryRow.undone_by.is_(None),
    )
    return entry.turn == table.state.turn and not table.session.scalar(select(afresh))


def _allowed(character: Character) -> int:
    return fight_rules.actions_allowed(character.sheet(FluxSheet).cas(), character.condition)


def _require_an_action(table: Table, character: Character) -> None:
    require_able_to_act(character)
    chain, allowed = character.condition.chain, _allowed(character)
    wait = "the next round" if fighters.is_member(table, character) else "/turn next"
    way_out = f"Wait for {wait}, or ask a GM to roll it with force."
    if chain.ended:
        why = "'s chain has ended this round: an action scored no success."
    elif chain.actions >= allowed:
        limit = "Slowed" if character.condition.has("Slowed") else f"CAS {allowed}"
        why = f" has used {counted(allowed, 'action')} this round ({limit})."
    else:
        return
    raise Refusal(f"{character.name}{why} {way_out}", subject=character.name)
