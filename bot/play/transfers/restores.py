"""Importing a campaign from its export, whole and as one entry, or not at all."""

from sqlalchemy import select

from bot.errors import Refusal
from bot.play import campaigns, gms
from bot.play.core import display_names, drafts, fighters, log_read, log_write, lookup, passing, state_write
from bot.play.core.character import Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers import saved_transfer
from bot.play.transfers.restore_plan import MemberPlan, RestorePlan, plan_restore
from bot.records.changes import CampaignState, ConditionChange, PartyPlace
from bot.records.drafts import ImportDraft
from bot.records.gms import GmRole
from bot.records.log import Changed, LogEntry, Person
from bot.records.previews import Imported, RestorePreview
from bot.records.transfer import CampaignFile
from bot.rules.order import Fight
from bot.store.models import Membership
from bot.text.names import same_name


def require_may_import(table: Table) -> None:
    """Refuses a caller who may not import a campaign here. It is asked before the file is fetched.

    Manage Channels is enough to create a campaign from a file.
    """
    if not (table.campaign.is_default and table.caller.manages_channel):
        table.require_gm("import into it")


def start(table: Table, file: CampaignFile) -> Imported | RestorePreview:
    """Imports the file at once if nothing could be overwritten, or else returns a preview to confirm."""
    require_may_import(table)
    founded = _create_campaign_if_none(table, file)
    if not founded:
        table.require_gm("import into it")
    saved_transfer.require_readable(file.saved)
    if _is_unplayed(table):
        return _restore(table, file)._replace(founded=founded)
    plan = plan_restore(table, file)
    conditions = _condition_changes(plan)
    draft_id = drafts.keep(table, ImportDraft(campaign=file))
    return RestorePreview(
        draft_id=draft_id,
        campaign=table.campaign.name,
        source=file.name,
        before=table.state,
        after=_state_after(table, file),
        conditions=conditions,
        summary=plan.summary,
    )


def confirm(table: Table, draft_id: int) -> Imported:
    """Imports the file that a preview showed."""
    file = drafts.take(table, draft_id, ImportDraft).campaign
    table.require_gm("import into it")
    if not file:
        raise Refusal("That preview is not of a campaign. Use /campaign import again.")
    return _restore(table, file)


def appoint(table: Table, entry_id: int, member: Person) -> LogEntry:
    """Appoints one of the GMs that an import's file named."""
    _require_may_appoint(table, entry_id)
    if Signer(table).erased([str(member.id)]):
        raise Refusal("They have used /forget since. If they have come back, /campaign gm appoints them.")
    return gms.set_gm(table, member, remove=False)


def appoint_role(table: Table, entry_id: int, role: GmRole) -> LogEntry:
    """Appoints one of the roles that an import's file named."""
    _require_may_appoint(table, entry_id)
    return gms.set_role(table, role, remove=False)


def rejoin(table: Table, campaign_id: int) -> list[LogEntry]:
    """Brings back into the party each of the caller's characters that an import left waiting."""
    table.switch_campaign(campaign_id)
    waiting = [character for character in lookup.own_sheets(table) if _is_waiting_to_rejoin(character)]
    if not waiting:
        raise Refusal(
            f"None of your characters is waiting to rejoin {table.campaign.name}. "
            "/sheet use brings in any of yours."
        )
    display_names.remember(table, table.person)
    entries = []
    for character in waiting:
        state_write.join(table, character)
        entries.append(log_write.log(table, "rejoin", character))
    return entries


def _require_may_appoint(table: Table, import_id: int) -> None:
    entry = log_read.tapped_entry(table, import_id)
    table.require_gm("appoint its GMs")
    if entry.undone_by:
        raise Refusal(f"That import was undone in #{entry.undone_by}. /campaign gm appoints anyone.")


def _is_waiting_to_rejoin(character: Character) -> bool:
    place = character.place
    return place is not None and place.may_rejoin and not place.in_party


def _create_campaign_if_none(table: Table, file: CampaignFile) -> bool:
    """Creates the file's campaign, if this channel has none and the caller may. Says whether it did."""
    may_create = table.caller.manages_channel or table.caller.manages_server
    if not (table.campaign.is_default and file.name and may_create):
        return False
    namesake = same_name(file.name, campaigns.by_name(table))
    if namesake:
        raise Refusal(
            f"There is already a campaign called {namesake}. Import in one of its channels, "
            "or first use /campaign create here with another name."
        )
    campaigns.create(table, file.name, table.person)
    return True


