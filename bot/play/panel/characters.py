"""Who is here for a panel, and whom it plays."""

from functools import cached_property

from bot.play.core import fighters, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.fights import gm_news
from bot.play.panel import memory
from bot.records.log import CharacterRef
from bot.records.panel import Item
from bot.records.views import Listed
from bot.rules.sheets import Action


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
    def _members(self) -> dict[int, Character]:
        if not self.table.state.fight:
            return {}
        return fighters.members(self.table)

    @cached_property
    def fighting(self) -> list[Character]:
        """The fighters who can act and whom the caller may know of, in order."""
        in_order = fighters.in_order(self._members.values())
        return [
            self._members[fighter.id] for fighter in in_order if fighter.able and fighter.id in self.labels
        ]

    @property
    def down(self) -> list[Character]:
        """The fighters who are down, but not away, and whom the caller may know of."""
        known = [member for member in self._members.values() if member.row.id in self.labels]
        return [member for member in known if member.is_down and not member.condition.away]

    @cached_property
    def hidden_who_may_act(self) -> tuple[CharacterRef, ...]:
        """For a GM, the hidden NPCs that the turn has passed over and that have yet to roll."""
        if not any(character.row.hidden for character in self.fighting):
            return ()
        return gm_news.hidden_who_may_act(self.table)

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
        own = {
            character.row.id: character
            for character in self.fighting
            if rights.plays(self.table, character.who)
        }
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
        playable = [who for who in everyone if self.table.is_gm or rights.plays(self.table, who)]
        playable.sort(key=lambda who: place_in_fight.get(who.id, len(place_in_fight)))
        own = [who for who in playable if rights.plays(self.table, who)]
        others = [who for who in playable if not rights.plays(self.table, who)]
        return [Item(str(who.id), f"Play {self.labels[who.id]}") for who in own + others]

    def usable_actions(self, character: Character) -> dict[str, Action]:
        """Returns the weapons and actions that the caller could use now. A player attacks only in a fight."""
        actions = character.row.sheet.all_actions()
        if self.table.is_gm or fighters.is_member(self.table, character):
            return actions
        return {name: action for name, action in actions.items() if not action.is_attack}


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
