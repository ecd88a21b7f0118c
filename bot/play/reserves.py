"""Damages, heals and shows pools and reserves. A pool is treated as an attribute's reserve is.

`damage` and `heal` resolve a command's text, and then call `damage_reserves` and `heal_reserves`.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from bot import limits
from bot.errors import Refusal
from bot.play.core import groups, log_write, lookup, rights, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.dice import RolledAmount
from bot.records.log import Kind, LogEntry
from bot.records.views import CharacterView, Party
from bot.rules import expressions, pools, reserves
from bot.rules.condition import Condition
from bot.rules.fights import health
from bot.rules.pools import AnyReserve, PoolReserve
from bot.rules.sheets import BLANK, System
from bot.text.names import fold, listed, pick, quoted, starting_with
from bot.text.numbers import within


def damage(
    table: Table,
    typed: str | None,
    attribute: str,
    amount: int | None,
    bleed: int,
    roll: str | None = None,
    who: str | None = None,
) -> LogEntry:
    """Damages a pool or reserve of the character in `typed`, or of each character in `who`."""
    characters = _find_characters(table, typed, who, attribute)
    _require_may_change(table, characters, "damage")  # or the next line's refusal could list an NPC's pools
    targets = [(character, _pick_reserve(character, attribute).name) for character in characters]
    return damage_reserves(table, targets, amount, bleed=bleed, roll=roll)


def damage_reserves(
    table: Table,
    targets: Sequence[tuple[Character, str]],
    amount: int | None,
    *,
    bleed: int = 0,
    roll: str | None = None,
) -> LogEntry:
    """Damages each target, which is a character with the exact name of one of its pools or reserves.

    The damage is an `amount`, or else a `roll`, which is made once however many it hurts.
    """
    characters = [character for character, _ in targets]
    _require_may_change(table, characters, "damage")
    hits = [(character, _exact_reserve(character, name)) for character, name in targets]
    _check_damage(amount, bleed, roll, [reserve for _, reserve in hits])
    _require_something_to_lose(hits, bleed)
    if bleed:
        _require_room_to_bleed(table, sum(not reserve.bleed for _, reserve in hits))
    rolled = None
    points = 0
    if roll is not None:
        rolled = _roll_amount(table, roll, characters)
        points = max(0, rolled.rolled.total)
    elif amount is not None:
        points = amount
    outcomes = [(character, _damaged(character, reserve, points, bleed)) for character, reserve in hits]
    return _store(table, "damage", outcomes, rolled=rolled)


def heal(
    table: Table, typed: str | None, attribute: str | None, amount: int | None, who: str | None = None
) -> LogEntry:
    """Heals the character in `typed`, or each character in `who`. No `attribute` heals all that is hurt."""
    table.require_gm("heal")
    characters = _find_characters(table, typed, who, attribute)
    _require_may_change(table, characters, "heal")
    targets = []
    for character in characters:
        name = _resolve_reserve_name(character, attribute)
        _check_healing(amount, _reserves_to_treat(character, name))  # ahead of the next one's refusals
        targets.append((character, name))
    return heal_reserves(table, targets, amount)


def heal_reserves(
    table: Table, targets: Sequence[tuple[Character, str | None]], amount: int | None
) -> LogEntry:
    """Heals each target, which is a character with the exact name of one of its pools or reserves.

    None for a name heals all that are hurt, and None for the amount heals them fully.
    """
    table.require_gm("heal")
    characters = [character for character, _ in targets]
    _require_may_change(table, characters, "heal")
    outcomes = [(character, _healed(character, name, amount)) for character, name in targets]
    if not _changed_characters(outcomes):
        subject = _names_with_verb(characters, "has", "have")
        raise Refusal(f"{subject} nothing to heal there. /reserve show lists who is hurt.")
    return _store(table, "heal", outcomes)


def stabilize(table: Table, typed: str | None, attribute: str | None, who: str | None = None) -> LogEntry:
    """Stops the bleed of one reserve, or with no `attribute` of all of them, and heals nothing."""
    table.require_gm("stabilize")
    characters = _find_characters(table, typed, who, attribute)
    _require_may_change(table, characters, "stabilize")
    outcomes = []
    for character in characters:
        treated = _reserves_to_treat(character, _resolve_reserve_name(character, attribute))
        after = character.condition.with_reserves(reserve.stabilized() for reserve in treated)
        outcomes.append((character, after))
    if not _changed_characters(outcomes):
        subject = _names_with_verb(characters, "is", "are")
        raise Refusal(f"{subject} not bleeding there. /reserve show lists who is.")
    return _store(table, "stabilize", outcomes)


def show_character(table: Table, typed: str) -> CharacterView:
    """Returns the character that was named, for a card of its pools and reserves."""
    character = _find_one(table, typed, None)
    if character.npc and not table.is_gm:
        raise Refusal(f"{character.name} is {character.health}. It is an NPC, so only a GM sees its numbers.")
    rights.require_sight(table, character)
    if not _has_reserve(character, None):
        raise Refusal(f"{character.name} has no pool or reserve. /sheet set adds one, as in pool Ammo 12.")
    return character.view(table.campaign.name)


def party(table: Table) -> Party:
    """Returns the members of the party who are hurt, and for a GM the NPCs who are."""
    conditions = lookup.conditions(table)
    hurt = lookup.by_ids(table, [sheet_id for sheet_id, condition in conditions.items() if condition.losses])
    views = []
    for sheet_id in sorted(hurt):
        character = hurt[sheet_id]
        is_here = character.in_party and not character.is_deleted
        if is_here and (table.is_gm or not character.npc):
            views.append(character.view(table.campaign.name))
    return Party(table.campaign.name, table.state, views)


def _find_characters(
    table: Table, typed: str | None, who: str | None, attribute: str | None
) -> list[Character]:
    """Returns the characters that a command's `character` or `who` option names."""
    groups.require_not_both(typed, who)
    if not (who and fold(who)):
        return [_find_one(table, typed, attribute)]
    return groups.named(table, who, fits=partial(_counts_in_group, table, attribute))


