"""Showing, copying, renaming, giving away and deleting sheets."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing import editing
from bot.play import in_play
from bot.play.core import display_names, log_write, lookup, rights, unique_names, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import Snapshot
from bot.records.log import LogEntry, Person
from bot.records.views import CharacterView, Roster
from bot.rules.sheets import Sheet, character_name
from bot.text.names import fold


def copy(table: Table, typed: str | None, name: str) -> LogEntry:
    original = lookup.find(table, typed)
    rights.require_control(table, original, "copy it")
    owner_id = None if original.npc else table.caller.user_id
    [made] = add(table, [original.snapshot.replace(name=character_name(name), owner_id=owner_id)])
    return log_write.log(table, "copy", made)


def remove_stat(table: Table, typed: str | None, stat: str) -> LogEntry:
    character = editable(table, typed)
    return edit(table, character, editing.without(character.row.sheet, stat))


def open_form(table: Table, typed: str | None) -> CharacterView:
    return editable(table, typed).portrait(table.campaign.name)


def reopen_form(table: Table, sheet_id: int) -> CharacterView:
    return on_form(table, sheet_id).portrait(table.campaign.name)


def rename(table: Table, typed: str | None, name: str) -> LogEntry:
    character, name = editable(table, typed), character_name(name)
    if name == character.name:
        raise Refusal(f"That is already {name}'s name. Type the new one.")
    if fold(name) != character.row.folded:
        unique_names.require_free(table, [name], npc=character.npc)
    log_write.set_sheet(table, character, character.snapshot.replace(name=name))
    return log_write.log(table, "rename", character)


def give(table: Table, typed: str | None, player: Person) -> LogEntry:
    character = lookup.find(table, typed, anyones=table.caller.manages_server)
    rights.require_may_give(table, character)
    if character.npc:
        raise Refusal(
            f"{character.name} is an NPC, and stays with its campaign. /sheet export saves its stats."
        )
    if character.row.owner_id == player.id:
        raise Refusal(f"{character.name} is already theirs. Pick another player.")
    waiting.require_settled_everywhere(table, character)
    log_write.set_sheet(table, character, character.snapshot.replace(owner_id=player.id))
    return log_write.log(table, "give", character, member=player)


def ask_to_delete(table: Table, typed: str | None) -> CharacterView:
    character = lookup.find(table, typed, anyones=table.caller.manages_server)
    rights.require_may_delete(table, character)
    plays_in = tuple(party.name for party in rights.parties_of(table, character))
    return character.portrait(table.campaign.name)._replace(plays_in=plays_in)


def delete(table: Table, sheet_id: int, revision: int) -> LogEntry:
    character = _by_button(table, sheet_id)
    rights.require_may_delete(table, character)
    if character.row.revision != revision:
        raise Refusal(f"{character.name}'s sheet has changed since you were asked. Use /sheet delete again.")
    waiting.require_settled_everywhere(table, character)
    log_write.set_sheet(table, character, None)
    return log_write.log(table, "delete", character)


def unhide(table: Table, typed: str | None) -> LogEntry:
    table.require_gm("reveal an NPC")
    character = lookup.find(table, typed)
    if not character.row.hidden:
        raise Refusal(f"{character.name} is not hidden. /sheet list marks the NPCs that are.")
    log_write.set_sheet(table, character, character.snapshot.replace(hidden=False))
    return log_write.log(table, "unhide", character, gm_only=False)


def hide(table: Table, typed: str) -> LogEntry:
    table.require_gm("hide an NPC")
    character = lookup.find(table, typed)
    if not character.npc:
        raise Refusal(f"{character.name} is a player's, and only an NPC can be hidden. Try /sheet away.")
    if character.row.hidden:
        raise Refusal(f"{character.name} is already hidden. /sheet reveal shows it to the players.")
    log_write.set_sheet(table, character, character.snapshot.replace(hidden=True))
    return log_write.log(table, "hide", character)


def use(table: Table, typed: str | None) -> LogEntry:
    character = lookup.find(table, typed)
    if not rights.owns(table, character):
        raise Refusal(
            f"/sheet use chooses among your own sheets, and {character.name} is not one. "
            "A GM rolls for others with the character option."
        )
    display_names.remember(table, table.person)
    log_write.make_usual(table, character)
    return log_write.log(table, "use", character)


def leave(table: Table, typed: str | None) -> LogEntry:
    character = lookup.find(table, typed)
    rights.require_control(table, character, "take it out of the party")
    if character.npc:
        raise Refusal(
            f"{character.name} is an NPC, and stays with its campaign. Try /sheet away or /sheet delete."
        )
    if not character.in_party:
        raise Refusal(f"{character.name} is not in the party of {table.campaign.name}.")
    rights.require_unlocked_here(table, character)
    log_write.leave(table, character)
    return log_write.log(table, "leave", character)


def show(table: Table, typed: str | None) -> CharacterView:
    character = lookup.find(table, typed)
    rights.require_sight(table, character)
    owner_name = display_names.names_of(table, [character.row.owner_id]).get(character.row.owner_id)
    return character.portrait(table.campaign.name)._replace(owner_name=owner_name)


def roster(table: Table) -> Roster:
    characters = lookup.in_view(table)
    return Roster(
        table.campaign.name, characters, display_names.names_of(table, (c.who.owner_id for c in characters))
    )


def add(table: Table, snapshots: list[Snapshot]) -> list[Character]:
    unique_names.require_free(
        table, [snapshot.name for snapshot in snapshots], npc=snapshots[0].owner_id is None
    )
    unique_names.require_room(table, len(snapshots))
    if snapshots[0].owner_id:
        in_play.keep(table, snapshots[0].sheet.system)
    return log_write.add_sheets(table, snapshots)


def editable(table: Table, typed: str | None) -> Character:
    character = lookup.find(table, typed)
    rights.require_edit(table, character)
    return character


def _by_button(table: Table, sheet_id: int) -> Character:
    character = lookup.by_id(table, sheet_id)
    if character.row.campaign_id not in (None, table.campaign.id) or (
        character.row.hidden and not table.is_gm
    ):
        raise Refusal("That NPC is for its own campaign's GMs to change, from one of its channels.")
    return character


def on_form(table: Table, sheet_id: int) -> Character:
    character = _by_button(table, sheet_id)
    rights.require_edit(table, character)
    return character


def edit(table: Table, character: Character, sheet: Sheet, remarks: Sequence[str] = ()) -> LogEntry:
    if sheet.stats() == character.row.sheet.stats():
        raise Refusal(
            " ".join([f"{character.name}'s sheet already says that, so nothing changed.", *remarks])
        )
    log_write.set_sheet(table, character, character.snapshot.replace(sheet=sheet))
    return log_write.log(table, "edit", character)
