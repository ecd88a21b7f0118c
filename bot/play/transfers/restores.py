"""A campaign from its export, applied whole as one entry or not at all."""

from sqlalchemy import select

from bot.errors import Refusal
from bot.play import campaigns
from bot.play.core import display_names, drafts, fighters, log_read, log_write, lookup
from bot.play.core.character import Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers import restore_plan, saved_transfer
from bot.play.transfers.restore_plan import Place, RestorePlan
from bot.records.changes import CampaignState, ConditionChange, PartyPlace
from bot.records.drafts import Draft
from bot.records.log import Changed, LogEntry, Person
from bot.records.previews import Imported, RestorePreview
from bot.records.transfer import CampaignFile
from bot.store.models import Membership
from bot.text.names import same_name


def check_may_import_campaign(table: Table) -> None:
    """Before the file is fetched. Manage Channels is enough to create a campaign from one."""
    if not (table.campaign.is_default and table.caller.manages_channel):
        table.require_gm("import into it")


def start(table: Table, file: CampaignFile) -> Imported | RestorePreview:
    """Imports at once where nothing could be overwritten."""
    founded = _sit_at_its_campaign(table, file)
    saved_transfer.require_readable(file.saved)
    has_party = table.session.scalar(
        select(Membership.sheet_id).where(Membership.campaign_id == table.campaign.id).limit(1)
    )
    if not has_party and table.state == CampaignState():
        return _restore(table, file)._replace(founded=founded)
    plan = restore_plan.plan(table, file)
    known = [(place.member.condition, place.known) for place in plan.places if place.known]
    conditions = [
        Changed(
            old.who,
            ConditionChange(
                before=old.condition,
                after=after,
                reserves=old.condition.reserves_changed(after, old.row.sheet),
            ),
        )
        for after, old in known
        if old.in_party and old.condition != after
    ]
    draft_id = drafts.keep(table, Draft(campaign=file))
    return RestorePreview(
        draft_id, table.campaign.name, file.name, table.state, _state(file), conditions, plan.summary
    )


def confirm(table: Table, draft_id: int) -> Imported:
    file = drafts.take(table, draft_id).campaign
    table.require_gm("import into it")
    if not file:
        raise Refusal("That preview is not of a campaign. Use /campaign import again.")
    return _restore(table, file)


def appoint(table: Table, entry_id: int, member: Person) -> LogEntry:
    """Appoints one of the GMs that an import's file named."""
    entry = log_read.clicked(table, entry_id)
    table.require_gm("appoint its GMs")
    if entry.undone_by:
        raise Refusal(f"That import was undone in #{entry.undone_by}. /campaign gm appoints anyone.")
    if Signer(table).erased([str(member.id)]):
        raise Refusal("They have used /forget since. If they have come back, /campaign gm appoints them.")
    return campaigns.set_gm(table, member, remove=False)


def rejoin(table: Table, campaign_id: int) -> list[LogEntry]:
    table.switch_campaign(campaign_id)
    waiting = [
        c for c in lookup.own_sheets(table) if c.membership and c.membership.may_rejoin and not c.in_party
    ]
    if not waiting:
        raise Refusal(
            f"None of your characters is waiting to rejoin {table.campaign.name}. "
            "/sheet use brings in any of yours."
        )
    display_names.remember(table, table.person)
    entries = []
    for character in waiting:
        log_write.join(table, character)
        entries.append(log_write.log(table, "rejoin", character))
    return entries


def _sit_at_its_campaign(table: Table, file: CampaignFile) -> bool:
    """Creates the file's campaign, in a channel that has none of its own. Returns whether it did."""
    check_may_import_campaign(table)
    may_create = table.caller.manages_channel or table.caller.manages_server
    if table.campaign.is_default and file.name and may_create:
        if namesake := same_name(file.name, campaigns.by_name(table)):
            raise Refusal(
                f"There is already a campaign called {namesake}. Import in one of its channels, "
                "or first use /campaign create here with another name."
            )
        campaigns.create(table, file.name, table.person)
        return True
    table.require_gm("import into it")
    return False


def _state(file: CampaignFile) -> CampaignState:
    return CampaignState(
        turn=file.turn, combat=file.combat, rules=file.rules, fight=file.fight and file.fight.without_log()
    )


def _restore(table: Table, file: CampaignFile) -> Imported:
    plan = restore_plan.plan(table, file)
    after_another_part = file.part is not None and table.state.fight == _state(file).fight
    if not after_another_part:
        _end_the_fight_for_others(table, plan)
    characters = _characters(table, plan.places)
    for (member, _, _, joins), character in zip(plan.places, characters, strict=True):
        if not character:
            continue
        if not joins:
            log_write.set_place(table, character, PartyPlace(may_rejoin=True))
        else:
            log_write.join_by_import(table, character, member.chosen)
        log_write.set_condition(table, character, member.condition)
    for former, character in plan.former:
        log_write.set_condition(table, character, former.condition.with_maximums(character.row.sheet))
    log_write.set_state(table, _state(file))
    placed = zip(plan.places, characters, strict=True)
    saved_transfer.restore(table, file.saved, {p.member.id: c.row.id for p, c in placed if c and p.member.id})
    return Imported(log_write.log(table, "import"), plan.summary.waiting, plan.summary)


def _end_the_fight_for_others(table: Table, plan: RestorePlan) -> None:
    """The file's fight replaces this one, so whoever is not in the file is in neither."""
    in_file = {place.known.row.id for place in plan.places if place.known} | {
        c.row.id for _, c in plan.former
    }
    for character in fighters.marked(table):
        if character.row.id not in in_file:
            after = character.condition.replace(initiative=None, next_initiative=None, last_turn=None)
            log_write.set_condition(table, character, after)


def _characters(table: Table, places: list[Place]) -> list[Character | None]:
    """One for each of the file's, made if need be. None stands for one that /forget erased."""
    new = {at: place.wanted for at, place in enumerate(places) if place.wanted and not place.known}
    made = dict(zip(new, log_write.add_sheets(table, list(new.values())), strict=True))
    for at, character in made.items():
        character.row.uid = places[at].member.id or character.row.uid
    return [place.known or made.get(at) for at, place in enumerate(places)]
