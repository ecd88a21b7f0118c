"""What the panel remembers. It is no part of play, so it is neither logged nor exported."""

from collections.abc import Collection, Mapping

from sqlalchemy import select

from bot import limits
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.panel import TARGET, PanelMemory
from bot.store.models import PanelRow


def recall(table: Table, character: Character | None) -> PanelMemory:
    """A target is not carried into a fight, where it could be a friend, nor out of one."""
    row = character and table.session.get(PanelRow, _key(table, character))
    memory, fight = row.memory if row else PanelMemory(), table.state.fight
    if memory.fight == (now := fight.started_in if fight else None):
        return memory
    return memory.replace(choices={k: value for k, value in memory.choices.items() if k != TARGET}, fight=now)


def keep(table: Table, character: Character | None, choices: Mapping[str, str], used: str = "") -> None:
    if character is None:
        return
    before = recall(table, character)
    uses = dict(before.uses)
    if used:
        uses[used] = uses.pop(used, 0) + 1
    latest = dict(list(uses.items())[-limits.SHEET_ENTRIES :])
    memory = before.replace(choices=before.choices | dict(choices), uses=latest)
    table.session.merge(
        PanelRow(**_key(table, character), used_in=table.caller.interaction_id, memory=memory)
    )
    table.session.flush()


def last_played(table: Table, among: Collection[int]) -> int | None:
    own = PanelRow.campaign_id == table.campaign.id, PanelRow.user_id == table.caller.user_id
    played = table.session.scalars(select(PanelRow.sheet_id).where(*own).order_by(PanelRow.used_in.desc()))
    return next((sheet_id for sheet_id in played.all() if sheet_id in among), None)


def _key(table: Table, character: Character) -> dict[str, int]:
    return {"campaign_id": table.campaign.id, "user_id": table.caller.user_id, "sheet_id": character.row.id}
