"""The description of a roll that is about to be made, and the steps that every game's roll shares."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Generic, TypeVar

from bot.errors import Refusal
from bot.play.core import log_write, lookup, rights, state_write, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import CharacterRef, LogEntry, Roll, Viewer
from bot.records.options import RollOptions, Visibility
from bot.records.repeats import Authors
from bot.records.rolls import Plan
from bot.records.views import Forecast
from bot.rules.sheets import System
from bot.text.names import same_name, valid_note

Options = TypeVar("Options", bound=RollOptions, covariant=True)
P = TypeVar("P", bound=Plan)
Picked = Mapping[str, object]  # the options that were chosen with "Roll with…"


@dataclass(frozen=True, kw_only=True)
class NewRoll(Generic[Options]):
    """A roll to make, however it was started. Its options give each stat's whole name."""

    options: Options
    character: Character | None = None  # None for a roll on plain numbers
    targets: tuple[Character, ...] = ()
    note: str | None = None
    visibility: Visibility = "public"
    authors: Authors = field(default_factory=Authors)
    request: int | None = None  # the number of the entry that asked for it
    hidden_difficulty: bool = False

    @property
    def target(self) -> Character | None:
        """Its target, for a kind of roll that has one at most."""
        return next(iter(self.targets), None)

    @property
    def is_held(self) -> bool:
        """Says whether what follows from the dice must wait for Reveal or Apply.

        A roll with a hidden NPC is secret too. It need not wait if it can change only what is hidden.
        """
        hidden = [side.row.hidden for side in self.sides]
        return self.visibility != "public" or (any(hidden) and not all(hidden))

    @property
    def sides(self) -> list[Character]:
        """Its character and its targets, where it has them."""
        return [side for side in (self.character, *self.targets) if side]


@dataclass(frozen=True)
class TypedRoll(Generic[Options]):
    """A roll as a slash command gave it. Any name in it may be shortened, or mistyped."""

    options: Options
    _: KW_ONLY
    character: str | None = None
    target: str | None = None
    note: str | None = None
    visibility: Visibility = "public"

    def resolved(
        self, character: Character | None, targets: Iterable[Character] = (), **whole_names: object
    ) -> NewRoll[Options]:
        """Returns the roll that was meant, given its characters and each option that was resolved."""
        return NewRoll(
            options=self.options.replace(**whole_names),
            character=character,
            targets=tuple(targets),
            note=self.note,
            visibility=self.visibility,
        )


class NotOnSheet(Refusal):
    """A roll names a stat that the character's sheet does not have."""

    def __init__(
        self,
        character: Character,
        name: str,
        others: Iterable[str] = (),
        *,
        way_out: str = "Add it with /sheet set, then roll.",
    ) -> None:
        super().__init__(f"{character.name}'s sheet has no {name}. {way_out}", subject=character.name)
        self.character = character
        self.name = name
        self.others = list(others)  # of the same kind, for whoever may see the sheet


def on_sheet(character: Character, name: str, names: Collection[str]) -> str:
    """Returns a whole name as the character's sheet spells it. It is never taken as the start of another."""
    spelled = same_name(name, names)
    if spelled is None:
        raise NotOnSheet(character, name, names)
    return spelled


def find_roller(table: Table, typed: str | None, system: System) -> Character:
    """Returns the character named, or the caller's usual one. Refuses one that they may not roll for."""
    character = lookup.find(table, typed, system)
    rights.require_control(table, character, "roll for it")
    return character


def require_ready_to_roll(table: Table, new_roll: NewRoll[Any]) -> None:
    """Makes the refusals that every roll shares. Call it before any die is drawn."""
    valid_note(new_roll.note)
    if new_roll.visibility == "blind" and not table.in_server:
        raise Refusal("A blind roll needs a server with a GM to see it. Roll in public or in secret here.")
    if new_roll.character:
        waiting.require_settled(table, new_roll.character)


def record(table: Table, new_roll: NewRoll[Any], roll: Roll) -> LogEntry:
    """Logs a roll whose dice have fallen, or that waits for Defend, and returns its entry."""
    if not table.in_server:
        return _entry_outside_a_server(table, new_roll, roll)
    character = new_roll.character
    visibility = new_roll.visibility
    if visibility == "public" and any(side.row.hidden for side in new_roll.sides):
        visibility = "secret"
    if character:
        state_write.join(table, character)
    logged = log_write.log(
        table,
        "roll",
        character,
        targets=new_roll.targets,
        detail=roll,
        note=valid_note(new_roll.note),
        visibility=visibility,
        gm_only=table.is_gm and visibility != "public",
        refers_to=new_roll.request,
        held=new_roll.is_held,
        authors=new_roll.authors,
    )
    if character and not character.npc and table.campaign.is_default:
        # Its player may have meant to roll in one of their own campaigns' channels.
        elsewhere = [party.name for party in rights.parties_of(table, character) if not party.is_default]
        return replace(logged, also_plays_in=tuple(elsewhere))
    return logged


def forecast(table: Table, new_roll: NewRoll[Any], plan: P, odds: object) -> Forecast[P]:
    """Returns what the card of an odds command shows."""
    return Forecast(
        plan=plan,
        roller=table.caller.name,
        who=_who(new_roll.character),
        target=_who(new_roll.target),
        campaign=table.campaign.name if table.in_server else None,
        note=valid_note(new_roll.note),
        private=plan.has_gm_numbers or new_roll.visibility != "public",
        odds=odds,
    )


def _who(character: Character | None) -> CharacterRef | None:
    return character.who if character else None


def _entry_outside_a_server(table: Table, new_roll: NewRoll[Any], roll: Roll) -> LogEntry:
    """Returns an entry for the card alone, since nothing is stored there."""
    caller = table.caller
    return LogEntry(
        kind="roll",
        at=caller.now,
        actor_id=caller.user_id,
        actor_name=caller.name,
        viewer=Viewer(caller.user_id, gm=False),
        visibility=new_roll.visibility,
        note=valid_note(new_roll.note),
        detail=roll,
    )
