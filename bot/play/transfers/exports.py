"""Sheets and campaigns, gathered for a file."""

from collections import defaultdict

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import audiences, lookup, rights, waiting
from bot.play.core.character import EXISTS, Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers import saved_transfer
from bot.records.transfer import CampaignFile, CharacterData, FormerMember, Member
from bot.records.views import LeftOut
from bot.store.models import EntryRow, Gm, Membership, SheetRow


def sheets(table: Table, typed: str | None) -> list[CharacterData]:
    if typed:
        character = lookup.find(table, typed)
        rights.require_control(table, character, "export it")
        return [_data(character)]
    party = [member for member in lookup.members(table) if table.is_gm or not member.npc]
    if not (seen := party + [own for own in lookup.own_sheets(table) if not own.in_party]):
        raise Refusal("There is no sheet here to export. /sheet create makes one.")
    return [_data(character) for character in seen]


def campaign(table: Table, campaign_id: int | None = None) -> tuple[CampaignFile, int]:
    """Returns that campaign, or the channel's, as a file, and the number of its latest log entry."""
    _open_as_gm(table, campaign_id)
    here, state, signer = table.campaign, table.state, Signer(table)
    name = None if here.is_default else here.name
    party = lookup.members(table)
    chosen = _chosen(party)
    members = tuple(
        Member(
            **dict(_data(member)),
            owner=None if member.npc else str(member.row.owner_id),
            condition=member.condition,
            id=member.row.uid,
            proof=None if member.npc else signer.membership(member.row, name),
            chosen=chosen.get(member.row.id),
        )
        for member in party
    )
    gms = table.session.scalars(select(Gm.user_id).where(Gm.campaign_id == here.id).order_by(Gm.user_id))
    file = CampaignFile(
        name=name,
        turn=state.turn,
        combat=state.combat,
        fight=state.fight and state.fight.without_log(),
        rules=state.rules,
        characters=members,
        gms=tuple(map(str, gms)),
        left=_former_members(table),
        saved=saved_transfer.exported(table),
    )
    return file, here.last_number


def _open_as_gm(table: Table, campaign_id: int | None) -> None:
    if campaign_id:
        table.switch_campaign(campaign_id)
    table.require_gm("export the campaign")


def left_out(table: Table, campaign_id: int | None = None) -> LeftOut:
    """Returns what a GM's export of that campaign, or of the channel's, does not hold."""
    _open_as_gm(table, campaign_id)
    unseen = select(EntryRow.id).where(
        EntryRow.campaign_id == table.campaign.id, audiences.may_browse(table).is_not(True)
    )
    return LeftOut(
        waiting_rolls=len(waiting.with_consequences(table)),
        unseen_entries=table.session.scalar(unseen.limit(1)) is not None,
    )


def _data(character: Character) -> CharacterData:
    return CharacterData(
        name=character.name, npc=character.npc, hidden=character.row.hidden, sheet=character.row.sheet
    )


def _chosen(party: list[Character]) -> dict[int, int]:
    """By sheet id: 1 for the sheet that its owner chose last, 2 for the one before, and so on."""
    choices = defaultdict(list)
    for member in party:
        if member.membership and member.membership.chosen_in:
            choices[member.row.owner_id].append((member.membership.chosen_in, member.row.id))
    ranked = (enumerate(sorted(own, reverse=True), 1) for own in choices.values())
    return {sheet_id: rank for own in ranked for rank, (_, sheet_id) in own}


def _former_members(table: Table) -> tuple[FormerMember, ...]:
    """Without their stats, which a GM may no longer see."""
    gone = (
        Membership.campaign_id == table.campaign.id,
        ~Membership.in_party,
        Membership.condition.is_not(None),
    )
    statement = select(SheetRow, Membership).join(Membership).where(*gone, EXISTS).order_by(SheetRow.id)
    return tuple(
        FormerMember(name=c.name, owner=str(c.row.owner_id), id=c.row.uid, condition=c.condition)
        for c in (Character(*row) for row in table.session.execute(statement))
    )
