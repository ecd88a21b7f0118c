"""The words that people, and spreadsheets in their languages, put in a roster."""

# ruff: noqa: RUF001

import re
import unicodedata

from bot.rules.degree import ATTRIBUTES
from bot.rules.sheets import System


def _set(words: str) -> frozenset[str]:
    return frozenset(word.strip() for word in words.split(","))


def words_of(cell: str) -> str:
    """In lower case and without punctuation, to look up here. Unlike `fold`, it refuses nothing."""
    return re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", cell[:100]).casefold()).strip()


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
NPC_HEADINGS = _set("npc, is npc, npcs, nsc, pnj")
HIDDEN_HEADINGS = _set("hidden, is hidden, hide, secret, is secret, gm only, dm only, hidden npc")
# Under one of these, a cell such as NPC or Enemy says what its row is.
KIND_HEADINGS = _set(
    "type, kind, pc npc, npc pc, pc or npc, character type, category, group, role, side, team, status, "
    "visibility, player, played by"
)
ROW_NUMBER_HEADINGS = _set(", no, nr, num, n, id, row, index, sr no, s no, lfd nr, unnamed 0")
# A label above several headings, and the keyword that it gives them.
GROUP_LABELS: dict[System, dict[str, str]] = {
    "flux": {},
    "degree": {"skill": "skill", "skills": "skill"},
    "effort": {
        "talent": "talent", "talents": "talent", "quality": "quality", "qualities": "quality",
        "tool": "tool", "tools": "tool",
    },
}  # fmt: skip

# Text under one of these is a slip, never a note.
STANDARD_STATS: dict[System, frozenset[str]] = {
    "flux": _set("strength, combat, attack, defense, defence, cas, initiative, hp, mp, sp, max hp"),
    "degree": frozenset(map(words_of, ATTRIBUTES)),
    "effort": _set("body, mind, spirit, luck, momentum, initiative, defense, strike value, morale, armor"),
}
# They tell which way a table runs.
USUAL_STATS = frozenset().union(
    *STANDARD_STATS.values(),
    _set(
        "str, dex, con, int, wis, cha, agi, end, constitution, wisdom, perception, stealth, stamina, health, "
        "resistance, persuasion, athletics, melee, dodge, magic"
    ),
)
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
_COMMENTED = re.compile(r"([-+−]?[0-9]{1,9}) ?\((?=[^()]*[^\W\d])[^()]+\)")
_YES = _set(
    "yes, y, true, t, x, х, 1, 1 0, npc, ja, j, oui, sí, si, sì, sim, tak, да, wahr, vrai, verdadero, vero, "
    "verdadeiro, waar, sant, sann, sand, tosi, prawda, pravda, igaz, doğru, истина, істина"
)
_NO = _set(
    "no, n, false, f, 0, 0 0, pc, player, nein, non, não, nee, nej, nie, нет, falsch, faux, falso, onwaar, "
    "falskt, usann, falsk, epätosi, fałsz, nepravda, hamis, yanlış, ложь, хибність"
)


def is_none(cell: str) -> bool:
    return bool(_NONE_MARK.fullmatch(cell)) or (not cell.startswith("#") and words_of(cell) in _NONE)


def truth(cell: str) -> bool | None:
    """None if the cell says neither yes nor no."""
    if words_of(cell) in _YES or cell.rstrip("\ufe0f") in tuple("✓✔✅☑☒×*+"):
        return True
    if words_of(cell) in _NO or is_none(cell) or cell.rstrip("\ufe0f") in ("", *"☐❌✗✘⬜"):
        return False
    return None


def is_blank(cell: str) -> bool:
    """Tells what a form holds before anyone fills it in: nothing, a dash, a zero or an unticked box."""
    is_unticked = cell.isupper() and len(cell) > 3  # FALSE, in the spreadsheet's language
    is_typed = any(map(str.isalpha, cell)) and not is_none(cell) and not is_unticked
    return truth(cell) is False and not is_typed


def row_number(cell: str) -> int | None:
    match = _ROW_NUMBER.fullmatch(cell)
    return int(match[1]) if match else None


def without_exponent(cell: str) -> str:
    """A spreadsheet saves a number as its format shows it, which may be 1.5E+03."""
    return f"{float(cell):.15g}" if _SCIENTIFIC.fullmatch(cell) else cell


def without_comment(cell: str) -> str:
    """`15 (chain mail)` and `45 (6d10+12)` are 15 and 45. `3 (+1)` could be either number, and stays."""
    match = _COMMENTED.fullmatch(cell)
    return match[1] if match else cell
