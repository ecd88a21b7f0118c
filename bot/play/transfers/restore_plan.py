"""Which of a campaign file's characters are already on this server, and who goes back into the party."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from hmac import compare_digest
from typing import NamedTuple

from sqlalchemy import ColumnExpressionArgument, or_, select

from bot.errors import Refusal
from bot.play.core import display_names, rights, unique_names
from bot.play.core.character import CHARACTERS, EXISTS, Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.records.changes import Snapshot
from bot.records.gms import GmRole
from bot.records.previews import RestoreSummary
from bot.records.transfer import CampaignFile, FormerMember, Member
from bot.store.models import Campaign, Gm, Membership, SheetRow
from bot.text.names import fold, listed


class MemberPlan(NamedTuple):
    """What becomes of one of the file's characters."""

    member: Member
    existing: Character | None  # the same character, if it is on this server already
    snapshot: Snapshot | None  # its sheet as the file has it; None if /forget erased it
    joins: bool  # it goes into the party, without waiting for its owner to bring it in


class RestorePlan(NamedTuple):
    """What importing a campaign's file would do."""

    members: list[MemberPlan]  # in the file's order
    former: list[tuple[FormerMember, Character]]  # those who had left the party, and are on this server
    summary: RestoreSummary


def plan_restore(table: Table, file: CampaignFile) -> RestorePlan:
    """Matches the file's characters with this server's, and refuses if the new ones can't be made."""
    signer = Signer(table)
    erased = signer.erased(_ids_in(file))
    snapshots = [_snapshot(table, member, erased) for member in file.characters]
    sheets = _ServerSheets(table)
    matches = sheets.match(file.characters, snapshots)
    former = sheets.match_former(file.left)
    new = [
        snapshot for snapshot, existing in zip(snapshots, matches, strict=True) if snapshot and not existing
    ]
    sheets.require_free(new)

    placed_ids = _ids_with_a_place(table, file)
    members = []
    for member, existing, snapshot in zip(file.characters, matches, snapshots, strict=True):
        if existing is None or existing.in_party or rights.owns(table, existing):
            joins = True
        else:
            joins = existing.row.id not in placed_ids and _has_proof(signer, file, member, existing)
        members.append(MemberPlan(member, existing, snapshot, joins))
    return RestorePlan(members, former, _summarize(table, file, members, erased))


def _ids_in(file: CampaignFile) -> list[str | None]:
    """Returns the ids in the file that /forget could have erased: its GMs', its owners' and its sheets'."""
    ids: list[str | None] = list(file.gms)
    for member in file.characters:
        ids += [member.owner, member.id]
    return ids


def _snapshot(table: Table, member: Member, erased: Collection[str]) -> Snapshot | None:
    """Returns the sheet to make of a member, or None if it was erased. One with no owner is the caller's."""
    if member.owner in erased or member.id in erased:
        return None
    owner_id = None
    if not member.npc:
        owner_id = int(member.owner or table.caller.user_id)
    return Snapshot(name=member.name, owner_id=owner_id, hidden=member.hidden, sheet=member.sheet)


def _has_proof(signer: Signer, file: CampaignFile, member: Member, existing: Character) -> bool:
    """Says whether the file holds this server's signature that the character was in the file's party."""
    if not member.proof:
        return False
    expected = signer.sign_membership(existing.row, file.name)
    return compare_digest(member.proof.encode(), expected.encode())


def _ids_with_a_place(table: Table, file: CampaignFile) -> set[int]:
    """Returns the ids of the sheets that have a place in this campaign, or in the one that the file is of.

    No proof brings these in: such a sheet has left since, or its campaign still exists.
    """
    is_the_source: ColumnExpressionArgument[bool] = Campaign.is_default
    if file.name:
        is_the_source = Campaign.folded == fold(file.name)
    is_this_one = Campaign.id == table.campaign.id
    statement = (
        select(Membership.sheet_id)
        .join(Campaign)
        .where(Campaign.server_id == table.caller.server_id, or_(is_the_source, is_this_one))
    )
    return set(table.session.scalars(statement))