def _is_unplayed(table: Table) -> bool:
    """Says whether the campaign has no character with a place in it, and the state that it began with."""
    any_member = select(Membership.sheet_id).where(Membership.campaign_id == table.campaign.id).limit(1)
    return table.session.scalar(any_member) is None and table.state == CampaignState(game=table.state.game)


def _condition_changes(plan: RestorePlan) -> list[Changed]:
    """Returns how the import would change the conditions of those who are in the party now."""
    changes = []
    for planned in plan.members:
        character = planned.existing
        if character is None or not character.in_party:
            continue
        before = character.condition
        after = planned.member.condition
        if before != after:
            reserves = before.reserves_changed(after, character.row.sheet)
            changes.append(
                Changed(character.who, ConditionChange(before=before, after=after, reserves=reserves))
            )
    return changes


def _state_after(table: Table, file: CampaignFile) -> CampaignState:
    """Returns the state that the import leaves. A file that names no game keeps the campaign's."""
    fight = None
    if file.fight:
        fight = file.fight.without_log()
    game = file.game or table.state.game
    return CampaignState(
        turn=file.turn, combat=file.combat, rules=file.rules, fight=fight, game=game, counters=file.counters
    )


def _restore(table: Table, file: CampaignFile) -> Imported:
    """Writes the file's characters, conditions, state and saved rolls, and logs them as one entry."""
    plan = plan_restore(table, file)
    state = _state_after(table, file)
    follows_another_part = file.part is not None and table.state.fight == state.fight
    if not follows_another_part:
        _end_the_fight_for_others(table, plan)
    sheet_ids_by_uid = {}
    for planned, character in _find_or_create_characters(table, plan.members):
        _restore_member(table, planned, character)
        if planned.member.id:
            sheet_ids_by_uid[planned.member.id] = character.row.id
    for former, character in plan.former:
        state_write.set_condition(table, character, former.condition.with_maximums(character.row.sheet))
    state_write.set_state(table, state)
    if state.fight and file.part is None:  # another part may have the holder
        _find_the_turn(table, state.fight)
    saved_transfer.restore(table, file.saved, sheet_ids_by_uid)
    logged = log_write.log(table, "import")
    return Imported(logged, absent=plan.summary.waiting, summary=plan.summary)


def _restore_member(table: Table, planned: MemberPlan, character: Character) -> None:
    """Gives a character the file's condition, and its place in the party or an invitation back."""
    if planned.joins:
        state_write.join_by_import(table, character, rank=planned.member.chosen)
    else:
        state_write.set_place(table, character, PartyPlace(may_rejoin=True))
    state_write.set_condition(table, character, planned.member.condition)


def _end_the_fight_for_others(table: Table, plan: RestorePlan) -> None:
    """Takes whoever is not in the file out of the fight, since the file's fight replaces this one."""
    ids_in_file = {planned.existing.row.id for planned in plan.members if planned.existing}
    ids_in_file |= {character.row.id for _, character in plan.former}
    for character in fighters.with_fight_state(table):
        if character.row.id not in ids_in_file:
            state_write.set_condition(table, character, character.condition.without_the_fight())


def _find_the_turn(table: Table, fight: Fight) -> None:
    """Gives the turn to the next fighter if the file leaves it with nobody who can take it."""
    holder = passing.holder(table, fight)
    if fight.awaits_initiative or (holder and not passing.why_it_cannot_go_on(table, holder)):
        return
    passing.end_the_turn(table, fight)
    passing.give_the_turn(table, fight)


def _find_or_create_characters(table: Table, members: list[MemberPlan]) -> list[tuple[MemberPlan, Character]]:
    """Returns each member with its character, which is made if need be. One that /forget erased is not."""
    new_snapshots = [planned.snapshot for planned in members if planned.snapshot and not planned.existing]
    created = iter(state_write.add_sheets(table, new_snapshots))
    pairs = []
    for planned in members:
        if planned.existing:
            pairs.append((planned, planned.existing))
        elif planned.snapshot:
            character = next(created)
            if planned.member.id:
                character.row.uid = planned.member.id
            pairs.append((planned, character))
    return pairs
