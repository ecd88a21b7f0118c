"""Describes what waits for someone's Save, Import or Delete button."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot import limits
from bot.records.pastes import PasteDraft
from bot.records.rosters import FileRoster, RosterRow
from bot.records.transfer import CampaignFile
from bot.records.uploads import FileChoices, Upload
from bot.records.walks import WalkDraft
from bot.rules.document import Document

TOO_LARGE = (
    f"A preview keeps at most {limits.DRAFT_BYTES >> 20} MiB, and this one would need more. "
    "Send it in smaller parts, or leave out its longest texts."
)


class ImportDraft(Document):
    """Holds an upload of sheets with the choices made on its preview so far, or else a campaign's file."""

    GONE: ClassVar = (
        "That preview was used, cancelled or replaced, or has expired. "
        "Use /sheet import or /campaign import again."
    )
    MOST_KEPT: ClassVar = 1

    kind: Literal["import"] = "import"
    basis: tuple[tuple[int, int] | None, ...] = ()  # the id and revision of each known sheet, as previewed
    upload: Upload | None = None  # read again for each tap
    choices: FileChoices = FileChoices()
    as_npcs: bool | None = None  # the `npc` option
    names: tuple[str, ...] = ()  # of the players' sheets in `upload`
    rosters: tuple[FileRoster, ...] = ()  # stored only if there is no `upload`, as for a JSON export
    left_out: tuple[int, ...] = ()  # places in `rosters`
    with_name_only: bool = False
    without_bad_rows: bool = False
    spellings: dict[str, str] = Field(default_factory=dict)  # each doubtful name, and the one chosen
    namesakes_are_npcs: bool | None = None  # rows that have an NPC's name, and don't say which they are
    campaign: CampaignFile | None = None  # in place of all the above

    def rows(self) -> Iterator[RosterRow]:
        """Yields the rows of every roster, left out or not."""
        for roster in self.rosters:
            yield from roster.rows

    def mentions(self) -> set[str]:
        """Returns the names of the players' sheets in it, and any Discord ids."""
        found: list[str | None] = list(self.names)
        for roster in self.rosters:
            found += roster.without_game
        for row in self.rows():
            if not row.character.npc:
                found += [row.character.name, row.owner]
        if self.campaign:
            found += _mentions_in(self.campaign)
        return {text for text in found if text}


class DeletionDraft(Document):
    """Holds the sheets that someone was asked about deleting, which are too many for a button's id."""

    GONE: ClassVar = "That question was answered, or has expired. Use /sheet delete again."
    MOST_KEPT: ClassVar = 5

    kind: Literal["deletion"] = "deletion"
    revisions: dict[int, int]  # by sheet id

    def mentions(self) -> set[str]:
        return set()


# Each kind has `mentions`, for /forget; `GONE`, the refusal for a button that has outlived it; and
# `MOST_KEPT`, how many one person may have in a campaign.
Draft = Annotated[ImportDraft | PasteDraft | WalkDraft | DeletionDraft, Field(discriminator="kind")]


def _mentions_in(file: CampaignFile) -> list[str | None]:
    found: list[str | None] = list(file.gms)
    for member in file.characters:
        if not member.npc:
            found += [member.name, member.owner]
    for former in file.left:
        found += [former.name, former.owner]
    for saved in file.saved:
        found += saved.people
    return found
