"""Builds each screen of the panel, and all that its card shows."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from bot.play import conditions
from bot.play.actions.game_part import NO_ADJUSTMENTS
from bot.play.core import fighters, rights
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import PanelRoll, Screen
from bot.play.core.table import Table
from bot.play.fights.gm_news import round_begun_by_another
from bot.play.fights.tracker import tracker
from bot.play.games import GAMES
from bot.play.panel import between_fights, encounters, memory, owed, tools
from bot.play.panel.characters import PanelCharacters
from bot.play.repeating import saved
from bot.records.fights import Tracker
from bot.records.panel import (
    ASK,
    ATTACKS,
    DAMAGE,
    FIGHT,
    HEAL,
    MAIN,
    RAISE,
    REST,
    ROLLS,
    SPEND,
    Move,
    Panel,
    PanelState,
)
from bot.records.views import CharacterView


class BuiltScreen(NamedTuple):
    """A screen, with what was read to build it."""

    screen: Screen
    subject: Character | None  # whose pools are shown
    characters: PanelCharacters


def build(table: Table, character: Character | None, name: str, wanted: Mapping[str, str]) -> BuiltScreen:
    """Gathers the menus and moves of that screen, or of the character's rolls if it has no such screen."""
    characters = PanelCharacters(table)
    if name == MAIN and character and fighters.is_member(table, character):
        name = ATTACKS
    screen = Screen(name, wanted)
    subject = character
    if name == DAMAGE:
        subject = tools.offer_damage(table, screen, character, characters)
    elif name == HEAL:
        subject = tools.offer_healing(table, screen, character, characters)
    elif name == ASK:
        tools.offer_requests(table, screen, character, characters)
        subject = None
    elif name == FIGHT:
        encounters.offer_fight(table, screen, characters)
        subject = None
    elif name == REST:
        between_fights.offer_rest(table, screen, characters)
        subject = None
    elif character is None:
        screen.name = MAIN
    elif name == SPEND:
        tools.offer_spending(table, screen, character)
    elif name == RAISE:
        between_fights.offer_raise(table, screen, character)
        subject = None
    else:
        if name in (MAIN, ATTACKS, ROLLS):
            _offer_to_end_statuses(table, screen, character)
        if name == ATTACKS and characters.usable_actions(character):
            _offer_actions(table, screen, character, characters)
        else:
            _offer_rolls(table, screen, character)
        GAMES[character.row.system].offer_choices(table, screen, character, characters)
    return BuiltScreen(screen, subject, characters)


def draw(table: Table, character: Character | None, state: PanelState | None = None) -> Panel:
    """Returns all that the panel's card shows: at the screen, choices and page of `state`, or as it opens."""
    state = state or PanelState(table.campaign.id)
    remembered = memory.recall(table, character)
    state = memory.without_what_is_spent(state, remembered)
    ticket = state.ticket or memory.ticket_from(table.caller.interaction_id)
    wanted = remembered.choices | memory.in_full(state.chosen, remembered)
    screen, subject, characters = build(table, character, state.screen, wanted)
    fight_tracker = tracker(table)
    sheet_id = character.row.id if character else 0
    drawn_state = PanelState(table.campaign.id, sheet_id, screen.name, key=state.key)
    owed_entries = []
    if not screen.prompt:
        owed_entries = owed.entries(table, characters)
    return Panel(
        state=drawn_state.showing(memory.for_an_id(screen.chosen), ticket),
        character=_view_of(table, character),
        others=characters.playable(),
        owed=owed_entries,
        prompt=screen.prompt,
        subject=_view_of(table, subject),
        menus=screen.drawn_menus,
        moves=_moves_with_uses(screen, remembered.uses),
        tracker=fight_tracker,
        turn=table.state.turn,
        gm=table.is_gm,
        may_end_turn=_is_callers_turn(fight_tracker, characters) or table.is_gm,
        has_party=any(not listed.who.npc for listed in characters.listed.values()),
        may_use_actions=character is not None and bool(characters.usable_actions(character)),
        may_edit=character is not None and screen.name == ROLLS and rights.may_edit(table, character),
        may_act=characters.hidden_who_may_act,
        round_began=round_begun_by_another(table),
    )


def _offer_to_end_statuses(table: Table, screen: Screen, character: Character) -> None:
    """Offers each action that ends a status, as Stand ends Prone."""
    for status, action in conditions.endings_by_an_action(table, character).items():
        screen.offer("status", action, partial(conditions.end_by_an_action, table, character, status))


def _offer_actions(table: Table, screen: Screen, character: Character, characters: PanelCharacters) -> None:
    """Offers each weapon and action that can be used now, and each saved one."""
    game = GAMES[character.row.system]
    for name, action in characters.usable_actions(character).items():
        options = game.actions.options_for(NO_ADJUSTMENTS)
        if name in character.row.sheet.weapons:
            options = game.plain_attack
        new_roll = NewRoll(options=options.replace(weapon=name), character=character)
        roll = PanelRoll(name, new_roll, needs_target=True)
        screen.offer_roll("attack" if action.is_attack else "action", roll)
    for roll in saved.available(table, character, actions=True):
        screen.offer_roll("saved", roll)


def _offer_rolls(table: Table, screen: Screen, character: Character) -> None:
    """Offers the game's rolls and the saved ones, or else the screen that one of the game's opens."""
    GAMES[character.row.system].offer_rolls(screen, character)
    if screen.prompt:
        return
    screen.name = ROLLS
    for roll in saved.available(table, character, actions=False):
        screen.offer_roll("saved", roll)


def _view_of(table: Table, character: Character | None) -> CharacterView | None:
    if character is None:
        return None
    return character.view(table.campaign.name)


def _moves_with_uses(screen: Screen, uses: Mapping[str, int]) -> list[Move]:
    """Returns the screen's moves, each with how often the caller has made it with that character."""
    return [offer.move._replace(uses=uses.get(offer.move.key, 0)) for offer in screen.drawn_offers]


def _is_callers_turn(fight_tracker: Tracker, characters: PanelCharacters) -> bool:
    for fighter in fight_tracker.fighters:
        if fighter.who.id == fight_tracker.turn_of:
            return rights.plays(characters.table, fighter.who)
    return False
