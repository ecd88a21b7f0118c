"""What the panel remembers. It is no part of play, so it is neither logged nor exported."""

from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, select

from bot import limits
from bot.play.core.character import Character
from bot.play.core.screen import key_of, short_key_of
from bot.play.core.table import Table
from bot.records.panel import (
    FOR_ONE_MOVE,
    NONE,
    SELDOM_REPEATED,
    TARGET,
    PanelMemory,
    PanelState,
    values_in,
)
from bot.store.models import PanelRow

_TICKETS_KEPT = 50
_SEVERAL = "*"  # starts the key that stands for several values
_ROW = select(PanelRow).where(
    PanelRow.campaign_id == bindparam("campaign"),
    PanelRow.user_id == bindparam("user"),
    PanelRow.sheet_id == bindparam("sheet"),
)


def recall(table: Table, character: Character | None) -> PanelMemory:
    """Returns what the caller last chose and used with that character.

    A target is not carried into a fight, where it could be a friend, nor out of one.
    """
    memory = _stored(table, character)
    choices = _lasting(memory.choices)  # earlier releases stored a boost too
    fight = table.state.fight
    started_in = fight.started_in if fight else None
    if memory.fight != started_in:
        choices.pop(TARGET, None)
    return memory.replace(choices=choices, fight=started_in)


def ticket_from(discord_id: int) -> str:
    """Returns the ticket that the id of an interaction or a message stands for."""
    return short_key_of("ticket", str(discord_id))


def for_an_id(choices: Mapping[str, str]) -> dict[str, str]:
    """Returns the choices as a control carries them, with a short key in place of several values."""
    short = dict(choices)
    for letter, chosen in choices.items():
        if len(values_in(chosen)) > 1:
            short[letter] = _SEVERAL + key_of("choice", chosen)
    return short


def in_full(shown: Mapping[str, str], remembered: PanelMemory) -> dict[str, str]:
    """Returns a control's choices, with the remembered values in place of each key for several.

    Those may have been chosen since, on another panel. A move compares the keys before it goes ahead.
    """
    full = dict(shown)
    for letter, chosen in shown.items():
        if chosen.startswith(_SEVERAL):
            full[letter] = remembered.choices.get(letter, NONE)
    return full


def without_what_is_spent(state: PanelState, remembered: PanelMemory) -> PanelState:
    """Returns a panel's state without its ticket and its boost, if its move has been made."""
    if state.ticket not in remembered.used_tickets:
        return state
    if state.screen in SELDOM_REPEATED:
        return PanelState(state.campaign_id, state.sheet_id)
    return state.showing(_lasting(state.chosen), ticket="")


def keep(
    table: Table,
    character: Character | None,
    choices: Mapping[str, str],
    *,
    used_move: str = "",
    used_ticket: str = "",
) -> None:
    """Stores the caller's choices for that character. After a move it takes that move's key and ticket."""
    if character is None:
        return
    before = recall(table, character)
    uses = dict(before.uses)
    if used_move:
        uses[used_move] = uses.pop(used_move, 0) + 1  # taken out first, so that the latest comes last
    latest_uses = list(uses.items())[-limits.SHEET_ENTRIES :]
    used_tickets = before.used_tickets
    if used_ticket:
        used_tickets = (*used_tickets, used_ticket)[-_TICKETS_KEPT:]
    memory = before.replace(
        choices=before.choices | _lasting(choices), uses=dict(latest_uses), used_tickets=used_tickets
    )
    row = _row_of(table, character)
    if row is None:
        row = PanelRow(campaign_id=table.campaign.id, user_id=table.caller.user_id, sheet_id=character.row.id)
        table.session.add(row)
        table.loaded.panels[character.row.id] = row
    row.used_in = table.caller.interaction_id
    row.memory = memory


def last_played(table: Table, among: Collection[int]) -> int | None:
    """Returns which of those sheet ids the caller last played from a panel here, or None for none of them."""
    latest_first = (
        select(PanelRow.sheet_id)
        .where(PanelRow.campaign_id == table.campaign.id, PanelRow.user_id == table.caller.user_id)
        .order_by(PanelRow.used_in.desc())
    )
    for sheet_id in table.session.scalars(latest_first).all():
        if sheet_id in among:
            return sheet_id
    return None


def _lasting(choices: Mapping[str, str]) -> dict[str, str]:
    """Returns the choices that outlast a move, as a modifier does and a boost does not."""
    return {letter: value for letter, value in choices.items() if letter not in FOR_ONE_MOVE}


def _stored(table: Table, character: Character | None) -> PanelMemory:
    if character is None:
        return PanelMemory()
    row = _row_of(table, character)
    if row is None:
        return PanelMemory()
    return row.memory


def _row_of(table: Table, character: Character) -> PanelRow | None:
    sheet_id = character.row.id
    if sheet_id not in table.loaded.panels:
        table.loaded.panels[sheet_id] = table.session.scalar(_ROW, table.query_keys() | {"sheet": sheet_id})
    return table.loaded.panels[sheet_id]
