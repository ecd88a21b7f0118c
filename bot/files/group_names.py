"""Tells whether the name of a tab, a title or a label announces players, NPCs or hidden NPCs."""

import re
from typing import NamedTuple

from bot.records.rosters import Group
from bot.text.headings import words_of

_NPC = re.compile(r"(?:n ?p ?c|nsc|pnj|нпс)(?: ?s)?(?![^\W\d])|\bnon ?player(?: characters?|s)?\b")
_OPPONENTS = re.compile(
    r"\b(?:enemies|monsters|villains|foes|adversaries|antagonists|opponents|bosses|minions|mobs|bestiary"
    r"|creatures|encounters|hostiles|baddies|bad guys"
    r"|gegner|ennemis|monstres|enemigos|monstruos|враги|монстры)\b"
)
# In a longer name these may be a party's, as in Monster Hunters.
_ONE_OPPONENT = re.compile("enemy|monster|villain|foe|adversary|antagonist|opponent|boss|minion|encounter")
_PLAYERS = re.compile(r"\b(?:pcs?|players|player characters?|party|heroes)\b")
_HIDDEN = re.compile(
    r"\b(?:hidden|secrets?|unrevealed|concealed|private|spoilers?|[gd]m (?:eyes )?only|geheime?|versteckte?"
    r"|cachés?|ocultos?|secretos?|скрытые|тайные)\b"
)
_GM = re.compile(r"\b(?:[gd]m|game master|gamemaster)(?: s)?\b")
_DENIED = re.compile(r"\b(?:no|not|non|without) (?:npc|hidden|secret)s?\b")
_FILLER = re.compile(
    r"\b(?:the|our|my|all|for|list|roster|table|tab|sheets?|stats?|blocks?|names?|notes|characters?|[0-9]+)\b"
)
_WORDS_RUN_TOGETHER = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=[0-9])")
_MOST_WORDS = 5  # past this it is a sentence, which counts only if it starts with the group


class GroupName(NamedTuple):
    """Holds the group that some text names, and how plainly it does."""

    group: Group
    is_bare: bool = False  # it has no other words
    has_the_word_npc: bool = False  # in that very word, as opposed to Monsters and the like
    is_mixed: bool = False  # as in "Party and NPCs"
    is_only_secret: bool = False  # it says no more than Hidden or GM only


def group_named(text: str, *, is_tab: bool = False) -> GroupName | None:
    """Returns the group that the text names, or None. A tab that is just called GM is the GM's alone."""
    words = words_of(_WORDS_RUN_TOGETHER.sub(" ", text[:100]))
    words = _DENIED.sub(" ", _NPC.sub(" npc ", words).replace("  ", " "))
    is_hidden = bool(_HIDDEN.search(words))
    has_players = bool(_PLAYERS.search(words))
    rest = _HIDDEN.sub(" ", words)
    is_for_gm = is_tab and bool(_GM.search(rest))
    rest = _without_filler(_GM.sub(" ", rest))
    if not rest:
        if is_hidden or is_for_gm:
            return GroupName("hidden", is_bare=True, is_only_secret=True)
        return None
    if _PLAYERS.fullmatch(rest) or (rest == "player" and has_players):
        if is_hidden:
            return GroupName("hidden", is_bare=True)
        return GroupName("player", is_bare=True)
    npcs = _NPC.search(rest) or _OPPONENTS.search(rest) or _ONE_OPPONENT.fullmatch(rest)
    if not npcs or (npcs.start() > 0 and len(rest.split()) > _MOST_WORDS):
        return None
    group: Group = "hidden" if is_hidden or is_for_gm else "npc"
    return GroupName(
        group,
        is_bare=npcs[0] == rest,
        has_the_word_npc="npc" in rest.split(),
        # "Hidden from players" names no second group.
        is_mixed=has_players and not is_hidden,
    )


def _without_filler(words: str) -> str:
    return " ".join(_FILLER.sub(" ", words).split())
