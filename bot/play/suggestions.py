"""What autocomplete offers. It knows no more than the commands would tell the same person."""

from collections.abc import Callable
from typing import Literal

from bot.errors import Refusal
from bot.play import campaigns
from bot.play.core import lookup, new_request, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.flux import USUAL_DEFENSE
from bot.records.views import Listed, Suggestion
from bot.rules import effort
from bot.rules.degree import ATTRIBUTES
from bot.rules.sheets import DegreeSheet, EffortSheet, FluxSheet, System
from bot.text.names import fold, suggest
from bot.text.numbers import signed, unsigned

Whose = Literal["controlled", "seen", "present", "own", "hidden", "hideable", "disposable"]
Offer = Callable[[Character], dict[str, str]]  # each name, and a few words on it


def characters(table: Table, typed: str, system: System | None, whose: Whose) -> list[Suggestion]:
    user_id, gm, admin = table.caller.user_id, table.is_gm, table.caller.manages_server

    def fits(character: Listed) -> bool:
        own, npc = character.who.owner_id == user_id, character.who.npc
        return (
            system in (None, character.system)
            and {
                "controlled": own or gm,
                "seen": gm or not npc,
                "present": True,
                "own": own,
                "hidden": character.who.hidden,
                "hideable": gm and npc and not character.who.hidden,
                "disposable": own or (gm if npc else admin),
            }[whose]
        )

    everyone = lookup.labelled(lookup.in_view(table, anyones=admin and whose == "disposable"))
    # The caller's own come first, except as a target.
    ranked = sorted(
        everyone, key=lambda label: (everyone[label].who.owner_id == user_id) == (whose == "present")
    )
    return [Suggestion(label, label) for label in suggest(typed, (n for n in ranked if fits(everyone[n])))]


def several_characters(table: Table, typed: str, system: System) -> list[Suggestion]:
    here = lookup.labelled(c for c in lookup.in_view(table) if c.in_party and not c.who.hidden)
    return one_more(typed, [label for label, character in here.items() if character.system == system])


def one_more(typed: str, names: list[str]) -> list[Suggestion]:
    """Completes the last name of a list."""
    done, _, last = typed.replace(";", ",").rpartition(",")
    taken = {fold(name) for name in new_request.split_names(done, names)}
    start = f"{done.strip()}, " if taken else ""
    return [Suggestion(start + n, start + n) for n in suggest(last, names) if fold(n) not in taken]


def stats(
    table: Table, typed: str, character: str | None, system: System | None, offer: Offer
) -> list[Suggestion]:
    found = lookup.find(table, character, system)
    rights.require_sight(table, found)
    return matching(typed, offer(found))


def party_stats(table: Table, typed: str, system: System, offer: Offer) -> list[Suggestion]:
    party = [member for member in lookup.members(table) if member.row.system == system and not member.npc]
    return matching(typed, {name: "" for member in party for name in offer(member)})


def defenses(table: Table, typed: str, target: str | None) -> list[Suggestion]:
    if not target:
        return []
    if lookup.find(table, target, "flux").npc and not table.is_gm:
        return matching(typed, {USUAL_DEFENSE: ""})
    return stats(table, typed, target, "flux", powers)


def attributes_or_standard(table: Table, typed: str, character: str | None) -> list[Suggestion]:
    """A GM often picks the attribute before the character."""
    try:
        return stats(table, typed, character, "degree", attributes)
    except Refusal:
        return matching(typed, dict.fromkeys(ATTRIBUTES if table.in_server else (), ""))


def categories_or_standard(table: Table, typed: str, character: str | None) -> list[Suggestion]:
    try:
        return stats(table, typed, character, "effort", categories)
    except Refusal:
        return matching(typed, dict.fromkeys(effort.CATEGORIES, ""))


def campaign_names(table: Table, typed: str) -> list[Suggestion]:
    return matching(typed, dict.fromkeys(campaigns.by_name(table), ""))


def matching(typed: str, offers: dict[str, str]) -> list[Suggestion]:
    return [Suggestion(f"{name} {offers[name]}".strip(), name) for name in suggest(typed, offers)]


def entries(character: Character) -> dict[str, str]:
    return dict(character.row.sheet.stats())


def powers(character: Character) -> dict[str, str]:
    return {name: unsigned(level) for name, level in character.sheet(FluxSheet).levels().items()}


def attributes(character: Character) -> dict[str, str]:
    sheet = character.sheet(DegreeSheet)
    reserves = [character.condition.reserve(sheet, name) for name in sheet.all_attributes()]
    return {r.attribute: signed(r.score) + (f" · reserve {r.points}/10" if r.hurt else "") for r in reserves}


def skills(character: Character) -> dict[str, str]:
    return {name: signed(score) for name, score in character.sheet(DegreeSheet).skills.items()}


def abilities(character: Character) -> dict[str, str]:
    known = character.sheet(EffortSheet).abilities
    return {name: f"({ability.category}) 2d{ability.training}" for name, ability in known.items()}


def categories(character: Character) -> dict[str, str]:
    sheet = character.sheet(EffortSheet)
    return {name: f"d{sheet.talent(name)}" for name in sheet.categories()}


def qualities(character: Character) -> dict[str, str]:
    return {name: signed(value) for name, value in character.sheet(EffortSheet).qualities.items()}


def tools(character: Character) -> dict[str, str]:
    return {name: signed(value) for name, value in character.sheet(EffortSheet).tools.items()}
