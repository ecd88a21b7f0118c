"""Exports of Flux NPCs with more formula text than a sheet may now be given, as earlier releases allowed."""

import json

ORDINARY = {
    "Strength": 6,
    "Endurance": 9,
    "Initiative": 4,
    "Attack": 12,
    "Defense": 11,
    "HP": "Endurance × 600",
}


def formula(seed, terms):
    """Returns a sum that no other seed gives. With 60 terms it is nearly as long as an entry may be."""
    return " + ".join([str(seed), *(f"Strength × {term % 9 + 1}" for term in range(terms))])


def export(npcs, formulas, terms=60, *, chained=False):
    """Returns the file's bytes. Its NPCs are Golem 1, Golem 2 and so on.

    If they are `chained`, each formula names the one before, and HP needs them all.
    """
    characters = []
    for npc in range(1, npcs + 1):
        powers = dict(ORDINARY)
        for number in range(formulas):
            powers[f"Rune {number}"] = formula(npc * 1_000 + number, terms)
            if chained and number:
                powers[f"Rune {number}"] += f" + Rune {number - 1} / 9"
                powers["HP"] = f"Rune {number}"
        characters.append(
            {"name": f"Golem {npc}", "npc": True, "sheet": {"system": "flux", "powers": powers}}
        )
    return json.dumps({"format": "threefold-sheets", "version": 2, "characters": characters}).encode()
