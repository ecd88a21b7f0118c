"""An import that waits for its Import button."""

from pydantic import Field

from bot.records.rosters import FileRoster, RosterRow
from bot.records.transfer import CampaignFile, FormerMember, Incoming, Member
from bot.rules.document import Document


class Draft(Document):
    incoming: tuple[Incoming, ...] = ()  # as the first release stored it
    basis: tuple[tuple[int, int] | None, ...] = ()  # the id and revision of each known sheet, as previewed
    rosters: tuple[FileRoster, ...] = ()
    left_out: tuple[int, ...] = ()  # places in `rosters`
    with_name_only: bool = False
    spellings: dict[str, str] = Field(default_factory=dict)  # each doubtful name, and the one chosen
    namesakes_are_npcs: bool | None = None  # rows that have an NPC's name, and don't say which they are
    campaign: CampaignFile | None = None  # in place of all the above

    def all_rosters(self) -> tuple[FileRoster, ...]:
        return self.rosters or (FileRoster(rows=tuple(RosterRow(**dict(row)) for row in self.incoming)),)

    def mentions(self) -> set[str]:
        """The names of the players' sheets in it, and any Discord ids."""
        rows = [row for roster in self.all_rosters() for row in roster.rows if not row.character.npc]
        found = [text for row in rows for text in (row.character.name, row.owner)]
        if file := self.campaign:
            people: list[Member | FormerMember] = [
                *(member for member in file.characters if not member.npc),
                *file.left,
            ]
            found += [person for saved in file.saved for person in saved.people]
            found += [*file.gms, *(text for each in people for text in (each.name, each.owner))]
        return set(filter(None, found))
