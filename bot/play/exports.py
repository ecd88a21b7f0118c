"""Sheets and campaigns, gathered for a file."""

from bot.errors import Refusal
from bot.play.core import lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.transfer import CampaignFile, CharacterData, Member


def sheets(table: Table, typed: str | None) -> list[CharacterData]:
    if typed:
        character = lookup.find(table, typed)
        rights.require_control(table, character, "export it")
        return [_portable(character)]
    party = [member for member in lookup.members(table) if table.is_gm or not member.npc]
    if not (seen := party + [own for own in lookup.own_sheets(table) if not own.in_party]):
        raise Refusal("There is no sheet here to export. /sheet create makes one.")
    return [_portable(character) for character in seen]


def campaign(table: Table) -> tuple[CampaignFile, int]:
    """The campaign as a file, and the number of its latest log entry."""
    table.require_gm("export the campaign")
    here, scene = table.campaign, table.scene
    members = tuple(
        Member(
            **dict(_portable(member)),
            owner=None if member.npc else str(member.row.owner_id),
            condition=member.condition,
        )
        for member in lookup.members(table)
    )
    name = None if here.is_default else here.name
    file = CampaignFile(
        name=name, turn=scene.turn, combat=scene.combat, rules=scene.rules, characters=members
    )
    return file, here.last_number


def _portable(character: Character) -> CharacterData:
    return CharacterData(
        name=character.name, npc=character.npc, hidden=character.row.hidden, sheet=character.row.sheet
    )
