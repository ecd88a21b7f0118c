"""Whom a panel plays, and whom it aims at."""

from collections.abc import Callable
from functools import cached_property, partial

from bot.errors import Refusal
from bot.play.core import fighters, lookup, name_search, rights
from bot.play.core.character import Character
from bot.play.core.screen import Screen
from bot.play.core.table import Table
from bot.play.panel import memory
from bot.records.log import CharacterRef, LogEntry
from bot.records.panel import NONE, TARGET, Item
from bot.records.views import Listed
from bot.rules import order
from bot.rules.fights import health


class PanelCharacters:
    """Who is here, read once for each drawing of the panel."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def listed(self) -> dict[str, Listed]:
        """The party and the NPCs that the caller may know of, by label."""
        return lookup.labelled(each for each in lookup.in_view(self.table) if each.in_party)

    @cached_property
    def labels(self) -> dict[int, str]:
        return {each.who.id: label for label, each in self.listed.items()}

    @cached_property
    def fighting(self) -> list[Character]:
        """Those who can act and whom the caller may know of, in order."""
        members = fighters.members(self.table) if self.table.state.fight else {}
        in_order = fighters.in_order(members.values())
        return [members[each.id] for each in in_order if each.able and each.id in self.labels]

    def plays(self, who: CharacterRef) -> bool:
        """A GM may roll for anyone, but plays only the NPCs."""
        return self.table.is_gm if who.npc else who.owner_id == self.table.caller.user_id

    def next_to_act(self) -> Character | None:
        """Of those whom the caller plays in the fight."""
        if not (fight := self.table.state.fight):
            return None
        in_order = fighters.in_order(self.fighting)
        now = order.whose_turn(fight, in_order)
        ids = [each.id for each in sorted(in_order, key=lambda f: (f is not now, not f.waits(fight)))]
        own = {character.row.id: character for character in self.fighting if self.plays(character.who)}
        return next((own[sheet_id] for sheet_id in ids if sheet_id in own), None)

    def usual(self) -> Character | None:
        """Only a GM's panel can do without one."""
        table = self.table
        if acting := self.next_to_act():
            return acting
        own = lookup.candidates(table, None)
        ids = [character.row.id for character in own if character.in_party or not table.is_gm]
        ids += [each.who.id for each in self.listed.values() if each.who.npc and table.is_gm]
        if ids:
            return lookup.by_id(table, memory.last_played(table, set(ids)) or ids[0])
        if not (own or (table.is_gm and self.listed)):
            raise Refusal("You have no sheet in this server. Make one with /sheet create, then use /play.")
        return None if self.listed else own[0]

    def playable(self) -> list[Item]:
        """Fighters first, and a GM's NPCs before the players' characters."""
        place = {character.row.id: at for at, character in enumerate(self.fighting)}
        found = [each.who for each in self.listed.values() if self.table.is_gm or self.plays(each.who)]
        found.sort(key=lambda who: (not self.plays(who), place.get(who.id, len(place))))
        return [Item(str(who.id), f"Play {self.labels[who.id]}") for who in found]

    def target(self, screen: Screen, character: Character, *, for_stats: bool = False) -> str | None:
        """Adds the Target menu if anything would use it. In a fight it starts at the first foe standing."""
        table, others = self.table, list[Item]()
        if fighters.is_member(table, character) and (for_stats or character.row.sheet.weapons):
            foes_first = sorted(self.fighting, key=lambda other: other.npc == character.npc)
            foe = next((str(other.row.id) for other in foes_first if other.npc != character.npc), NONE)
            others = [self._target(other.who, self._state(other)) for other in foes_first]
        elif for_stats or (character.row.sheet.weapons and table.is_gm):
            same_game = [each.who for each in self.listed.values() if each.system == character.row.system]
            foe, others = (
                NONE,
                [self._target(w) for w in sorted(same_game, key=lambda w: w.npc == character.npc)],
            )
        else:
            return None
        others = [item for item in others if item.value != str(character.row.id)]
        return self.exact_name(screen.menu(TARGET, "target", others, foe))

    def exact_name(self, sheet_id: str) -> str | None:
        """What a command would be given, to find that character and no other."""
        label = self.labels.get(int(sheet_id))
        return name_search.marked(self.listed[label].who) if label else None

    def _target(self, who: CharacterRef, state: str = "") -> Item:
        return Item(str(who.id), f"Target: {self.labels[who.id]}{state}")

    def _state(self, other: Character) -> str:
        vital = health.vital(other.row.sheet, other.condition)
        return f" · {other.health}" if vital and other.health != "unhurt" else ""


def played(table: Table, sheet_id: int) -> Character | None:
    """None if it is gone. To a player, a hidden NPC is."""
    character = lookup.by_ids(table, [sheet_id]).get(sheet_id)
    if not character or character.deleted or character.row.server_id != table.caller.server_id:
        return None
    if character.npc and (not character.in_party or (character.row.hidden and not table.is_gm)):
        return None
    rights.require_control(table, character, "play it")
    return character


def offer_attacks(
    screen: Screen,
    character: Character,
    target: str | None,
    attack: Callable[[str, str], LogEntry],
    reads: str,
) -> None:
    """`attack` takes the target and the weapon."""

    def run(weapon: str) -> LogEntry:
        if target:
            return attack(target, weapon)
        if TARGET in screen.menus:
            raise Refusal(f"Choose a target, then tap {weapon}.")
        raise Refusal(f"{character.name} has nobody to attack. A GM can use /fight start or /fight add.")

    for weapon in character.row.sheet.weapons:
        screen.offer("attack", weapon, partial(run, weapon), TARGET + reads)
