"""Flux's action chains. An action is used up before its dice fall, and their result can end the chain."""

from sqlalchemy import exists, select

from bot.errors import Refusal
from bot.play.core import fighters, log_read, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import ConditionChange
from bot.records.flux import FluxRoll
from bot.records.log import ANY_GM
from bot.rules.fights import flux as fight_rules
from bot.rules.flux import Chain
from bot.rules.sheets import FluxSheet
from bot.store.models import EntryRow
from bot.text.numbers import counted

_FORCE_IT = "A GM can also roll it with force."


def is_in_combat(table: Table, character: Character | None) -> bool:
    """Says whether its rolls count as actions. `/flux combat` binds everyone, a fight only its members."""
    return table.state.combat or (character is not None and fighters.is_member(table, character))


def actions_allowed(character: Character) -> int:
    """Returns how many actions it may take in a round: its CAS, unless it is Slowed or Stunned."""
    return fight_rules.actions_allowed(character.sheet(FluxSheet).cas(), character.condition)


def require_able_to_act(character: Character, *, if_typed: str = _FORCE_IT) -> None:
    """Refuses a character that is Stunned."""
    if not actions_allowed(character):
        raise Refusal(
            f"{character.name} is Stunned, and takes no actions. A GM can end that with /status.",
            if_typed=if_typed,
            option="force",
            subject=character.name,
        )


def take_action(table: Table, character: Character, *, forced: bool) -> None:
    """Uses up an action for a roll. Refuses when none is left, unless a GM forces it."""
    if not forced:
        _require_an_action_left(table, character)
    _count_action(table, character)


def spend_action(table: Table, character: Character) -> None:
    """Uses up an action that has no roll, such as standing up. Refuses when none is left."""
    _require_an_action_left(table, character, if_typed="")
    _count_action(table, character)


def as_left_by(table: Table, entry: EntryRow, character: Character) -> Chain | None:
    """Returns the chain after the action that an entry used up, whatever has been done since, or None."""
    for who, change in log_read.recall_one(table, entry, ANY_GM).changes:
        if isinstance(change, ConditionChange) and who and who.id == character.row.id:
            return change.after.chain
    return None


def settle(table: Table, roll: FluxRoll, character: Character, *, ends_chain: bool) -> FluxRoll:
    """Ends the character's chain if the roll was an action that ends it, and returns the roll with that."""
    chain = character.condition.chain
    if not (roll.chain and chain.actions):
        return roll
    ended = chain.ended or ends_chain
    _set_chain(table, character, chain.replace(ended=ended))
    return roll.replace(chain=roll.chain.replace(ended=ended))


def is_of_this_round(table: Table, entry: EntryRow) -> bool:
    """Says whether chains have gone on since that entry.

    They start afresh with each turn, and when combat or a fight starts or ends.
    """
    if entry.turn != table.state.turn:
        return False
    started_afresh = exists().where(
        EntryRow.campaign_id == entry.campaign_id,
        EntryRow.number > entry.number,
        EntryRow.kind.in_(("combat", "fight_start", "fight_end")),
        EntryRow.undone_by.is_(None),
    )
    return not table.session.scalar(select(started_afresh))


def _count_action(table: Table, character: Character) -> None:
    chain = character.condition.chain
    _set_chain(table, character, chain.replace(actions=chain.actions + 1))


def _set_chain(table: Table, character: Character, chain: Chain) -> None:
    state_write.set_condition(table, character, character.condition.replace(chain=chain))


def _require_an_action_left(table: Table, character: Character, *, if_typed: str = _FORCE_IT) -> None:
    require_able_to_act(character, if_typed=if_typed)
    chain = character.condition.chain
    allowed = actions_allowed(character)
    if chain.ended:
        why = f"{character.name}'s chain has ended this round: an action scored no success."
    elif chain.actions >= allowed:
        limit = "Slowed" if character.condition.has_status("Slowed") else f"CAS {allowed}"
        why = f"{character.name} has used {counted(allowed, 'action')} this round ({limit})."
    else:
        return
    next_chance = "the next round" if fighters.is_member(table, character) else "/turn next"
    raise Refusal(f"{why} Wait for {next_chance}.", if_typed=if_typed, option="force", subject=character.name)
