"""Holds the before and after of everything that an entry changed, which is all that undo needs."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from bot import limits
from bot.errors import Refusal
from bot.records.entry_number import EntryNumber
from bot.records.saved import SavedRoll
from bot.rules.condition import Condition, Counters
from bot.rules.document import Document
from bot.rules.house import HouseRules
from bot.rules.order import LAST_ROUND, Fight
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet, System

MAX_TURN = LAST_ROUND  # each round of a fight is a turn


class CampaignState(Document):
    """Holds a campaign's turn, whether it is in combat, its house rules, fight, game and counters."""

    version: Literal[1] = 1
    turn: int = 0
    combat: bool = False
    rules: HouseRules = HouseRules()
    fight: Fight | None = None
    game: System | None = None  # a default for new sheets: a campaign may mix games
    counters: Counters = Field(default_factory=dict)  # those that are shared


class Snapshot(Document):
    """Holds a character's name, owner and sheet at one moment."""

    name: str
    owner_id: int | None  # None for an NPC
    hidden: bool
    sheet: Sheet


class ConditionChange(Document):
    """Records a change to a character's condition."""

    type: Literal["condition"] = "condition"
    before: Condition
    after: Condition
    # Those that changed, at the maximum of the time. A rest also lists those that it did nothing for.
    reserves: tuple[tuple[AnyReserve, AnyReserve], ...] = ()

    @property
    def begins_a_turn(self) -> bool:
        """Says whether it gives its character the turn in a fight."""
        turn = self.after.last_turn
        return turn is not None and not turn.ended and turn != self.before.last_turn

    @property
    def changed_reserves(self) -> list[tuple[AnyReserve, AnyReserve]]:
        """Returns `reserves` without those that a rest only lists."""
        return [(before, after) for before, after in self.reserves if before != after]

    def bleeds_begun(self) -> list[AnyReserve]:
        """Returns the reserves that bleed after it, and did not before."""
        return [after for before, after in self.reserves if after.bleed and not before.bleed]


class SheetChange(Document):
    """Records that a character was created, edited, renamed, given away, hidden, shown or deleted."""

    type: Literal["sheet"] = "sheet"
    before: Snapshot | None  # None when created
    after: Snapshot | None  # None when deleted


class PartyPlace(Document):
    """Holds a player's character's place in a campaign's party, as the columns of `Membership` do."""

    in_party: bool = False
    chosen_in: EntryNumber | None = None
    may_rejoin: bool = False


class PartyChange(Document):
    """Records that an import brought a sheet into the party, or invited it back. None is no place at all."""

    type: Literal["party"] = "party"
    before: PartyPlace | None
    after: PartyPlace | None

    @property
    def joins(self) -> bool:
        """Says whether it puts the character in the party."""
        return is_in_party(self.after) and not is_in_party(self.before)

    @property
    def leaves(self) -> bool:
        """Says whether it takes the character out of the party."""
        return is_in_party(self.before) and not is_in_party(self.after)


def is_in_party(place: PartyPlace | None) -> bool:
    return place is not None and place.in_party


class StateChange(Document):
    """Records a change to the campaign's state."""

    type: Literal["scene"] = "scene"  # the stored name for a `CampaignState`
    before: CampaignState
    after: CampaignState


class SavedChange(Document):
    """Records that a saved roll was added or removed. It is never edited, so one side is None."""

    type: Literal["saved"] = "saved"
    before: SavedRoll | None
    after: SavedRoll | None

    @property
    def saved(self) -> SavedRoll:
        """Returns the saved roll that was added or removed."""
        saved = self.before or self.after
        assert saved
        return saved


Change = Annotated[
    ConditionChange | SheetChange | PartyChange | StateChange | SavedChange, Field(discriminator="type")
]

State = TypeVar("State", Condition, CampaignState)
# The smallest piece of a state that undo puts back: a field, such as ("tags",), or one key of a field,
# such as ("losses", "strength").
StatePart = tuple[str, ...]
_ABSENT = object()  # a part can hold None


def differing(one: Condition | CampaignState, other: Condition | CampaignState) -> set[StatePart]:
    """Returns the parts in which two states differ, including those that only one of them has."""
    ours = _split_into_parts(one)
    theirs = _split_into_parts(other)
    return {part for part in ours | theirs if ours.get(part, _ABSENT) != theirs.get(part, _ABSENT)}


def altered(change: ConditionChange | StateChange) -> set[StatePart]:
    """Returns the parts that a change altered."""
    return differing(change.before, change.after)


def restored(now: State, before: State, parts: set[StatePart]) -> State:
    """Returns `now` with just those parts put back as they were in `before`."""
    kept = {part: value for part, value in _split_into_parts(now).items() if part not in parts}
    put_back = {part: value for part, value in _split_into_parts(before).items() if part in parts}
    fields = _join_parts(kept | put_back)
    _require_room(fields, "counters", limits.COUNTERS, "Take one down to 0 first.")
    _require_room(fields, "statuses", limits.STATUSES, "Remove one first.")
    return now.model_validate(fields)


def _require_room(fields: dict[str, Any], field: str, most: int, way_out: str) -> None:
    """Refuses to put back a counter or a status whose room another has taken since."""
    if len(fields.get(field, {})) > most:
        raise Refusal(f"That would bring one back, and there can be at most {most} {field}. {way_out}")


def _split_into_parts(state: Condition | CampaignState) -> dict[StatePart, object]:
    parts: dict[StatePart, object] = {}
    for field, value in state.model_dump().items():
        if isinstance(getattr(state, field), dict | HouseRules):  # each key is undone by itself
            for key, value_of_key in value.items():
                parts[(field, key)] = value_of_key
        else:
            parts[(field,)] = value
    return parts


def _join_parts(parts: dict[StatePart, object]) -> dict[str, Any]:
    """Puts parts together again as the fields of a state."""
    fields: dict[str, Any] = {}
    for part, value in parts.items():
        if len(part) == 1:
            fields[part[0]] = value
        else:
            field, key = part
            fields.setdefault(field, {})[key] = value
    return fields
