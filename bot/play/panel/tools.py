"""The panel's other screens: spending from a pool, and a GM's damage, healing and requests."""

from functools import partial

from bot.errors import Refusal
from bot.play import reserves
from bot.play.core import groups, lookup
from bot.play.core.character import Character
from bot.play.core.new_request import NewRequest
from bot.play.core.screen import Screen, key_of
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.play.panel.characters import PanelCharacters
from bot.records.panel import NONE, Item
from bot.rules.fights import health
from bot.rules.pools import AnyReserve, PoolReserve

_AMOUNTS = (*range(1, 16), 20, 25, 30, 50)
_DIFFICULTY_ITEMS = [Item(NONE, "Show the difficulty"), Item("1", "Hide the difficulty")]

# The menus' letters. Posted panels and the panel's memory hold them.
_SPENT_POOL = "s"
_DAMAGED_POOL = "p"
_HEALED_POOL = "h"
_WHOSE = "w"
_ASKED = "a"
_DIFFICULTY = "v"


def offer_spending(table: Table, screen: Screen, character: Character) -> None:
    """Offers amounts to spend from a pool. The menu starts at a pool that attacks don't hurt."""
    sheet = character.row.sheet
    pools = [reserve for reserve in character.condition.reserves(sheet) if isinstance(reserve, PoolReserve)]
    if not pools:
        raise Refusal(f"{character.name} has no pool. /sheet set adds one, as in pool Ammo 12.")
    vital = health.vital(sheet, character.condition)
    pool = _reserve_menu(screen, _SPENT_POOL, sorted(pools, key=lambda pool: pool == vital))
    if not pool.points:
        screen.prompt = f"{pool.name} is empty."
        return
    screen.prompt = f"Spend how much {pool.name}?"
    for amount in _AMOUNTS:
        if amount <= pool.points:
            spend = partial(reserves.damage_reserves, table, [(character, pool.name)], amount)
            screen.offer("amount", str(amount), spend)


def offer_damage(
    table: Table, screen: Screen, character: Character | None, characters: PanelCharacters
) -> Character:
    """Offers a GM amounts of damage to a pool or reserve, and returns whose it is."""
    table.require_gm("deal damage from the panel")
    target = _target_menu(table, screen, character, characters)
    all_reserves = _reserves_vital_first(target)
    if not all_reserves:
        screen.prompt = f"{target.name} has no pool or reserve."
        return target
    reserve = _reserve_menu(screen, _DAMAGED_POOL, all_reserves)
    screen.prompt = f"How much damage to {target.name}'s {reserve.name}?"
    for amount in _AMOUNTS:
        damage = partial(reserves.damage_reserves, table, [(target, reserve.name)], amount)
        screen.offer("amount", str(amount), damage)
    return target


def offer_healing(
    table: Table, screen: Screen, character: Character | None, characters: PanelCharacters
) -> Character:
    """Offers a GM amounts to heal a hurt pool or reserve by, and returns whose it is."""
    table.require_gm("heal")
    target = _target_menu(table, screen, character, characters)
    all_reserves = _reserves_vital_first(target)
    if not all_reserves:
        screen.prompt = f"{target.name} has no pool or reserve."
        return target
    hurt = [reserve for reserve in all_reserves if reserve.hurt]
    if not hurt:
        screen.prompt = f"{target.name} has nothing to heal."
        return target
    reserve = _reserve_menu(screen, _HEALED_POOL, hurt)
    screen.prompt = f"Heal how much of {target.name}'s {reserve.name}?"
    heal = partial(reserves.heal_reserves, table, [(target, reserve.name)])
    screen.offer("amount", "All", partial(heal, None))
    for amount in _AMOUNTS:
        if amount < reserve.lost:
            screen.offer("amount", str(amount), partial(heal, amount))
    return target


def offer_requests(
    table: Table, screen: Screen, character: Character | None, characters: PanelCharacters
) -> None:
    """Offers a GM the rolls to ask for, from the party or from one of its members."""
    table.require_gm("ask for a roll")
    asked = _asked_menu(table, screen, character, characters)
    hidden = screen.menu(_DIFFICULTY, "difficulty", _DIFFICULTY_ITEMS) != NONE
    screen.prompt = "Ask for which roll?"
    game = GAMES[asked[0].row.system]
    game.offer_requests(table, screen, NewRequest(characters=asked, hidden=hidden))


def _asked_menu(
    table: Table, screen: Screen, character: Character | None, characters: PanelCharacters
) -> list[Character]:
    """Adds the menu of whom to ask, and returns those chosen: one character, or all who play one game."""
    party = [member for member in groups.party(table) if not member.condition.away]
    if not party:
        raise Refusal(
            "Nobody in the party is here. Players make a character with /play, or bring one with /sheet use."
        )
    systems = list(dict.fromkeys(member.row.system for member in party))
    if len(systems) == 1:
        items = [Item(systems[0], "Ask the party")]
    else:
        items = [Item(system, f"Ask the party in {system.title()}") for system in systems]
    items += [Item(str(member.row.id), f"Ask {characters.labels[member.row.id]}") for member in party]
    default = systems[0]
    if character and character.row.system in systems:
        default = character.row.system
    chosen = screen.menu(_ASKED, "character", items, default)
    return [member for member in party if chosen in (member.row.system, str(member.row.id))]


def _target_menu(
    table: Table, screen: Screen, character: Character | None, characters: PanelCharacters
) -> Character:
    """Adds the menu of whom to damage or heal, with the party first, and returns the one chosen."""
    everyone = [listed.who for listed in characters.listed.values()]
    if not everyone:
        raise Refusal(f"Nobody is in {table.campaign.name} yet. Use /play to make a character.")
    everyone.sort(key=lambda who: who.npc)
    items = [Item(str(who.id), characters.labels[who.id]) for who in everyone]
    default = items[0].value
    if character and character.in_party:
        default = str(character.row.id)
    chosen = screen.menu(_WHOSE, "character", items, default)
    return lookup.by_id(table, int(chosen))


def _reserve_menu(screen: Screen, letter: str, offered: list[AnyReserve]) -> AnyReserve:
    """Adds a menu of those pools and reserves, and returns the one chosen."""
    by_key = {key_of("pool", reserve.name): reserve for reserve in offered}
    items = [Item(key, reserve.name) for key, reserve in by_key.items()]
    chosen = screen.menu(letter, "pool", items, items[0].value)
    return by_key[chosen]


def _reserves_vital_first(character: Character) -> list[AnyReserve]:
    """Returns the character's pools and reserves, starting with the one that attacks hurt."""
    sheet = character.row.sheet
    vital = health.vital(sheet, character.condition)
    return sorted(character.condition.reserves(sheet), key=lambda reserve: reserve != vital)
