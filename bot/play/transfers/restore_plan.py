"""Which of a campaign file's characters are already on this server, and who goes back into the party."""

from collections import defaultdict
from collections.abc import Sequence
from hmac import compare_digest
from typing import NamedTuple

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import display_names, rights, unique_names
from bot.play.core.character import CHARACTERS, EXISTS, Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.records.changes import Snapshot
from bot.records.previews import RestoreSummary
from bot.records.transfer import CampaignFile, FormerMember, Member
from bot.store.models import Campaign, Gm, Membership, SheetRow
from bot.text.names import fold, listed


class Place(NamedTuple):
    """What becomes of one of the file's characters."""

    member: Member
    known: Character | None
    wanted: Snapshot | None  # None if /forget erased it
    joins: bool


class RestorePlan(NamedTuple):
    places: list[Place]  # in the file's order
    former: list[tuple[FormerMember, Character]]
    summary: RestoreSummary


def plan(table: Table, file: CampaignFile) -> RestorePlan:
    signer = Signer(table)
    erased = signer.erased([*file.gms, *(each for m in file.characters for each in (m.owner, m.id))])
    wanted = [None if {m.owner, m.id} & erased else _snapshot(table, m) for m in file.characters]
    sheets = _ServerSheets(table)
    known = sheets.match(file.characters, wanted)
    former = [(each, found) for each in file.left if (found := sheets.match_former(each))]
    sheets.require_free([new for old, new in zip(known, wanted, strict=True) if new and not old])
    unplaced = _with_a_place_already(table, file)
    places = []
    for member, old, new in zip(file.characters, known, wanted, strict=True):
        proven = old and compare_digest(
            (member.proof or "").encode(), signer.membership(old.row, file.name).encode()
        )
        joins = (
            not old or old.in_party or rights.owns(table, old) or bool(proven and old.row.id not in unplaced)
        )
        places.append(Place(member, old, new, joins))
    appointed = set(table.session.scalars(select(Gm.user_id).where(Gm.campaign_id == table.campaign.id)))
    present_gms = appointed | {table.caller.user_id}
    absent_gms = [gm for gm in dict.fromkeys(file.gms) if int(gm) not in present_gms]
    gms = [int(gm) for gm in absent_gms if gm not in erased]
    return RestorePlan(places, former, _summary(table, file, places, gms, len(absent_gms) - len(gms)))


def _snapshot(table: Table, member: Member) -> Snapshot:
    owner_id = None if member.npc else int(member.owner or table.caller.user_id)
    return Snapshot(name=member.name, owner_id=owner_id, hidden=member.hidden, sheet=member.sheet)


def _with_a_place_already(table: Table, file: CampaignFile) -> set[int]:
    """No proof brings these in: a sheet that has left since, and one whose campaign still exists."""
    source = Campaign.folded == fold(file.name) if file.name else Campaign.is_default
    statement = (
        select(Membership.sheet_id)
        .join(Campaign)
        .where(Campaign.server_id == table.caller.server_id, source | (Campaign.id == table.campaign.id))
    )
    return set(table.session.scalars(statement))


class _ServerSheets:
    """The players' sheets and this campaign's NPCs. Each is matched at most once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        here = SheetRow.campaign_id.is_(None) | (SheetRow.campaign_id == table.campaign.id)
        statement = CHARACTERS.where(SheetRow.server_id == table.caller.server_id, here, EXISTS)
        found = [Character(*row) for row in table.session.execute(statement, {"campaign": table.campaign.id})]
        self._by_uid = {(c.npc, c.row.uid): c for c in found}
        self._by_name = {(c.npc, c.row.folded): c for c in found}
        self._by_owner = defaultdict(list)
        for character in found:
            self._by_owner[character.row.owner_id].append(character)
        self._taken: set[int] = set()

    def match(self, members: Sequence[Member], wanted: Sequence[Snapshot | None]) -> list[Character | None]:
        """By id, else by name. A file with no ids can still tell a renamed sheet by its stats."""
        found = [self._take(self._by_uid.get((member.npc, member.id or ""))) for member in members]
        for way in (self._namesake, self._renamed):
            for at, (member, new) in enumerate(zip(members, wanted, strict=True)):
                if new and not found[at]:
                    found[at] = self._take(way(member, new))
        return found

    def match_former(self, former: FormerMember) -> Character | None:
        namesake = self._by_name.get((False, fold(former.name)))
        own = namesake if namesake and str(namesake.row.owner_id) == former.owner else None
        return self._take(self._by_uid.get((False, former.id or "")) or own)

    def require_free(self, new: Sequence[Snapshot]) -> None:
        holders = (self._by_name.get((each.owner_id is None, fold(each.name))) for each in new)
        if taken := [holder.name for holder in holders if holder]:
            raise Refusal(
                f"A different sheet is already called {listed(taken)}. Rename it here or in the file."
            )
        unique_names.require_room(self._table, len(new))

    def _namesake(self, member: Member, new: Snapshot) -> Character | None:
        old = self._by_name.get((member.npc, fold(member.name)))
        if not old or old.row.system != new.sheet.system:
            return None
        was_given_away = member.owner and old.row.sheet == new.sheet and new.sheet.stats()
        return old if old.row.owner_id == new.owner_id or was_given_away else None

    def _renamed(self, member: Member, new: Snapshot) -> Character | None:
        if member.id or not member.owner or not new.sheet.stats():
            return None
        same = [
            c
            for c in self._by_owner[new.owner_id]
            if c.row.id not in self._taken and c.row.sheet == new.sheet
        ]
        return same[0] if len(same) == 1 else None

    def _take(self, character: Character | None) -> Character | None:
        if not character or character.row.id in self._taken:
            return None
        self._taken.add(character.row.id)
        return character


def _summary(
    table: Table, file: CampaignFile, places: list[Place], gms: list[int], erased_gms: int
) -> RestoreSummary:
    names = display_names.names_of(table, gms)
    known = [(place, place.known) for place in places if place.known]
    return RestoreSummary(
        new=[place.member.name for place in places if place.wanted and not place.known],
        back=[old.name for place, old in known if place.joins and not old.in_party],
        waiting=[old.name for place, old in known if not place.joins],
        # Said only of sheets that the GM may see, or an edited file could probe a stranger's stats.
        kept=[
            old.name
            for (member, _, _, joins), old in known
            if joins and (old.name, old.row.sheet) != (member.name, member.sheet)
        ],
        other_gms={gm: names.get(gm) for gm in gms},
        part=file.part,
        erased=erased_gms + sum(not (place.wanted or place.known) for place in places),
    )
