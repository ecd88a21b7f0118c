"""Changes sheets, conditions, the party and the campaign's state.

Each change is noted on the `Table` with its before and after, and the next `log_write.log` stores it.
"""

from collections.abc import Sequence

from sqlalchemy import update
from sqlalchemy.orm.attributes import flag_modified

from bot.play.core import display_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import (
    CampaignState,
    ConditionChange,
    PartyChange,
    PartyPlace,
    SheetChange,
    Snapshot,
    StateChange,
)
from bot.records.log import (
    Changed,
)
from bot.rules.condition import WHOLE, Condition
from bot.rules.pools import AnyReserve
from bot.store.models import Membership, SheetRow, true_or_null
from bot.text.names import fold


def add_sheets(table: Table, snapshots: list[Snapshot]) -> list[Character]:
    """Creates a character from each snapshot, and puts it in this campaign."""
    rows = [_new_sheet_row(table, snapshot) for snapshot in snapshots]
    table.session.add_all(rows)
    if any(row.owner_id == table.caller.user_id for row in rows):
        display_names.remember(table, table.person)
    table.session.flush()
    characters = [Character(row, None) for row in rows]
    for character, snapshot in zip(characters, snapshots, strict=True):
        join(table, character)
        table.unlogged.append(Changed(character.who, SheetChange(before=None, after=snapshot)))
    return characters


def set_sheet(table: Table, character: Character, after: Snapshot | None) -> None:
    """Changes a character's name, owner, hiding and sheet to the snapshot's. None deletes the character."""
    before = None
    if not character.is_deleted:
        before = character.snapshot
    character.row.revision += 1
    if after is None:
        character.row.folded = None
    else:
        _write_snapshot(table, character.row, after)
    table.unlogged.append(Changed(character.who, SheetChange(before=before, after=after)))


def set_condition(table: Table, character: Character, after: Condition) -> None:
    """Changes a character's condition. An entry holds one change to it, however many steps made that."""
    before = character.condition
    if before == after:
        return
    membership = _get_or_add_membership(table, character)
    membership.condition = None if after == WHOLE else after
    membership.in_fight = true_or_null(after.has_been_in_the_fight)
    if after.has_been_in_the_fight != before.has_been_in_the_fight:
        table.loaded.fighters = None

    position = table.unlogged_conditions.get(character.row.id)
    if position is None:
        table.unlogged_conditions[character.row.id] = len(table.unlogged)
        table.unlogged.append(_condition_changed(character, before, after))
    else:
        earlier = table.unlogged[position].change
        assert isinstance(earlier, ConditionChange)
        table.unlogged[position] = _condition_changed(character, earlier.before, after)


def note_unchanged_reserves(table: Table, character: Character, reserves: Sequence[AnyReserve]) -> None:
    """Has the next entry list those reserves as they stand. Call it after any change to the condition."""
    if not reserves:
        return
    if character.row.id not in table.unlogged_conditions:
        table.unlogged_conditions[character.row.id] = len(table.unlogged)
        table.unlogged.append(_condition_changed(character, character.condition, character.condition))
    position = table.unlogged_conditions[character.row.id]
    who, change = table.unlogged[position]
    assert isinstance(change, ConditionChange)
    unchanged = tuple((reserve, reserve) for reserve in reserves)
    table.unlogged[position] = Changed(who, change.replace(reserves=change.reserves + unchanged))


def set_state(table: Table, after: CampaignState) -> None:
    """Changes the campaign's turn, combat, house rules, fight, game and counters."""
    if after != table.state:
        table.unlogged.append(Changed(None, StateChange(before=table.state, after=after)))
        table.campaign.state = after


def join(table: Table, character: Character) -> Membership:
    """Puts a character in the party if it is not there yet, and returns its membership."""
    membership = _get_or_add_membership(table, character)
    if not membership.in_party:
        membership.in_party = True
        membership.may_rejoin = False
        if not character.npc:
            table.party_changed = True
    return membership


def set_place(table: Table, character: Character, after: PartyPlace | None) -> None:
    """Changes its place in the party so that undo can put it back, which `join` and `leave` do not."""
    before = character.place
    if before == after:
        return
    membership = _get_or_add_membership(table, character)
    place = after or PartyPlace()
    membership.in_party = place.in_party
    membership.chosen_in = place.chosen_in
    membership.may_rejoin = place.may_rejoin
    if after is None and membership.condition is None:
        table.session.delete(membership)
        character.membership = None
    table.party_changed = True
    if not character.npc:  # an NPC is in its campaign for as long as it exists
        table.unlogged.append(Changed(character.who, PartyChange(before=before, after=after)))


def join_by_import(table: Table, character: Character, rank: int | None = None) -> None:
    """Puts an imported character in the party, so that undo can take it out again.

    `rank` orders its owner's choices with /sheet use, and 1 was the latest. It is stored negated, so that
    any choice made in this campaign is later still.
    """
    chosen_in = None
    if character.membership:
        chosen_in = character.membership.chosen_in
    if rank and not chosen_in:
        chosen_in = -rank
    set_place(table, character, PartyPlace(in_party=True, chosen_in=chosen_in))


def leave(table: Table, character: Character) -> None:
    """Takes a character out of the party. Its condition is kept for when it returns."""
    membership = _get_or_add_membership(table, character)
    membership.in_party = False
    membership.chosen_in = None
    table.party_changed = True


def make_usual(table: Table, character: Character) -> None:
    """Makes it the character that its owner's commands here use when they name none.

    The choice takes the number of the next entry, which logs it.
    """
    membership = join(table, character)
    membership.chosen_in = table.next_number


def _new_sheet_row(table: Table, snapshot: Snapshot) -> SheetRow:
    row = SheetRow(
        server_id=table.caller.server_id,
        owner_id=snapshot.owner_id,
        campaign_id=None,
        name=snapshot.name,
        folded=fold(snapshot.name),
        system=snapshot.sheet.system,
        hidden=snapshot.hidden,
        revision=0,
        sheet=snapshot.sheet,
    )
    if snapshot.owner_id is None:
        row.campaign_id = table.campaign.id
    return row


def _write_snapshot(table: Table, row: SheetRow, snapshot: Snapshot) -> None:
    row.folded = fold(snapshot.name)
    if snapshot.owner_id != row.owner_id:  # the new owner has not chosen it with /sheet use
        table.session.execute(update(Membership).where(Membership.sheet_id == row.id).values(chosen_in=None))
    row.name = snapshot.name
    row.owner_id = snapshot.owner_id
    row.hidden = snapshot.hidden
    row.sheet = snapshot.sheet
    flag_modified(row, "sheet")


def _condition_changed(character: Character, before: Condition, after: Condition) -> Changed:
    reserves = before.reserves_changed(after, character.row.sheet)
    return Changed(character.who, ConditionChange(before=before, after=after, reserves=reserves))


def _get_or_add_membership(table: Table, character: Character) -> Membership:
    if character.membership is None:
        character.membership = Membership(
            campaign_id=table.campaign.id, sheet_id=character.row.id, in_party=False
        )
        table.session.add(character.membership)
    return character.membership
