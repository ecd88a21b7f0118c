"""Shows, renames, gives away and deletes sheets."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select

from bot.errors import Refusal
from bot.parsing import editing
from bot.play import in_play
from bot.play.core import (
    display_names,
    drafts,
    fighters,
    groups,
    log_write,
    lookup,
    rights,
    state_write,
    unique_names,
    waiting,
)
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.drafts import DeletionDraft
from bot.records.log import LogEntry, Person
from bot.records.views import CharacterView, Deletion, Roster
from bot.rules.sheets import Sheet, character_name
from bot.store.models import Membership
from bot.text.names import fold


def remove_stat(table: Table, typed: str | None, stat: str) -> LogEntry:
    """Takes one entry off a sheet, unless another uses it."""
    character = find_editable(table, typed)
    return edit(table, character, editing.without(character.row.sheet, stat))


def open_form(table: Table, typed: str | None) -> CharacterView:
    """Returns the character for /sheet edit to show in its form."""
    return find_editable(table, typed).view(table.campaign.name)


def reopen_form(table: Table, sheet_id: int) -> CharacterView:
    """Returns the character for a form that a button opens."""
    return find_editable_by_id(table, sheet_id).view(table.campaign.name)


def rename(table: Table, typed: str | None, name: str) -> LogEntry:
    """Changes a character's name. A change of letter case alone is allowed."""
    character = find_editable(table, typed)
    name = character_name(name)
    if name == character.name:
        raise Refusal(f"That is already {name}'s name. Type the new one.")
    if fold(name) != character.row.folded:
        unique_names.require_free(table, [name], npc=character.npc)
    state_write.set_sheet(table, character, character.snapshot.replace(name=name))
    return log_write.log(table, "rename", character)


def give(table: Table, typed: str | None, player: Person) -> LogEntry:
    """Hands a player's character to another player."""
    character = lookup.find(table, typed, whole_server=table.caller.manages_server)
    rights.require_may_give(table, character)
    if character.npc:
        raise Refusal(
            f"{character.name} is an NPC, and stays with its campaign. /sheet export saves its stats."
        )
    if character.row.owner_id == player.id:
        raise Refusal(f"{character.name} is already theirs. Pick another player.")
    waiting.require_settled_everywhere(table, character)
    state_write.set_sheet(table, character, character.snapshot.replace(owner_id=player.id))
    in_play.set_examples_aside(table, [character])
    return log_write.log(table, "give", character, member=player)


def ask_to_delete(table: Table, typed: str | None) -> CharacterView:
    """Returns the character, with the campaigns that it plays in, for the caller to confirm."""
    character = lookup.find(table, typed, whole_server=table.caller.manages_server)
    rights.require_may_delete(table, character)
    plays_in = tuple(party.name for party in rights.parties_of(table, character))
    return character.view(table.campaign.name)._replace(plays_in=plays_in)


def ask_to_delete_several(table: Table, typed: str | None, who: str) -> Deletion:
    """Returns the characters in `who` for the caller to confirm. A draft keeps just which they are."""
    characters = groups.one_or_several(table, typed, who)
    rights.look_up_parties(table, characters)
    for character in characters:
        rights.require_may_delete(table, character)
    revisions = {character.row.id: character.row.revision for character in characters}
    draft_id = drafts.keep(table, DeletionDraft(revisions=revisions))
    return Deletion(draft_id, table.campaign.name, [character.who for character in characters])


def delete(table: Table, revisions: Mapping[int, int]) -> LogEntry:
    """Deletes the sheets, unless one has changed since the caller was asked. Each is an id and a revision."""
    characters = [_find_by_id(table, sheet_id) for sheet_id in revisions]
    for character in characters:
        rights.require_may_delete(table, character)
        if character.row.revision != revisions[character.row.id]:
            raise Refusal(
                f"{character.name}'s sheet has changed since you were asked. Use /sheet delete again."
            )
        waiting.require_settled_everywhere(table, character)
        state_write.set_sheet(table, character, None)
    return log_write.log(table, "delete", groups.only_one(characters))


def delete_several(table: Table, draft_id: int) -> LogEntry:
    """Deletes the sheets that `ask_to_delete_several` listed."""
    return delete(table, drafts.take(table, draft_id, DeletionDraft).revisions)


def unhide(table: Table, typed: str | None, who: str | None) -> LogEntry:
    """Lets the players know of the hidden NPC in `typed`, or of each in `who`."""
    table.require_gm("reveal an NPC")
    npcs = groups.one_or_several(table, typed, who, fits=lambda character: character.row.hidden)
    for npc in npcs:
        if not npc.row.hidden:
            raise Refusal(f"{npc.name} is not hidden. /sheet list marks the NPCs that are.")
        state_write.set_sheet(table, npc, npc.snapshot.replace(hidden=False))
        fighters.give_back_hidden_turn(table, npc)
    if len(npcs) == 1:
        return log_write.log(table, "unhide", npcs[0], gm_only=False)
    return log_write.log(table, "unhide", targets=npcs, gm_only=False)


