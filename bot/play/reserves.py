"""Damage, healing and the party's state."""

from bot.errors import Refusal
from bot.play.core import log_write, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.degree import attribute_of
from bot.records.log import Kind, LogEntry
from bot.records.views import CharacterView, Party
from bot.rules.condition import Condition
from bot.rules.reserves import MAX_AMOUNT, Reserve
from bot.rules.sheets import DegreeSheet
from bot.text.numbers import within


def damage(table: Table, typed: str | None, attribute: str, amount: int, bleed: int) -> LogEntry:
    character = lookup.find(table, typed, "degree")
    rights.require_control(table, character, "damage it")
    within(bleed, 0, MAX_AMOUNT, "bleed")
    within(amount, 0 if bleed else 1, MAX_AMOUNT, "amount")
    [before] = _reserves(character, attribute)
    if before.critical:
        raise Refusal(
            f"{character.name}'s {before.attribute} is at critical loss, where damage stops. "
            "A GM can use /reserve heal."
        )
    after = character.condition.with_reserves([before.damaged(amount, bleed)])
    return _apply(table, "damage", character, after)


def heal(table: Table, typed: str | None, attribute: str | None, amount: int | None) -> LogEntry:
    character = _patient(table, typed, "heal")
    if amount is not None:
        within(amount, 1, MAX_AMOUNT, "amount")
    reserves = _reserves(character, attribute)
    if attribute is None and amount is None:  # also clears losses to attributes no longer on the sheet
        after = character.condition.but(losses={})
    else:
        after = character.condition.with_reserves(reserve.healed(amount) for reserve in reserves)
    if after == character.condition:
        raise Refusal(f"{character.name} has nothing to heal there. /reserve show lists who is hurt.")
    return _apply(table, "heal", character, after)


def stabilize(table: Table, typed: str | None, attribute: str | None) -> LogEntry:
    character = _patient(table, typed, "stabilize")
    if not (bleeding := [reserve for reserve in _reserves(character, attribute) if reserve.bleed]):
        raise Refusal(f"{character.name} is not bleeding there. /reserve show lists who is.")
    after = character.condition.with_reserves(reserve.stabilized() for reserve in bleeding)
    return _apply(table, "stabilize", character, after)


def of_one(table: Table, typed: str) -> CharacterView:
    character = lookup.find(table, typed, "degree")
    rights.require_sight(table, character)
    character.sheet(DegreeSheet)
    return character.portrait(table.campaign.name)


def party(table: Table) -> Party:
    name = table.campaign.name
    seen = [member for member in lookup.members(table) if table.is_gm or not member.npc]
    return Party(name, table.scene, [member.portrait(name) for member in seen])


def _patient(table: Table, typed: str | None, doing: str) -> Character:
    table.require_gm(doing)
    character = lookup.find(table, typed, "degree")
    rights.require_present(table, character)
    return character


def _reserves(character: Character, attribute: str | None) -> list[Reserve]:
    sheet = character.sheet(DegreeSheet)
    if attribute is None:
        return character.condition.hurt_reserves(sheet)
    return [character.condition.reserve(sheet, attribute_of(character, attribute))]


def _apply(table: Table, kind: Kind, character: Character, after: Condition) -> LogEntry:
    log_write.join(table, character)
    log_write.set_condition(table, character, after)
    return log_write.log(table, kind, character)
