"""A sheet, with its place in the campaign at hand."""

from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import bindparam, select

from bot.errors import Refusal
from bot.records.changes import PartyPlace, Snapshot
from bot.records.log import CharacterRef
from bot.records.views import CharacterView
from bot.rules.condition import WHOLE, Condition
from bot.rules.fights import health
from bot.rules.fights.health import Health
from bot.rules.sheets import Sheet, System
from bot.store.models import Campaign, Membership, SheetRow

S = TypeVar("S", bound=Sheet)

MEMBERSHIP_HERE = (Membership.sheet_id == SheetRow.id) & (Membership.campaign_id == bindparam("campaign"))
CHARACTERS = select(SheetRow, Membership).outerjoin(Membership, MEMBERSHIP_HERE)
EXISTS = SheetRow.folded.is_not(None)


@dataclass
class Character:
    row: SheetRow
    membership: Membership | None
    parties: list[Campaign] | None = None  # once looked up

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def npc(self) -> bool:
        return self.row.owner_id is None

    @property
    def deleted(self) -> bool:
        return self.row.folded is None

    @property
    def in_party(self) -> bool:
        """The campaign's NPCs count as in the party too."""
        return self.membership is not None and self.membership.in_party

    @property
    def place(self) -> PartyPlace | None:
        membership = self.membership
        if membership is None:
            return None
        may_rejoin = bool(membership.may_rejoin)  # a new row has no default until it is flushed
        return PartyPlace(in_party=membership.in_party, chosen_in=membership.chosen_in, may_rejoin=may_rejoin)

    @property
    def condition(self) -> Condition:
        return (self.membership and self.membership.condition) or WHOLE

    @property
    def numbers(self) -> dict[str, int]:
        """Its stats as they stand now."""
        return self.condition.numbers(self.row.sheet)

    @property
    def health(self) -> Health:
        return health.health(self.row.sheet, self.condition, npc=self.npc)

    @property
    def down(self) -> bool:
        return health.is_down(self.row.sheet, self.condition, npc=self.npc)

    @property
    def who(self) -> CharacterRef:
        return CharacterRef(self.row.id, self.row.name, self.row.owner_id, self.row.hidden)

    @property
    def snapshot(self) -> Snapshot:
        row = self.row
        return Snapshot(name=row.name, owner_id=row.owner_id, hidden=row.hidden, sheet=row.sheet)

    def portrait(self, campaign: str) -> CharacterView:
        return CharacterView(
            self.who, self.row.sheet, self.condition, self.row.revision, self.in_party, campaign
        )

    def sheet(self, kind: type[S]) -> S:
        """Returns its sheet as that game's class, and refuses if it is of another game."""
        if not isinstance(self.row.sheet, kind):
            raise self._plays_another_game(kind().system)
        return self.row.sheet

    def require_system(self, system: System) -> None:
        """Refuses a character of another game."""
        if self.row.system != system:
            raise self._plays_another_game(system)

    def _plays_another_game(self, wanted: System) -> Refusal:
        return Refusal(
            f"{self.name} plays {self.row.system.title()}, and this is for {wanted.title()}. "
            "Name another character, or make one with /sheet create.",
            subject=self.name,
        )
