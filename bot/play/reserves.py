"""Damage, healing and the party's state. A pool is treated as an attribute's reserve is."""

from collections.abc import Callable
from contextlib import suppress

from bot import limits
from bot.errors import Refusal
from bot.play.core import groups, log_write, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.dice import RolledAmount
from bot.records.log import Kind, LogEntry
from bot.records.views import CharacterView, Party
from bot.rules import expressions, pools, reserves
from bot.rules.condition import Condition
from bot.rules.fights import health
from bot.rules.pools import AnyReserve, PoolReserve
from bot.rules.sheets import BLANK
from bot.text.names import fold, listed, pick, starting_with
from bot.text.numbers import within

Fits = Callable[[Character], bool]


def damage(
    table: Table,
    typed: str | None,
    attribute: str,
    amount: int | None,
    bleed: int,
    roll: str | None = None,
    who: str | None = None,
) -> LogEntry:
    """A `roll` is made once, however many it hurts."""
    characters = _characters(table, typed, who, _has(attribute))
    for character in characters:
        rights.require_may_change(table, character, "damage it")
    hit = [(character, _reserve(character, attribute)) for character in characters]
    within(bleed, 0, reserves.MAX_AMOUNT, "bleed")
    if (amount is None) == (roll is None) and not (bleed and amount is None):
        raise Refusal("Give either an amount, such as 4, or a roll, such as 2d6+2.")
    if amount is not None:
        within(amount, 0 if bleed else 1, _most([reserve for _, reserve in hit]), "amount")
    if all(_damaged(character, reserve, 1, bleed) == character.condition for character, reserve in hit):
        character, reserve = hit[0]
        state = "at 0" if isinstance(reserve, PoolReserve) else "at critical loss"
        raise Refusal(
            f"{character.name}'s {reserve.name} is {state}, where damage stops. A GM can use /reserve heal."
        )
    if bleed:
        _require_room_to_bleed(table, sum(not reserve.bleed for _, reserve in hit))
    rolled = _roll(table, roll, characters) if roll is not None else None
    points = max(0, rolled.rolled.total) if rolled else amount or 0
    return _apply(table, "damage", [(c, _damaged(c, reserve, points, bleed)) for c, reserve in hit], rolled)


def heal(
    table: Table, typed: str | None, attribute: str | None, amount: int | None, who: str | None = None
) -> LogEntry:
    healed = []
    for character in _patients(table, typed, who, attribute, "heal"):
        hurt = _reserves(character, attribute)
        if amount is not None:
            within(amount, 1, _most(hurt), "amount")
        if attribute is None and amount is None:  # losses to reserves since taken off the sheet go too
            healed.append((character, character.condition.replace(losses={})))
        else:
            healed.append((character, character.condition.with_reserves(r.healed(amount) for r in hurt)))
    if all(after == character.condition for character, after in healed):
        names = listed(character.name for character, _ in healed)
        verb = "has" if len(healed) == 1 else "have"
        raise Refusal(f"{names} {verb} nothing to heal there. /reserve show lists who is hurt.")
    return _apply(table, "heal", healed)


def stabilize(table: Table, typed: str | None, attribute: str | None, who: str | None = None) -> LogEntry:
    stable = [
        (
            character,
            character.condition.with_reserves(r.stabilized() for r in _reserves(character, attribute)),
        )
        for character in _patients(table, typed, who, attribute, "stabilize")
    ]
    if all(after == character.condition for character, after in stable):
        names = listed(character.name for character, _ in stable)
        verb = "is" if len(stable) == 1 else "are"
        raise Refusal(f"{names} {verb} not bleeding there. /reserve show lists who is.")
    return _apply(table, "stabilize", stable)


def of_one(table: Table, typed: str) -> CharacterView:
    character = _one(table, typed, _has(None))
    if character.npc and not table.is_gm:
        raise Refusal(f"{character.name} is {character.health}. It is an NPC, so only a GM sees its numbers.")
    rights.require_sight(table, character)
    if not _has(None)(character):
        raise Refusal(f"{character.name} has no pool or reserve. /sheet set adds one, as in pool Ammo 12.")
    return character.portrait(table.campaign.name)


