"""What every system's roll shares: who rolls, who sees it, and its log entry."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.errors import Refusal
from bot.play import finding, journal, rights
from bot.play.character import Character
from bot.play.table import Table
from bot.records.log import Logged, Roll, Viewer
from bot.records.rolls import Plan, SumRoll, Visibility
from bot.records.views import Forecast
from bot.rules import sums
from bot.rules.names import same_name, valid_note
from bot.rules.sheets import System

P = TypeVar("P", bound=Plan)


@dataclass(frozen=True)
class Manner:
    """How a roll is made, whatever its system."""

    note: str | None = None
    visibility: Visibility = "public"
    request: int | None = None  # the number of the entry that asked for it
    hidden_difficulty: bool = False


def roller(table: Table, typed: str | None, system: System) -> Character:
    character = finding.find(table, typed, system)
    rights.require_control(table, character, "roll for it")
    return character


def require_named(character: Character, name: str, names: Iterable[str]) -> None:
    """A request names things in full, so a prefix must not match something else on another sheet."""
    if not same_name(name, names):
        raise Refusal(f"{character.name}'s sheet has no {name}. Add it with /sheet set, then roll.")


def check_manner(table: Table, manner: Manner) -> None:
    """Before any die is drawn."""
    valid_note(manner.note)
    if manner.visibility == "blind" and not table.in_server:
        raise Refusal("A blind roll needs a server with a GM to see it. Roll in public or in secret here.")


def record(
    table: Table, roll: Roll, manner: Manner, character: Character | None, target: Character | None = None
) -> Logged:
    caller, note, visibility = table.caller, valid_note(manner.note), manner.visibility
    if not table.in_server:
        return Logged(
            kind="roll",
            at=caller.now,
            actor_id=caller.user_id,
            actor_name=caller.name,
            viewer=Viewer(caller.user_id, gm=False),
            visibility=visibility,
            note=note,
            detail=roll,
        )
    if visibility == "public" and any(c and c.row.hidden for c in (character, target)):
        visibility = "secret"
    if character:
        journal.join(table, character)
    logged = journal.log(
        table,
        "roll",
        character,
        target=target,
        detail=roll,
        note=note,
        visibility=visibility,
        gm_only=table.is_gm and visibility != "public",
        refers_to=manner.request,
    )
    if character and not character.npc and table.campaign.is_default:
        named = tuple(party.name for party in rights.parties_of(table, character) if not party.is_default)
        return replace(logged, also_plays_in=named) if named else logged
    return logged


def forecast(
    table: Table, plan: P, manner: Manner, character: Character | None, target: Character | None = None
) -> Forecast[P]:
    return Forecast(
        plan=plan,
        roller=table.caller.name,
        who=character.who if character else None,
        target=target.who if target else None,
        campaign=table.campaign.name if table.in_server else None,
        note=valid_note(manner.note),
        private=plan.veiled or manner.visibility != "public",
    )


def roll_sum(table: Table, text: str, manner: Manner) -> Logged:
    terms = sums.parse(text)
    check_manner(table, manner)
    return record(table, SumRoll(result=sums.roll(terms, table.dice)), manner, None)