def hide(table: Table, typed: str | None, who: str | None) -> LogEntry:
    """Hides the NPC in `typed` from the players, or each in `who`."""
    table.require_gm("hide an NPC")
    if not fold(typed or who or ""):
        raise Refusal("Name the NPC to hide in the character option, or several in who.")
    npcs = groups.one_or_several(table, typed, who, fits=lambda character: not character.row.hidden)
    for npc in npcs:
        if not npc.npc:
            raise Refusal(f"{npc.name} is a player's, and only an NPC can be hidden. Try /sheet away.")
        if npc.row.hidden:
            raise Refusal(f"{npc.name} is already hidden. /sheet reveal shows it to the players.")
        state_write.set_sheet(table, npc, npc.snapshot.replace(hidden=True))
    return log_write.log(table, "hide", groups.only_one(npcs))


def use(table: Table, typed: str | None) -> LogEntry:
    """Makes one of the caller's characters their usual one here, which also brings it into the party."""
    character = lookup.find(table, typed)
    if not rights.owns(table, character):
        raise Refusal(
            f"/sheet use chooses among your own sheets, and {character.name} is not one. "
            "A GM rolls for others with the character option."
        )
    display_names.remember(table, table.person)
    state_write.make_usual(table, character)
    in_play.set_examples_aside(table, [character])
    return log_write.log(table, "use", character)


def leave(table: Table, typed: str | None) -> LogEntry:
    """Takes a player's character out of the party, and keeps its condition."""
    character = lookup.find(table, typed)
    rights.require_control(table, character, "take it out of the party")
    if character.npc:
        raise Refusal(
            f"{character.name} is an NPC, and stays with its campaign. Try /sheet away or /sheet delete."
        )
    if not character.in_party:
        raise Refusal(f"{character.name} is not in the party of {table.campaign.name}.")
    rights.require_unlocked_here(table, character)
    state_write.leave(table, character)
    return log_write.log(table, "leave", character)


def show(table: Table, typed: str | None) -> CharacterView:
    """Returns a character whose sheet the caller may see, with the name of its owner."""
    character = lookup.find(table, typed)
    rights.require_sight(table, character)
    owner_name = display_names.names_of(table, [character.row.owner_id]).get(character.row.owner_id)
    return character.view(table.campaign.name)._replace(
        owner_name=owner_name, may_edit=rights.may_edit(table, character)
    )


def roster(table: Table) -> Roster:
    """Returns the characters that the caller may know of."""
    characters = lookup.in_view(table)
    owner_names = display_names.names_of(table, (listed.who.owner_id for listed in characters))
    return Roster(table.campaign.name, characters, owner_names)


def find_editable(table: Table, typed: str | None) -> Character:
    """Finds a character by name, and refuses unless the caller may edit it."""
    character = lookup.find(table, typed)
    rights.require_edit(table, character)
    return character


def _find_by_id(table: Table, sheet_id: int) -> Character:
    """Finds a character by id. Refuses another campaign's NPC, or one hidden from the caller."""
    character = lookup.by_id(table, sheet_id)
    is_of_another_campaign = character.row.campaign_id not in (None, table.campaign.id)
    if is_of_another_campaign or (character.row.hidden and not table.is_gm):
        raise Refusal("That NPC is for its own campaign's GMs to change, from one of its channels.")
    return character


def find_editable_by_id(table: Table, sheet_id: int) -> Character:
    """Finds a character by id, and refuses unless the caller may edit it."""
    character = _find_by_id(table, sheet_id)
    rights.require_edit(table, character)
    return character


def edit(table: Table, character: Character, sheet: Sheet, *, remarks: Sequence[str] = ()) -> LogEntry:
    """Replaces the character's sheet. If nothing changes it refuses, and adds `remarks` to say why."""
    _replace_sheet(table, character, sheet, remarks)
    return log_write.log(table, "edit", character)


def edit_one_entry(table: Table, character: Character, sheet: Sheet) -> LogEntry:
    """Works like `edit`, for a change to one entry. Under a new name, it keeps any points lost."""
    old_names = _folded_names(character.row.sheet) - _folded_names(sheet)
    new_names = {fold(entry.name) for entry in set(sheet.entries()) - set(character.row.sheet.entries())}
    _replace_sheet(table, character, sheet, ())
    if old_names and new_names:
        _copy_loss(table, character, old_names.pop(), new_names.pop())
    return log_write.log(table, "edit", character)


def _replace_sheet(table: Table, character: Character, sheet: Sheet, remarks: Sequence[str]) -> None:
    if sheet.stats() == character.row.sheet.stats():
        raise Refusal(
            " ".join([f"{character.name}'s sheet already says that, so nothing changed.", *remarks])
        )
    editing.check_formula_growth(character.row.sheet, sheet)
    state_write.set_sheet(table, character, character.snapshot.replace(sheet=sheet))


def _folded_names(sheet: Sheet) -> set[str]:
    return {fold(entry.name) for entry in sheet.entries()}


def _copy_loss(table: Table, character: Character, old: str, new: str) -> None:
    """Gives a new name the old one's loss. Refuses if it has one in a campaign whose log this is not."""
    elsewhere = select(Membership.condition).where(
        Membership.sheet_id == character.row.id, Membership.campaign_id != table.campaign.id
    )
    if any(condition and old in condition.losses for condition in table.session.scalars(elsewhere)):
        raise Refusal("It has lost points in another campaign. Rename it once it is healed there.")
    losses = character.condition.losses
    if old in losses:
        state_write.set_condition(
            table, character, character.condition.replace(losses=losses | {new: losses[old]})
        )