def _counts_in_group(table: Table, attribute: str | None, character: Character) -> bool:
    if character.npc and not table.is_gm:  # leaving it out would tell a player what is on its sheet
        return True
    return _has_reserve(character, attribute)


def _find_one(table: Table, typed: str | None, attribute: str | None) -> Character:
    """Returns the character that was named, or the caller's usual one.

    These commands name no game, so of the characters that could be meant it is the one with such a reserve.
    """
    character = _find_with_reserve(table, typed, attribute, None)
    if character:
        return character
    by_id = {}
    for system in BLANK:
        character = _find_with_reserve(table, typed, attribute, system)
        if character:
            by_id[character.row.id] = character
    meant = [character for character in by_id.values() if character.in_party]
    if not meant:
        meant = list(by_id.values())
    if len(meant) == 1:
        return meant[0]
    return lookup.find(table, typed)  # this refuses, or finds one who lacks the reserve


def _find_with_reserve(
    table: Table, typed: str | None, attribute: str | None, system: System | None
) -> Character | None:
    """Returns the character that the text means in that game, if there is one and it has the reserve."""
    try:
        character = lookup.find(table, typed, system)
        has_reserve = _has_reserve(character, attribute)
    except Refusal:
        return None
    return character if has_reserve else None


def _has_reserve(character: Character, typed: str | None) -> bool:
    """Says whether it has a pool or reserve whose name starts with the text, or for None any at all."""
    names = list(_reserves_by_name(character))
    if typed is None:
        return bool(names)
    return bool(starting_with(typed, names))


def _reserves_by_name(character: Character) -> dict[str, AnyReserve]:
    return {reserve.name: reserve for reserve in character.condition.reserves(character.row.sheet)}


def _pick_reserve(character: Character, typed: str) -> AnyReserve:
    """Returns the pool or reserve that the text names or begins, and refuses if that is not just one."""
    by_name = _reserves_by_name(character)
    pool_count = sum(isinstance(reserve, PoolReserve) for reserve in by_name.values())
    if pool_count == len(by_name):
        kind = "pool"
    elif pool_count == 0:
        kind = "attribute"
    else:
        kind = "pool or attribute"
    return by_name[pick(typed, by_name, f"{kind} on {character.name}'s sheet", "/sheet set adds one.")]


def _resolve_reserve_name(character: Character, typed: str | None) -> str | None:
    if typed is None:
        return None
    return _pick_reserve(character, typed).name


def _exact_reserve(character: Character, name: str) -> AnyReserve:
    """Returns the pool or reserve of exactly that name, and refuses if the sheet has none."""
    found = character.condition.reserves(character.row.sheet, only={fold(name)})
    by_name = {reserve.name: reserve for reserve in found}
    if name not in by_name:
        raise Refusal(f"{character.name} has no pool or reserve called {quoted(name)}. /sheet set adds one.")
    return by_name[name]


def _reserves_to_treat(character: Character, name: str | None) -> list[AnyReserve]:
    """Returns the reserve of exactly that name, or for None all that are hurt."""
    if name is None:
        return character.condition.hurt_reserves(character.row.sheet)
    return [_exact_reserve(character, name)]


