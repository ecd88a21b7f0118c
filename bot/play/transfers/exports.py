"""Sheets and campaigns, gathered for a file."""

from collections import defaultdict

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import audiences, lookup, rights, waiting
from bot.play.core.character import EXISTS, Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers import saved_transfer
from bot.records.transfer import CampaignFile, CharacterData, FormerMember, Member, RoleData
from bot.records.views import LeftOut
from bot.store.models import EntryRow, Gm, Membership, SheetRow


def sheets(table: Table, typed: str | None) -> list[CharacterData]:
    """Returns the sheet named, or else the party's and the caller's own, with the NPCs' for a GM."""
    if typed:
        character = lookup.find(table, typed)
        rights.require_control(table, character, "export it")
        return [_character_data(character)]
    characters = [member for member in lookup.members(table) if table.is_gm or not member.npc]
    characters += [own for own in lookup.own_sheets(table) if not own.in_party]
    if not characters:
        raise Refusal("There is no sheet here to export. Use /play to make one.")
    return [_character_data(character) for character in characters]


def campaign(table: Table, campaign_id: int | None = None) -> tuple[CampaignFile, int]:
    """Returns that campaign, or the channel's, as a file, and the number of its latest log entry."""
    _open_as_gm(table, campaign_id)
    state = table.state
    name = None
    if not table.campaign.is_default:
        name = table.campaign.name
    fight = None
    if state.fight:
        fight = state.fight.without_log()
    file = CampaignFile(
        name=name,
        game=state.game,
        turn=state.turn,
        combat=state.combat,
        fight=fight,
        rules=state.rules,
        counters=state.counters,
        characters=_members(table, name),
        gms=_gm_ids(table),
        gm_roles=tuple(RoleData(id=str(role.id), name=role.name) for role in table.campaign.gm_roles),
        left=_former_members(table),
        saved=saved_transfer.exported(table),
    )
    return file, table.campaign.last_number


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


def _open_as_gm(table: Table, campaign_id: int | None) -> None:
    if campaign_id:
        table.switch_campaign(campaign_id)
    table.require_gm("export the campaign")


def _character_data(character: Character) -> CharacterData:
    return CharacterData(
        name=character.name, npc=character.npc, hidden=character.row.hidden, sheet=character.row.sheet
    )


def _members(table: Table, campaign_name: str | None) -> tuple[Member, ...]:
    """Returns the party and the NPCs. Each player's character carries a signed proof that it was here."""
    signer = Signer(table)
    characters = lookup.members(table)
    ranks = _ranks_by_latest_choice(characters)
    members = []
    for character in characters:
        owner = None
        proof = None
        if not character.npc:
            owner = str(character.row.owner_id)
            proof = signer.sign_membership(character.row, campaign_name)
        member = Member(
            **dict(_character_data(character)),
            owner=owner,
            condition=character.condition,
            id=character.row.uid,
            proof=proof,
            chosen=ranks.get(character.row.id),
        )
        members.append(member)
    return tuple(members)


def _ranks_by_latest_choice(characters: list[Character]) -> dict[int, int]:
    """Returns a rank by sheet id: 1 for the sheet that its owner chose last, 2 for the one before…."""
    choices_by_owner = defaultdict(list)
    for character in characters:
        membership = character.membership
        if membership and membership.chosen_in:
            choices_by_owner[character.row.owner_id].append((membership.chosen_in, character.row.id))
    ranks = {}
    for choices in choices_by_owner.values():
        latest_first = sorted(choices, reverse=True)
        for rank, (_, sheet_id) in enumerate(latest_first, start=1):
            ranks[sheet_id] = rank
    return ranks


def _gm_ids(table: Table) -> tuple[str, ...]:
    gms = select(Gm.user_id).where(Gm.campaign_id == table.campaign.id).order_by(Gm.user_id)
    return tuple(str(user_id) for user_id in table.session.scalars(gms))


def _former_members(table: Table) -> tuple[FormerMember, ...]:
    """Returns those who left the party with a condition. Their stats stay out: a GM may not see them now."""
    statement = (
        select(SheetRow, Membership)
        .join(Membership)
        .where(Membership.campaign_id == table.campaign.id, ~Membership.in_party)
        .where(Membership.condition.is_not(None), EXISTS)
        .order_by(SheetRow.id)
    )
    former_members = []
    for row, membership in table.session.execute(statement):
        condition = Character(row, membership).condition
        former = FormerMember(name=row.name, owner=str(row.owner_id), id=row.uid, condition=condition)
        former_members.append(former)
    return tuple(former_members)
