"""What every system's roll shares: who rolls, who sees it, and its log entry."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.play.core import log_write, lookup, rights, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry, Roll, Viewer
from bot.records.repeats import Authors, Given
from bot.records.rolls import Named, Plan, Visibility
from bot.records.views import Forecast
from bot.rules.sheets import System
from bot.text.names import same_name, valid_note

P = TypeVar("P", bound=Plan)


@dataclass(frozen=True)
class RollOptions:
    """How a roll is made, whatever its system."""

    note: str | None = None
    visibility: Visibility = "public"
    request: int | None = None  # the number of the entry that asked for it
    hidden_difficulty: bool = False
    picked: Mapping[str, Any] = field(default_factory=dict)  # options chosen with Roll with…
    authors: Authors = field(default_factory=Authors)


def roller(table: Table, typed: str | None, system: System) -> Character:
    character = lookup.find(table, typed, system)
    rights.require_control(table, character, "roll for it")
    return character


def require_named(character: Character, name: str, names: Iterable[str]) -> None:
    """A request names things in full, so a prefix must not match something else on another sheet."""
    if not same_name(name, names):
        raise Refusal(
            f"{character.name}'s sheet has no {name}. Add it with /sheet set, then roll.",
            subject=character.name,
        )


def given(options: Any, *but: str, **in_full: Named | str | None) -> Given:  # noqa: ANN401
    """What was typed into a use case's options, to store with its roll. That names no character.

    `but` are those that the roll shows anyway, and `in_full` is what each typed name turned out to mean.
    """
    typed = {
        f.name: value for f in fields(options) if (value := getattr(options, f.name)) not in (f.default, "")
    }
    typed |= {
        name: meant.typed if isinstance(meant, Named) else meant
        for name, meant in in_full.items()
        if meant and name in typed
    }
    return {name: value for name, value in typed.items() if name not in ("character", "target", *but)}


def check_options(table: Table, manner: RollOptions, character: Character | None = None) -> None:
    """Makes the refusals that every roll shares, before any die is drawn."""
    valid_note(manner.note)
    if manner.visibility == "blind" and not table.in_server:
        raise Refusal("A blind roll needs a server with a GM to see it. Roll in public or in secret here.")
    if character:
        waiting.require_settled(table, character)


def is_held(manner: RollOptions, *sides: Character | None) -> bool:
    """Says whether what follows from the dice must wait for Reveal or Apply.

    A roll with a hidden NPC is secret too. It need not wait if it can change only what is hidden.
    """
    hidden = [side.row.hidden for side in sides if side]
    return manner.visibility != "public" or (any(hidden) and not all(hidden))


def record(
    table: Table,
    roll: Roll,
    manner: RollOptions,
    character: Character | None,
    target: Character | None = None,
) -> LogEntry:
    caller, note, visibility = table.caller, valid_note(manner.note), manner.visibility
    if not table.in_server:
        return LogEntry(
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
        log_write.join(table, character)
    logged = log_write.log(
        table,
        "roll",
        character,
        target=target,
        detail=roll,
        note=note,
        visibility=visibility,
        gm_only=table.is_gm and visibility != "public",
        refers_to=manner.request,
        held=is_held(manner, character, target),
        authors=manner.authors,
    )
    if character and not character.npc and table.campaign.is_default:
        named = tuple(party.name for party in rights.parties_of(table, character) if not party.is_default)
        return replace(logged, also_plays_in=named) if named else logged
    return logged


def forecast(
    table: Table,
    plan: P,
    manner: RollOptions,
    character: Character | None,
    target: Character | None = None,
    odds: object = None,
) -> Forecast[P]:
    return Forecast(
        plan=plan,
        roller=table.caller.name,
        who=character.who if character else None,
        target=target.who if target else None,
        campaign=table.campaign.name if table.in_server else None,
        note=valid_note(manner.note),
        private=plan.has_gm_numbers or manner.visibility != "public",
        odds=odds,
    )