def _require_may_change(table: Table, characters: list[Character], verb: str) -> None:
    for character in characters:
        rights.require_may_change(table, character, f"{verb} it")


def _check_damage(amount: int | None, bleed: int, roll: str | None, hit: list[AnyReserve]) -> None:
    """Refuses numbers out of range, an amount together with a roll, and a command that gives no damage."""
    within(bleed, 0, reserves.MAX_AMOUNT, "bleed")
    gave_both = amount is not None and roll is not None
    gave_nothing = amount is None and roll is None and not bleed
    if gave_both or gave_nothing:
        raise Refusal("Give either an amount, such as 4, or a roll, such as 2d6+2.")
    if amount is not None:
        least = 0 if bleed else 1
        within(amount, least, _largest_amount(hit), "amount")


def _check_healing(amount: int | None, treated: list[AnyReserve]) -> None:
    if amount is not None:
        within(amount, 1, _largest_amount(treated), "amount")


def _largest_amount(affected: list[AnyReserve]) -> int:
    """Returns the most that one command may deal or heal, which is more if a pool is affected."""
    if any(isinstance(reserve, PoolReserve) for reserve in affected):
        return pools.MAX_AMOUNT
    return reserves.MAX_AMOUNT


def _require_something_to_lose(hits: list[tuple[Character, AnyReserve]], bleed: int) -> None:
    """Refuses damage that could change nobody, as one point of it shows before any die is rolled."""
    for character, reserve in hits:
        if _damaged(character, reserve, 1, bleed) != character.condition:
            return
    character, reserve = hits[0]
    state = "at critical loss"
    if isinstance(reserve, PoolReserve):
        state = "at 0"
    raise Refusal(
        f"{character.name}'s {reserve.name} is {state}, where damage stops. A GM can use /reserve heal."
    )


def _require_room_to_bleed(table: Table, new_bleeds: int) -> None:
    """Refuses more bleeds than a campaign may hold, since each turn ticks every one of them."""
    bleeds = 0
    for condition in lookup.conditions(table).values():
        bleeds += sum(loss.bleed > 0 for loss in condition.losses.values())
    if new_bleeds and bleeds + new_bleeds > limits.BLEEDS_PER_CAMPAIGN:
        raise Refusal(
            f"A campaign holds at most {limits.BLEEDS_PER_CAMPAIGN:,} bleeds. /reserve stabilize ends some."
        )


def _roll_amount(table: Table, text: str, characters: list[Character]) -> RolledAmount:
    """Rolls an amount of damage. It may name stats of whoever is hurt, if that is one character."""
    numbers: Mapping[str, int] = {}
    if len(characters) == 1:
        numbers = characters[0].numbers
    expression = expressions.parse(text, numbers)
    return RolledAmount(rolled=expressions.roll(expression, numbers, table.dice))


def _damaged(character: Character, reserve: AnyReserve, amount: int, bleed: int) -> Condition:
    return health.damaged(character.row.sheet, character.condition, reserve, amount, bleed)


def _healed(character: Character, name: str | None, amount: int | None) -> Condition:
    """Returns the character's condition after the healing, and refuses an amount that is out of range."""
    if name is None and amount is None:  # losses to reserves since taken off the sheet go too
        return character.condition.replace(losses={})
    treated = _reserves_to_treat(character, name)
    _check_healing(amount, treated)
    return character.condition.with_reserves(reserve.healed(amount) for reserve in treated)


def _names_with_verb(characters: list[Character], singular: str, plural: str) -> str:
    """Returns the start of a sentence, such as "Vex has" or "Vex and Oru have"."""
    verb = singular if len(characters) == 1 else plural
    return f"{listed(character.name for character in characters)} {verb}"


def _changed_characters(outcomes: list[tuple[Character, Condition]]) -> list[Character]:
    return [character for character, after in outcomes if after != character.condition]


def _store(
    table: Table,
    kind: Kind,
    outcomes: list[tuple[Character, Condition]],
    *,
    rolled: RolledAmount | None = None,
) -> LogEntry:
    """Gives each character its new condition, and logs that. It is for GMs only if it changed only NPCs."""
    characters = [character for character, _ in outcomes]
    concerned = _changed_characters(outcomes) or characters
    gm_only = all(character.npc for character in concerned)
    for character, after in outcomes:
        state_write.join(table, character)
        state_write.set_condition(table, character, after)
    return log_write.log(table, kind, groups.only_one(characters), detail=rolled, gm_only=gm_only)
