"""Rests the party, or any characters that a GM names."""

from collections.abc import Sequence

from bot import limits
from bot.errors import Refusal
from bot.play.core import groups, log_write, rights, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.records.rests import Rest
from bot.rules.pools import AnyReserve
from bot.rules.rest import LeftHurt, rested, why_left_hurt
from bot.text.names import fold
from bot.text.numbers import within


def rest(table: Table, who: str | None, hours: int | None) -> LogEntry:
    """Gives those in `who`, or else the party, that many hours of rest. None is a full rest."""
    require_may_rest(table)
    if who and fold(who):
        return rest_characters(table, groups.named(table, who), hours)
    return rest_characters(table, groups.party(table), hours)


def require_may_rest(table: Table) -> None:
    """Refuses all but GMs, and refuses while there is a fight."""
    table.require_gm("call a rest")
    if table.state.fight:
        raise Refusal("Nobody can rest during a fight. End it first, with /fight end.")


def rest_characters(table: Table, characters: Sequence[Character], hours: int | None) -> LogEntry:
    """Rests those characters, and refuses if that changes none of them. Call `require_may_rest` first."""
    if hours is not None:
        within(hours, 1, limits.HOURS_OF_REST, "hours")
    if not characters:
        raise Refusal(
            f"Nobody is in the party of {table.campaign.name}. Players make a character with /play."
        )
    left_hurt = []
    has_helped = False
    for character in characters:
        rights.require_may_change(table, character, "rest it")
        before = character.condition
        unhelped = _rest_one(table, character, hours)
        left_hurt += [LeftHurt(character.name, reserve, before.away) for reserve in unhelped]
        has_helped = has_helped or character.condition != before
    if not has_helped:
        reasons = why_left_hurt(left_hurt) or ["Nobody resting is hurt, or has a timed status."]
        raise Refusal(" ".join(["That rest would change nothing.", *reasons]))
    only_npcs = all(character.npc for character in characters)
    return log_write.log(table, "rest", detail=Rest(hours=hours), gm_only=only_npcs)


def _rest_one(table: Table, character: Character, hours: int | None) -> list[AnyReserve]:
    """Rests a character, and returns the hurt reserves that got nothing. Time stands still for one away."""
    sheet = character.row.sheet
    before = character.condition
    if not before.away:
        after = rested(sheet, before, hours=hours, recovery=table.state.rules.recovery)
        state_write.set_condition(table, character, after)
    hurt_before = before.hurt_reserves(sheet)
    unhelped = [reserve for reserve in character.condition.hurt_reserves(sheet) if reserve in hurt_before]
    state_write.note_unchanged_reserves(table, character, unhelped)
    return unhelped
