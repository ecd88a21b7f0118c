"""The before and after of everything that an action changed, which is all that undo needs."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from bot.records.saved import SavedRoll
from bot.rules.condition import Condition
from bot.rules.document import Document
from bot.rules.house import HouseRules
from bot.rules.order import Fight
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet


class CampaignState(Document):
    """A campaign's turn, whether it is in combat, its house rules and its fight."""

    version: Literal[1] = 1
    turn: int = 0
    combat: bool = False
    rules: HouseRules = HouseRules()
    fight: Fight | None = None


class Snapshot(Document):
    name: str
    owner_id: int | None  # None for an NPC
    hidden: bool
    sheet: Sheet


class ConditionChange(Document):
    type: Literal["condition"] = "condition"
    before: Condition
    after: Condition
    reserves: tuple[tuple[AnyReserve, AnyReserve], ...] = ()  # those that changed, at the maximum of the time


class SheetChange(Document):
    type: Literal["sheet"] = "sheet"
    before: Snapshot | None  # None when created
    after: Snapshot | None  # None when deleted


class PartyPlace(Document):
    """How a player's character stands with a campaign's party."""

    in_party: bool = False
    chosen_in: int | None = None
    may_rejoin: bool = False


class PartyChange(Document):
    """An import brought a sheet into the party, or invited it back. None is no place there at all."""

    type: Literal["party"] = "party"
    before: PartyPlace | None
    after: PartyPlace | None

    @property
    def joins(self) -> bool:
        return is_in_party(self.after) and not is_in_party(self.before)

    @property
    def leaves(self) -> bool:
        return is_in_party(self.before) and not is_in_party(self.after)


def is_in_party(place: PartyPlace | None) -> bool:
    return place is not None and place.in_party


class StateChange(Document):
    type: Literal["scene"] = "scene"
    before: CampaignState
    after: CampaignState


class SavedChange(Document):
    """One side is None: a saved roll is added or removed, and never edited."""

    type: Literal["saved"] = "saved"
    before: SavedRoll | None
    after: SavedRoll | None

    @property
    def saved(self) -> SavedRoll:
        saved = self.before or self.after
        assert saved
        return saved


Change = Annotated[
    ConditionChange | SheetChange | PartyChange | StateChange | SavedChange, Field(discriminator="type")
]

State = TypeVar("State", Condition, CampaignState)
Part = tuple[str, ...]  # such as ("tags",) or ("losses", "strength")


def differing(one: Condition | CampaignState, other: Condition | CampaignState) -> set[Part]:
    ours, theirs = _parts(one), _parts(other)
    return {part for part in ours | theirs if ours.get(part, ...) != theirs.get(part, ...)}


def altered(change: ConditionChange | StateChange) -> set[Part]:
    return differing(change.before, change.after)


def restored(now: State, before: State, parts: set[Part]) -> State:
    """`now`, with just those parts put back."""
    kept = {part: value for part, value in _parts(now).items() if part not in parts}
    put_back = {part: value for part, value in _parts(before).items() if part in parts}
    fields: dict[str, Any] = {}
    for (field, *key), value in (kept | put_back).items():
        fields[field] = {**fields.get(field, {}), key[0]: value} if key else value
    return now.model_validate(fields)


def _parts(state: Condition | CampaignState) -> dict[Part, object]:
    parts: dict[Part, object] = {}
    for field, value in state.model_dump().items():
        if isinstance(getattr(state, field), dict | HouseRules):  # each key is undone by itself
            parts |= {(field, key): inner for key, inner in value.items()}
        else:
            parts[field,] = value
    return parts
