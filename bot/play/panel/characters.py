"""Whom a panel plays, and whom it aims at."""

from dataclasses import replace
from functools import cached_property

from bot.errors import Refusal
from bot.play.core import fighters, lookup, rights
from bot.play.core.character import Character
from bot.play.core.screen import PanelRoll, Screen
from bot.play.core.table import Table
from bot.play.fights import gm_news
from bot.play.panel import memory
from bot.records.log import CharacterRef
from bot.records.panel import NONE, TARGET, Item
from bot.records.views import Listed
from bot.rules.fights import health


class PanelCharacters:
    """Who is here, read once for each drawing of the panel."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def listed(self) -> dict[str, Listed]:
        """The party and the NPCs that the caller may know of, by label."""
        return lookup.labelled(listed for listed in lookup.in_view(self.table) if listed.in_party)

    @cached_property
    def labels(self) -> dict[int, str]:
        """The label of each of those, by its id."""
        return {listed.who.id: label for label, listed in self.listed.items()}

    @cached_property
    def fighting(self) -> list[Character]:
        """The fighters who can act and whom the caller may know of, in order."""
        if not self.table.state.fight:
            return []
        members = fighters.members(self.table)
        in_order = fighters.in_order(members.values())
        return [members[fighter.id] for fighter in in_order if fighter.able and fighter.id in self.labels]

    @cached_property
    def hidden_who_may_act(self) -> tuple[CharacterRef, ...]:
        """For a GM, the hidden NPCs that the turn has passed over and that have yet to roll."""
        if not any(character.row.hidden for character in self.fighting):
            return ()
        return gm_news.hidden_who_may_act(self.table)

    def plays(self, who: CharacterRef) -> bool:
        """Says whether the caller plays that character. A GM may roll for anyone, but plays only the NPCs."""
        if who.npc:
            return self.table.is_gm
        return who.owner_id == self.table.caller.user_id

    def by_id(self, sheet_id: int) -> Character:
        """Returns a character that a menu offered."""
        return lookup.by_id(self.table, sheet_id)

    def next_to_act(self) -> Character | None:
        """Returns the caller's fighter whose turn it is, or else a hidden one that may act, or the next."""
        fight = self.table.state.fight
        if not fight:
            return None
        in_order = fighters.in_order(self.fighting)
        may_act_ids = {who.id for who in self.hidden_who_may_act}
        soonest_first = [fighter for fighter in in_order if fighter.holds_the_turn(fight)]
        soonest_first += [fighter for fighter in in_order if fighter.id in may_act_ids]
        soonest_first += [fighter for fighter in in_order if fighter.is_waiting(fight)]
        soonest_first += in_order
        own = {character.row.id: character for character in self.fighting if self.plays(character.who)}
        for fighter in soonest_first:
            if fighter.id in own:
                return own[fighter.id]
        return None

    def usual(self) -> Character | None:
        """Returns the character that a panel opens on, or None if the caller has nobody to play."""
        table = self.table
        acting = self.next_to_act()
        if acting:
            return acting
        own = lookup.candidates(table, None)
        if table.is_gm:
            playable = [character.row.id for character in own if character.in_party]
            playable += [listed.who.id for listed in self.listed.values() if listed.who.npc]
        else:
            playable = [character.row.id for character in own]
        if playable:
            return lookup.by_id(table, memory.last_played(table, set(playable)) or playable[0])
        if not own or (table.is_gm and self.listed):
            return None
        return own[0]

    def playable(self) -> list[Item]:
        """Returns the menu of whom the panel can play: the caller's own first, and fighters in order."""
        place_in_fight = {character.row.id: place for place, character in enumerate(self.fighting)}
        everyone = [listed.who for listed in self.listed.values()]
        playable = [who for who in everyone if self.table.is_gm or self.plays(who)]
        playable.sort(key=lambda who: (not self.plays(who), place_in_fight.get(who.id, len(place_in_fight))))
        return [Item(str(who.id), f"Play {self.labels[who.id]}") for who in playable]

    def may_attack(self, character: Character) -> bool:
        """Says whether the character has a weapon, and the caller could use it. A player needs a fight."""
        if not character.row.sheet.weapons:
            return False
        return self.table.is_gm or fighters.is_member(self.table, character)

    def offer_targets(self, screen: Screen, character: Character, *, or_else: str = "") -> None:
        """Adds the Target menu if a roll of the screen needs one, and aims each such roll at its choice.

        In a fight it starts at the first foe standing. `or_else` is what could be chosen in a target's place.
        """
        items: list[Item] = []
        default = NONE
        if any(roll.needs_target for roll in screen.rolls):
            items, default = self._targets(character)
        # The label must not promise a target to a roll that has none.
        if not all(roll.needs_target for roll in screen.rolls):
            items = [item._replace(label=f"{item.label} (if needed)") for item in items]
        chosen = screen.menu(TARGET, "target", items, default)

        def aim(roll: PanelRoll) -> PanelRoll:
            if not roll.needs_target:
                return roll
            if chosen != NONE:
                return replace(roll, new_roll=replace(roll.new_roll, target=self.by_id(int(chosen))))
            if roll.new_roll.target:  # a saved roll's own
                return roll
            raise _no_target(character, roll, can_choose=bool(items), or_else=or_else)

        screen.adjust_rolls(aim)

    def _targets(self, character: Character) -> tuple[list[Item], str]:
        """Returns whom the character can aim at, and the value that the menu starts at."""
        if not fighters.is_member(self.table, character):
            return self._everyone_as_targets(character), NONE
        items = self._fighters_as_targets(character)
        for other in self.fighting:
            if other.npc != character.npc:
                return items, str(other.row.id)
        return items, NONE

    def _fighters_as_targets(self, character: Character) -> list[Item]:
        """Returns the other fighters, foes first, each with how hurt it is."""
        others = [other for other in self.fighting if other.row.id != character.row.id]
        others.sort(key=lambda other: other.npc == character.npc)
        items = []
        for other in others:
            label = f"Target: {self.labels[other.row.id]}"
            if health.vital(other.row.sheet, other.condition) and other.health != "unhurt":
                label += f" · {other.health}"
            items.append(Item(str(other.row.id), label))
        return items

    def _everyone_as_targets(self, character: Character) -> list[Item]:
        """Returns the others here who play the same game, foes first."""
        same_game = [listed.who for listed in self.listed.values() if listed.system == character.row.system]
        others = [who for who in same_game if who.id != character.row.id]
        others.sort(key=lambda who: who.npc == character.npc)
        return [Item(str(who.id), f"Target: {self.labels[who.id]}") for who in others]


def _no_target(character: Character, roll: PanelRoll, *, can_choose: bool, or_else: str) -> Refusal:
    if can_choose and or_else:
        return Refusal(f"Choose a target, or {or_else}, then tap {roll.name}.")
    if can_choose:
        return Refusal(f"Choose a target, then tap {roll.name}.")
    if or_else:
        return Refusal(f"Choose {or_else}, then tap {roll.name}.")
    return Refusal(f"{character.name} has nobody to aim {roll.name} at. A GM can use /fight add.")


def played(table: Table, sheet_id: int) -> Character | None:
    """Returns the character of a posted panel, or None if it is gone. To a player, a hidden NPC is."""
    character = lookup.by_ids(table, [sheet_id]).get(sheet_id)
    if not character or character.is_deleted or character.row.server_id != table.caller.server_id:
        return None
    if character.npc and not character.in_party:
        return None
    if character.row.hidden and not table.is_gm:
        return None
    rights.require_control(table, character, "play it")
    return character
