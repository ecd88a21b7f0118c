"""A sheet, with its place in the campaign at hand."""

from collections.abc import Mapping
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

GameSheet = TypeVar("GameSheet", bound=Sheet)

MEMBERSHIP_HERE = (Membership.sheet_id == SheetRow.id) & (Membership.campaign_id == bindparam("campaign"))
CHARACTERS = select(SheetRow, Membership).outerjoin(Membership, MEMBERSHIP_HERE)
EXISTS = SheetRow.folded.is_not(None)  # a deleted sheet keeps its row, without a folded name


@dataclass
class Character:
    """Pairs a sheet's row with its membership of this campaign, which is None if it never played here."""

    row: SheetRow
    membership: Membership | None
    parties: list[Campaign] | None = None  # the campaigns it plays in, once `rights` has looked them up

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def npc(self) -> bool:
        return self.row.owner_id is None

    @property
    def is_deleted(self) -> bool:
        return self.row.folded is None

    @property
    def in_party(self) -> bool:
        """Says whether it plays in this campaign. The campaign's NPCs count as in the party too."""
        return self.membership is not None and self.membership.in_party

    @property
    def was_chosen(self) -> bool:
        """Says whether its owner has chosen it here with /sheet use, though maybe another since."""
        return self.membership is not None and bool(self.membership.chosen_in)

    @property
    def place(self) -> PartyPlace | None:
        """Returns its place in the party as a change stores it, or None if it has no membership."""
        membership = self.membership
        if membership is None:
            return None
        may_rejoin = bool(membership.may_rejoin)  # a new row has no default until it is flushed
        return PartyPlace(in_party=membership.in_party, chosen_in=membership.chosen_in, may_rejoin=may_rejoin)

    @property
    def condition(self) -> Condition:
        """Returns what play has done to it in this campaign."""
        if self.membership is None or self.membership.condition is None:
            return WHOLE
        return self.membership.condition

    @property
    def numbers(self) -> Mapping[str, int]:
        """Returns its stats as they stand now, by name."""
        return self.condition.numbers(self.row.sheet)

    @property
    def health(self) -> Health:
        """Returns how hurt it is, in a word or two."""
        return health.health(self.row.sheet, self.condition, npc=self.npc)

    @property
    def is_down(self) -> bool:
        """Says whether it is out of the fight, by its own game's rules."""
        return health.is_down(self.row.sheet, self.condition, npc=self.npc)

    @property
    def who(self) -> CharacterRef:
        """Returns the short reference by which entries and cards name it."""
        return CharacterRef(self.row.id, self.row.name, self.row.owner_id, self.row.hidden)

    @property
    def snapshot(self) -> Snapshot:
        """Returns its name, owner and sheet as a change stores them."""
        row = self.row
        return Snapshot(name=row.name, owner_id=row.owner_id, hidden=row.hidden, sheet=row.sheet)

    def view(self, campaign_name: str) -> CharacterView:
        """Returns all that a card needs to show it, with its numbers."""
        return CharacterView(
            self.who, self.row.sheet, self.condition, self.row.revision, self.in_party, campaign_name
        )

    def sheet(self, kind: type[GameSheet]) -> GameSheet:
        """Returns its sheet as that game's class, and refuses if it is of another game."""
        if not isinstance(self.row.sheet, kind):
            raise self._wrong_game_refusal(kind().system)
        return self.row.sheet

    def require_system(self, system: System) -> None:
        """Refuses a character of another game."""
        if self.row.system != system:
            raise self._wrong_game_refusal(system)

    def _wrong_game_refusal(self, wanted: System) -> Refusal:
        return Refusal(
            f"{self.name} plays {self.row.system.title()}, and this is for {wanted.title()}. "
            "Name another character, or tap Make a character on /help.",
            subject=self.name,
        )