class _ServerSheets:
    """Finds a file's characters among the players' sheets and this campaign's NPCs, each at most once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # These two are keyed first by whether the character is an NPC.
        self._by_uid: dict[tuple[bool, str | None], Character] = {}
        self._by_name: dict[tuple[bool, str | None], Character] = {}
        self._by_owner: defaultdict[int | None, list[Character]] = defaultdict(list)
        self._taken_ids: set[int] = set()
        is_usable_here = SheetRow.campaign_id.is_(None) | (SheetRow.campaign_id == table.campaign.id)
        statement = CHARACTERS.where(SheetRow.server_id == table.caller.server_id, is_usable_here, EXISTS)
        for row, membership in table.session.execute(statement, {"campaign": table.campaign.id}):
            character = Character(row, membership)
            self._by_uid[character.npc, row.uid] = character
            self._by_name[character.npc, row.folded] = character
            self._by_owner[row.owner_id].append(character)

    def match(
        self, members: Sequence[Member], snapshots: Sequence[Snapshot | None]
    ) -> list[Character | None]:
        """Returns each member's character here, or None. It is found by id, else name, else stats."""
        matches = [self._take(self._find_by_uid(member.id, npc=member.npc)) for member in members]
        for find in (self._find_namesake, self._find_renamed):
            for index, snapshot in enumerate(snapshots):
                if snapshot and not matches[index]:
                    matches[index] = self._take(find(members[index], snapshot))
        return matches

    def match_former(self, former_members: Sequence[FormerMember]) -> list[tuple[FormerMember, Character]]:
        """Returns the former members that are on this server, each with its character."""
        matched = []
        for former in former_members:
            character = self._take(self._find_former(former))
            if character:
                matched.append((former, character))
        return matched

    def require_free(self, new: Sequence[Snapshot]) -> None:
        """Refuses new sheets whose names are taken, or that the server has no room for."""
        taken_names = []
        for snapshot in new:
            holder = self._find_by_name(snapshot.name, npc=snapshot.owner_id is None)
            if holder:
                taken_names.append(holder.name)
        if taken_names:
            raise Refusal(
                f"A different sheet is already called {listed(taken_names)}. Rename it here or in the file."
            )
        unique_names.require_room(self._table, len(new))

    def _find_by_uid(self, uid: str | None, *, npc: bool) -> Character | None:
        if uid is None:
            return None
        return self._by_uid.get((npc, uid))

    def _find_by_name(self, name: str, *, npc: bool) -> Character | None:
        return self._by_name.get((npc, fold(name)))

    def _find_former(self, former: FormerMember) -> Character | None:
        """Returns the character with that id, or else the one with that name and owner."""
        character = self._find_by_uid(former.id, npc=False)
        if character:
            return character
        namesake = self._find_by_name(former.name, npc=False)
        if namesake and str(namesake.row.owner_id) == former.owner:
            return namesake
        return None

    def _find_namesake(self, member: Member, snapshot: Snapshot) -> Character | None:
        """Returns the character with that name and game, if it also has that owner or the very same stats."""
        namesake = self._find_by_name(member.name, npc=member.npc)
        if namesake is None or namesake.row.system != snapshot.sheet.system:
            return None
        if namesake.row.owner_id == snapshot.owner_id:
            return namesake
        if member.owner and namesake.row.sheet == snapshot.sheet and snapshot.sheet.stats():
            return namesake  # it has been given away since
        return None

    def _find_renamed(self, member: Member, snapshot: Snapshot) -> Character | None:
        """Returns the owner's only character with those very stats, for a file that has no ids."""
        if member.id or not member.owner or not snapshot.sheet.stats():
            return None
        alike = []
        for character in self._by_owner[snapshot.owner_id]:
            if character.row.id not in self._taken_ids and character.row.sheet == snapshot.sheet:
                alike.append(character)
        if len(alike) != 1:
            return None
        return alike[0]

    def _take(self, character: Character | None) -> Character | None:
        """Marks a character as matched and returns it, or returns None if it was matched before."""
        if character is None or character.row.id in self._taken_ids:
            return None
        self._taken_ids.add(character.row.id)
        return character


def _summarize(
    table: Table, file: CampaignFile, members: list[MemberPlan], erased: Collection[str]
) -> RestoreSummary:
    """Returns what the GM is told of the plan."""
    absent_gms = _absent_gms(table, file)
    other_gm_ids = [int(gm) for gm in absent_gms if gm not in erased]
    gm_names = display_names.names_of(table, other_gm_ids)
    erased_count = len(absent_gms) - len(other_gm_ids)
    new = []
    back = []
    waiting = []
    kept = []
    for member, existing, snapshot, joins in members:
        if existing is None and snapshot is None:
            erased_count += 1
        elif existing is None:
            new.append(member.name)
        elif not joins:
            waiting.append(existing.name)
        else:
            if not existing.in_party:
                back.append(existing.name)
            # Said only of sheets that the GM may see, or an edited file could probe a stranger's stats.
            if existing.name != member.name or existing.row.sheet != member.sheet:
                kept.append(existing.name)
    return RestoreSummary(
        new=new,
        back=back,
        waiting=waiting,
        kept=kept,
        other_gms={user_id: gm_names.get(user_id) for user_id in other_gm_ids},
        other_roles=_absent_roles(table, file),
        part=file.part,
        erased=erased_count,
    )


def _absent_gms(table: Table, file: CampaignFile) -> list[str]:
    """Returns the ids of the file's GMs, each once, apart from the caller and this campaign's own GMs."""
    appointed = table.session.scalars(select(Gm.user_id).where(Gm.campaign_id == table.campaign.id))
    present_ids = {table.caller.user_id, *appointed}
    return [gm for gm in dict.fromkeys(file.gms) if int(gm) not in present_ids]


def _absent_roles(table: Table, file: CampaignFile) -> list[GmRole]:
    """Returns the file's GM roles, each once, apart from this campaign's own."""
    roles = {int(role.id): GmRole(id=int(role.id), name=role.name) for role in file.gm_roles}
    present_ids = {role.id for role in table.campaign.gm_roles}
    return [role for role in roles.values() if role.id not in present_ids]