def party(table: Table) -> Party:
    """Those of it who are hurt, and for a GM the NPCs who are."""
    name = table.campaign.name
    hurt = lookup.by_ids(
        table, [sheet_id for sheet_id, now in lookup.conditions(table).items() if now.losses]
    )
    seen = [c for _, c in sorted(hurt.items()) if c.in_party and not c.deleted and (table.is_gm or not c.npc)]
    return Party(name, table.state, [member.portrait(name) for member in seen])


def _has(attribute: str | None) -> Fits:
    def has(character: Character) -> bool:
        names = [reserve.name for reserve in character.condition.reserves(character.row.sheet)]
        return bool(names if attribute is None else starting_with(attribute, names))

    return has


def _characters(table: Table, typed: str | None, who: str | None, fits: Fits) -> list[Character]:
    if not (who and fold(who)):
        return [_one(table, typed, fits)]
    if typed and fold(typed):
        raise Refusal("Give character or who, not both. The who option takes several names, split by commas.")
    # Whether an NPC fits would tell a player what is on its sheet.
    return groups.named(table, who, fits=lambda each: (each.npc and not table.is_gm) or fits(each))


def _one(table: Table, typed: str | None, fits: Fits) -> Character:
    """These commands name no game, so of those that could be meant it is the one with such a reserve."""
    with suppress(Refusal):
        if fits(character := lookup.find(table, typed)):
            return character
    fitting = {}
    for system in BLANK:
        with suppress(Refusal):
            if fits(character := lookup.find(table, typed, system)):
                fitting[character.row.id] = character
    meant = [character for character in fitting.values() if character.in_party] or list(fitting.values())
    return meant[0] if len(meant) == 1 else lookup.find(table, typed)


def _patients(
    table: Table, typed: str | None, who: str | None, attribute: str | None, doing: str
) -> list[Character]:
    table.require_gm(doing)
    characters = _characters(table, typed, who, _has(attribute))
    for character in characters:
        rights.require_may_change(table, character, f"{doing} it")
    return characters


def _reserve(character: Character, typed: str) -> AnyReserve:
    by_name = {reserve.name: reserve for reserve in character.condition.reserves(character.row.sheet)}
    kinds = dict.fromkeys("pool" if isinstance(r, PoolReserve) else "attribute" for r in by_name.values())
    what = f"{' or '.join(kinds) or 'pool'} on {character.name}'s sheet"
    return by_name[pick(typed, by_name, what, "/sheet set adds one.")]


def _reserves(character: Character, typed: str | None) -> list[AnyReserve]:
    if typed is None:
        return character.condition.hurt_reserves(character.row.sheet)
    return [_reserve(character, typed)]


def _most(hit: list[AnyReserve]) -> int:
    return (
        pools.MAX_AMOUNT if any(isinstance(reserve, PoolReserve) for reserve in hit) else reserves.MAX_AMOUNT
    )


def _damaged(character: Character, reserve: AnyReserve, amount: int, bleed: int) -> Condition:
    return health.damaged(character.row.sheet, character.condition, reserve, amount, bleed)


def _roll(table: Table, text: str, characters: list[Character]) -> RolledAmount:
    """Names are those of whoever is hurt, if that is one character."""
    numbers = characters[0].numbers if len(characters) == 1 else {}
    return RolledAmount(rolled=expressions.roll(expressions.parse(text, numbers), numbers, table.dice))


def _require_room_to_bleed(table: Table, more: int) -> None:
    """Each turn ticks every one of them."""
    conditions = lookup.conditions(table).values()
    bleeds = sum(bool(loss.bleed) for condition in conditions for loss in condition.losses.values())
    if more and bleeds + more > limits.BLEEDS_PER_CAMPAIGN:
        raise Refusal(
            f"A campaign holds at most {limits.BLEEDS_PER_CAMPAIGN:,} bleeds. /reserve stabilize ends some."
        )


def _apply(
    table: Table,
    kind: Kind,
    conditions: list[tuple[Character, Condition]],
    rolled: RolledAmount | None = None,
) -> LogEntry:
    changed = [character for character, after in conditions if after != character.condition]
    concerned = changed or [character for character, _ in conditions]
    for character, after in conditions:
        log_write.join(table, character)
        log_write.set_condition(table, character, after)
    about = conditions[0][0] if len(conditions) == 1 else None
    return log_write.log(table, kind, about, detail=rolled, gm_only=all(each.npc for each in concerned))
