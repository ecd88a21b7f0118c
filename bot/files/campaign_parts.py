"""Splits a campaign's export into files that each fit one upload.

Each part is a whole campaign file, with the same name, turn, rules and fight, so they import in any order.
"""

from collections.abc import Iterator

from bot import limits
from bot.files.exports import campaign_json, is_importable
from bot.records.transfer import CampaignFile, FilePart, FormerMember, Member, SavedData

Item = Member | FormerMember | SavedData
_INDENT = 4  # of each line of an item, within the file
_SLACK = 1_000  # bytes, for a part's number and the brackets of its lists


def importable_parts(campaign: CampaignFile) -> list[bytes]:
    """Writes the campaign as one file if that fits an upload, and otherwise as several."""
    if len(campaign.characters) <= limits.UPLOAD_SHEETS:
        whole = campaign_json(campaign)
        if is_importable(len(campaign.characters), whole):
            return [whole]
    groups = _grouped_items(campaign)
    files = []
    for number, items in enumerate(groups, 1):
        part = FilePart(number=number, of=len(groups))
        files.append(campaign_json(_with_only(campaign, items).replace(part=part)))
    return files


class _Group:
    """Collects the items of one part. An item that is added twice is held once."""

    def __init__(self, room: int) -> None:
        self.items: dict[int, Item] = {}
        self._room = room
        self._sheets = 0

    def try_to_add(self, together: list[Item]) -> bool:
        """Adds those items if they all fit, or if it is empty. Says whether it did."""
        new = [item for item in together if id(item) not in self.items]
        size = sum(map(_size, new))
        sheets = self._sheets + sum(isinstance(item, Member) for item in new)
        if self.items and (size > self._room or sheets > limits.UPLOAD_SHEETS):
            return False
        self.items |= {id(item): item for item in new}
        self._room -= size
        self._sheets = sheets
        return True


def _grouped_items(campaign: CampaignFile) -> list[list[Item]]:
    """Returns the items of each part, filling one part before it starts the next."""
    room = limits.UPLOAD_BYTES - len(campaign_json(_with_only(campaign, []))) - _SLACK
    groups = [_Group(room)]
    for together in _inseparable(campaign):
        if not groups[-1].try_to_add(together):
            groups.append(_Group(room))
            groups[-1].try_to_add(together)  # an empty group takes anything
    return [list(group.items.values()) for group in groups]


def _inseparable(campaign: CampaignFile) -> Iterator[list[Item]]:
    """Yields each item with what it needs beside it. A saved roll needs its character and its targets."""
    for member in campaign.characters:
        yield [member]
    for former in campaign.left:
        yield [former]
    by_id = {member.id: member for member in campaign.characters}
    for saved in campaign.saved:
        named = {uid: by_id[uid] for uid in saved.sheet_uids if uid in by_id}
        yield [*named.values(), saved]


def _with_only(campaign: CampaignFile, items: list[Item]) -> CampaignFile:
    return campaign.replace(
        characters=tuple(item for item in items if isinstance(item, Member)),
        left=tuple(item for item in items if isinstance(item, FormerMember)),
        saved=tuple(item for item in items if isinstance(item, SavedData)),
    )


def _size(item: Item) -> int:
    """Returns how many bytes the item takes up in a campaign's file."""
    written = item.model_dump_json(indent=2).encode()
    lines = written.count(b"\n") + 1
    return len(written) + lines * _INDENT + len(",\n")
