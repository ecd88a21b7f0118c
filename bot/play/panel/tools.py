"""The panel's other screens: spending from a pool, and a GM's damage, healing and requests."""

from functools import partial

from bot.errors import Refusal
from bot.play import reserves
from bot.play.core import groups, lookup
from bot.play.core.character import Character
from bot.play.core.name_search import marked
from bot.play.core.new_request import NewRequest
from bot.play.core.screen import Screen, key_of
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.play.panel.characters import PanelCharacters
from bot.records.panel import NONE, Item
from bot.rules.fights import health
from bot.rules.pools import AnyReserve, PoolReserve

_AMOUNTS = (*range(1, 16), 20, 25, 30, 50)
_HIDDEN = [Item(NONE, "Show the difficulty"), Item("1", "Hide the difficulty")]


def spend(table: Table, screen: Screen, character: Character) -> None:
    """It starts at a pool that attacks don't hurt."""
    sheet, condition = character.row.sheet, character.condition
    pools = [pool for pool in condition.reserves(sheet) if isinstance(pool, PoolReserve)]
    vital = health.vital(sheet, condition)
    if not pools:
        raise Refusal(f"{character.name} has no pool. /sheet set adds one, as in pool Ammo 12.")
    pool = _reserve(screen, "s", sorted(pools, key=lambda pool: pool == vital))
    screen.prompt = f"Spend how much {pool.name}?" if pool.points else f"{pool.name} is empty."
    for amount in _AMOUNTS:
        if amount <= pool.points:
            run = partial(reserves.damage, table, marked(character.who), pool.name, amount, 0)
            screen.offer("amount", str(amount), run, "s")


def damage(table: Table, screen: Screen, character: Character | None, cast: PanelCharacters) -> Character:
    table.require_gm("deal damage from the panel")
    patient = _patient(table, screen, character, cast)
    if found := _vital_first(screen, patient):
        reserve = _reserve(screen, "p", found)
        screen.prompt = f"How much damage to {patient.name}'s {reserve.name}?"
        for amount in _AMOUNTS:
            run = partial(reserves.damage, table, marked(patient.who), reserve.name, amount, 0)
            screen.offer("amount", str(amount), run, "wp")
    return patient


def heal(table: Table, screen: Screen, character: Character | None, cast: PanelCharacters) -> Character:
    table.require_gm("heal")
    patient = _patient(table, screen, character, cast)
    if hurt := [reserve for reserve in _vital_first(screen, patient) if reserve.hurt]:
        reserve = _reserve(screen, "h", hurt)
        screen.prompt = f"Heal how much of {patient.name}'s {reserve.name}?"
        for amount in (None, *(amount for amount in _AMOUNTS if amount < reserve.lost)):
            run = partial(reserves.heal, table, marked(patient.who), reserve.name, amount)
            screen.offer("amount", str(amount or "All"), run, "wh")
    elif not screen.prompt:
        screen.prompt = f"{patient.name} has nothing to heal."
    return patient


def ask(table: Table, screen: Screen, character: Character | None, cast: PanelCharacters) -> None:
    table.require_gm("ask for a roll")
    if not (party := [member for member in groups.party(table) if not member.condition.away]):
        raise Refusal("Nobody in the party is here. Players join with /sheet create or /sheet use.")
    games = list(dict.fromkeys(member.row.system for member in party))
    whole = [Item(game, "Ask the party" + (f" in {game.title()}" if games[1:] else "")) for game in games]
    each = [Item(str(member.row.id), f"Ask {cast.labels[member.row.id]}") for member in party]
    usual = character.row.system if character and character.row.system in games else games[0]
    who = screen.menu("a", "character", whole + each, usual)
    asked = [member for member in party if who in (member.row.system, str(member.row.id))]
    hidden = screen.menu("v", "difficulty", _HIDDEN) != NONE
    screen.prompt = "Ask for which roll?"
    GAMES[asked[0].row.system].offer_requests(table, screen, NewRequest(characters=asked, hidden=hidden))
    screen.offers = {key: offer._replace(reads=offer.reads + "av") for key, offer in screen.offers.items()}


def _patient(table: Table, screen: Screen, character: Character | None, cast: PanelCharacters) -> Character:
    """The party comes first in the menu."""
    here = sorted(cast.listed.items(), key=lambda each: each[1].who.npc)
    if not here:
        raise Refusal(f"Nobody is in {table.campaign.name} yet. /sheet create adds a character.")
    items = [Item(str(each.who.id), label) for label, each in here]
    usual = str(character.row.id) if character and character.in_party else items[0].value
    return lookup.by_id(table, int(screen.menu("w", "character", items, usual)))


def _vital_first(screen: Screen, character: Character) -> list[AnyReserve]:
    sheet, condition = character.row.sheet, character.condition
    vital, found = health.vital(sheet, condition), condition.reserves(sheet)
    if not found:
        screen.prompt = f"{character.name} has no pool or reserve."
    return sorted(found, key=lambda reserve: reserve != vital)


def _reserve(screen: Screen, letter: str, found: list[AnyReserve]) -> AnyReserve:
    by_key = {key_of("pool", reserve.name): reserve for reserve in found}
    items = [Item(key, reserve.name) for key, reserve in by_key.items()]
    return by_key[screen.menu(letter, "pool", items, items[0].value)]
