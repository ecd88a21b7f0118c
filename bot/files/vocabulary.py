"""Lists the words that people, and spreadsheets in their languages, put in a roster."""

# ruff: noqa: RUF001

import re
from collections.abc import Iterator

from bot.parsing.games import READERS
from bot.text.headings import has_letter, words_of


def _set(words: str) -> frozenset[str]:
    """Makes a set of a list with commas. Each item is written as `words_of` would leave it."""
    return frozenset(word.strip() for word in words.split(","))


def _standard_headings() -> Iterator[str]:
    for reader in READERS.values():
        yield from map(words_of, reader.MEANINGS.STANDARD_HEADINGS)


def _stat_prefixes() -> Iterator[str]:
    for reader in READERS.values():
        for keyword in reader.MEANINGS.TELLING_KEYWORDS:
            yield f"{keyword} "


# Headings of the column of names. Where a table has several, one from an earlier set wins.
NAME_HEADINGS = (
    _set("character name, character s name, char name, charactername, pc name, charaktername"),
    _set("name"),
    _set(
        "names, full name, npc name, hero name, monster name, creature name, name of character, "
        "character, characters, char, pc, pcs, player character, hero, heroes, who, creature, monster, "
        "enemy, combatant, crew member, party member, nom, personnage, nombre, personaje, nome, personagem, "
        "personaggio, naam, personage, charakter, figur, namn, navn, nimi, imię, postać, jméno, postava, "
        "имя, персонаж, ім я, 名前, キャラクター名, 姓名, 名字, 角色, 이름"
    ),
)
# A heading with one of these words is of the people who play.
PLAYER_WORDS = _set(
    "player, players, played, user, owner, discord, real, email, timestamp, spieler, spielerin, joueur, "
    "jugador, giocatore, jogador, speler, spelare, gracz, hráč, игрок"
)
NPC_HEADINGS = _set("npc, is npc, npcs, nsc, pnj")
HIDDEN_HEADINGS = _set("hidden, is hidden, hide, secret, is secret, gm only, dm only, hidden npc")
# Under one of these, a cell such as NPC or Enemy says what its row is.
KIND_HEADINGS = _set(
    "type, kind, pc npc, npc pc, pc or npc, character type, category, group, role, side, team, status, "
    "visibility, player, played by"
)
WEAPON_WORDS = _set("weapon, weapons, attack, attacks, waffe, arme, arma, broń, оружие")
DAMAGE_WORDS = _set("damage, dmg, dam, schaden, dégâts, daño, dano, danno, obrażenia, урон")
ROW_NUMBER_HEADINGS = _set(", no, nr, num, n, id, row, index, sr no, s no, lfd nr, unnamed 0")

# These two tell which way a table runs.
STAT_PREFIXES = tuple(_stat_prefixes())
USUAL_STATS = frozenset(_standard_headings()) | _set(
    "str, dex, con, int, wis, cha, agi, end, constitution, wisdom, perception, stealth, stamina, health, "
    "resistance, persuasion, athletics, melee, dodge, magic"
)
# Stats that may as well be a character's name.
ALSO_NAMES = _set("will, speed, spirit, luck, dex, con, cas, cha, dodge, magic")
GROUP_WORDS = _set("party, crew, gang, team, group, staff, cast, family, retired, dead, other, main, reserve")
# Their numbers are on no game's scale.
USUAL_NUMBERS = _set(
    "age, level, lvl, xp, exp, experience, hp, max hp, hit points, health, mp, mana, ac, armor, armour, "
    "initiative, gold, gp, money, coins, credits, height, weight, year, born, phone, discord id"
)
USUAL_TEXT = _set(
    "name, names, type, list, note, notes, comment, comments, description, player, player name, played by, "
    "species, race, class, role, background, gender, pronouns, occupation, faction, gear, equipment"
)

_NONE = _set("n a, na, none, nil, null, nan, tbd, not applicable")
_NONE_MARK = re.compile(r"[-\u2010‑‒–—―−_.·•/?∅… ]+")
_ROW_NUMBER = re.compile(r"#?([0-9]{1,8})(?:[.)]|[.,]0+)?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](\.[0-9]{1,15})?[eE][-+][0-9]{2}")
_YES = _set(
    "yes, y, true, t, x, х, 1, 1 0, npc, ja, j, oui, sí, si, sì, sim, tak, да, wahr, vrai, verdadero, vero, "
    "verdadeiro, waar, sant, sann, sand, tosi, prawda, pravda, igaz, doğru, истина, істина"
)
_NO = _set(
    "no, n, false, f, 0, 0 0, pc, player, nein, non, não, nee, nej, nie, нет, falsch, faux, falso, onwaar, "
    "falskt, usann, falsk, epätosi, fałsz, nepravda, hamis, yanlış, ложь, хибність"
)


def is_none(cell: str) -> bool:
    """Tells whether the cell says that there is no value, as a dash or n/a does. `#N/A` is an error."""
    return bool(_NONE_MARK.fullmatch(cell)) or (not cell.startswith("#") and words_of(cell) in _NONE)


def yes_or_no(cell: str) -> bool | None:
    """Returns True for a cell that says yes, False for one that says no or is empty, and otherwise None."""
    if words_of(cell) in _YES or cell.rstrip("\ufe0f") in tuple("✓✔✅☑☒×*+"):
        return True
    if words_of(cell) in _NO or is_none(cell) or cell.rstrip("\ufe0f") in ("", *"☐❌✗✘⬜"):
        return False
    return None


def is_written_as_box(cell: str) -> bool:
    """Tells whether the cell is written as a tick box is saved, like FALSE, in any language."""
    return cell.isupper() and len(cell) > 3


def is_blank(cell: str) -> bool:
    """Tells whether the cell is as a form starts out: nothing, a dash, a zero or an unticked box."""
    is_typed = has_letter(cell) and not is_none(cell) and not is_written_as_box(cell)
    return yes_or_no(cell) is False and not is_typed


def row_number(cell: str) -> int | None:
    """Returns the number in a cell such as `3`, `3.` or `#3`, or None for any other cell."""
    match = _ROW_NUMBER.fullmatch(cell)
    if not match:
        return None
    return int(match[1])


def without_exponent(cell: str) -> str:
    """Turns 1.5E+03 into 1500. A spreadsheet saves a number as its format shows it."""
    if _SCIENTIFIC.fullmatch(cell):
        return f"{float(cell):.15g}"
    return cell
