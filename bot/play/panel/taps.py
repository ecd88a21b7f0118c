"""Opening the panel, and each kind of tap on it. Each returns the panel as it then stands."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.play import requests, reveal, rolling, turns
from bot.play.core import fighters, lookup, rights
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll
from bot.play.core.screen import Screen
from bot.play.core.table import Table
from bot.play.fights import next_turn
from bot.play.fights.tracker import tracker
from bot.play.games import GAMES
from bot.play.games.effort import choices, picks
from bot.play.panel import memory, owed, tools
from bot.play.panel.characters import PanelCharacters, played
from bot.play.repeating import saved
from bot.records.fights import Tracker
from bot.records.panel import (
    ASK,
    DAMAGE,
    HEAL,
    MAIN,
    NONE,
    SPEND,
    Move,
    Panel,
    PanelState,
    Reply,
    Result,
    Tapped,
)
from bot.records.views import CharacterView

_REPLIES: dict[Reply, Callable[[Table, int], Result]] = {
    "roll": requests.roll_own,
    "defend": picks.defend_or_ask,
    "fail": partial(choices.choose, choice="fail"),
    "cost": partial(choices.choose, choice="cost"),
    "luck": choices.spend_luck,
    "apply": reveal.apply,
    "reveal": reveal.reveal,
}


class _BuiltScreen(NamedTuple):
    screen: Screen
    subject: Character | None  # whose pools are shown
    characters: PanelCharacters


def open_panel(table: Table, typed: str | None) -> Panel:
    """Opens the panel on the character named, or else on the caller's usual one."""
    if typed is None or not typed.strip():
        return _draw(table, PanelCharacters(table).usual())
    character = lookup.find(table, typed)
    rights.require_control(table, character, "play it")
    return _draw(table, character)


def act(table: Table, campaign_id: int) -> Panel:
    """Opens the panel from the Act button of that campaign's tracker."""
    table.switch_campaign(campaign_id)
    return open_panel(table, None)


def show(table: Table, state: PanelState, *, follow: bool = False) -> Panel:
    """Draws a panel again. If that must be for another character than it showed, it opens at its start.

    With `follow`, a fighter's panel moves on to whichever of the caller's fighters is next to act.
    """
    character = _enter_panel(table, state)
    if follow and (character is None or fighters.is_member(table, character)):
        character = PanelCharacters(table).next_to_act() or character
    if character is None:
        character = PanelCharacters(table).usual()
    is_the_same = character is not None and character.row.id == state.sheet_id
    if state.sheet_id and not is_the_same:
        return _draw(table, character)
    return _draw(table, character, screen_name=state.screen, chosen=state.chosen, move_key=state.key)


def switch(table: Table, campaign_id: int, sheet_id: int) -> Panel:
    """Has the panel play another character, and remembers that one as the last played."""
    state = PanelState(campaign_id, sheet_id)
    character = _enter_panel(table, state)
    memory.keep(table, character, {})
    return show(table, state)


def choose(table: Table, state: PanelState, letter: str, value: str) -> Panel:
    """Sets the menu with that letter to a value, and remembers it."""
    character = _enter_panel_or_refuse(table, state)
    chosen = state.chosen | {letter: value}
    memory.keep(table, character, chosen)
    return _draw(table, character, screen_name=state.screen, chosen=chosen, move_key=state.key)


def make_move(table: Table, state: PanelState) -> Tapped:
    """Makes the move that was tapped. It is made with the choices that the panel showed, or not at all."""
    character = _enter_panel_or_refuse(table, state)
    screen = _build_screen(table, character, state.screen, state.chosen).screen
    offer = screen.offers.get(state.key)
    if screen.name != state.screen or offer is None or offer.on_tap is None:
        raise Refusal("That is no longer on offer, so nothing was done. The panel now shows what is.")
    _require_same_choices(screen, state.chosen, offer.reads)
    result = offer.on_tap()
    if isinstance(result, NewRoll):
        result = rolling.roll(table, result)
    used_move = _main_screen_move(state)
    memory.keep(table, character, screen.chosen, used_move=used_move)
    return Tapped(_draw(table, character, move_key=used_move), result)


def reply(table: Table, state: PanelState, entry_id: int, how: Reply) -> Tapped:
    """Answers an entry that waits for the caller, as a button on its own card would."""
    _enter_panel(table, state)
    result = _REPLIES[how](table, entry_id)
    return Tapped(show(table, state), result)


def end_turn(table: Table, state: PanelState, step: int, turn_of: int) -> Tapped:
    """Ends the turn that the panel showed, and moves the panel on to the caller's next fighter."""
    _enter_panel(table, state)
    shown = next_turn.next_tapped(table, state.campaign_id, step, turn_of)
    return Tapped(show(table, state, follow=True), shown)


def pass_time(table: Table, state: PanelState, turn: int) -> Tapped:
    """Starts the campaign's next turn, outside a fight."""
    _enter_panel(table, state)
    if table.state.fight and table.is_gm:
        raise Refusal("A fight has started since that panel was drawn, so nothing was done.")
    passed = turns.next_turn_after(table, state.campaign_id, turn)
    return Tapped(show(table, state), passed)


def _enter_panel(table: Table, state: PanelState) -> Character | None:
    """Switches to a posted panel's campaign, and returns its character, or None if it has none now."""
    if state.campaign_id:  # a server's default campaign has no id until something is saved in it
        table.switch_campaign(state.campaign_id)
    if not state.sheet_id:
        return None
    return played(table, state.sheet_id)


def _enter_panel_or_refuse(table: Table, state: PanelState) -> Character | None:
    """Enters a posted panel, and refuses if the character that it showed is gone."""
    character = _enter_panel(table, state)
    if character is None and state.sheet_id:
        raise Refusal("That panel's character has been deleted, so nothing was done. A GM can undo that.")
    return character


def _require_same_choices(screen: Screen, shown: Mapping[str, str], letters: str) -> None:
    """Refuses if one of the menus with those letters can't have the value that the panel showed."""
    for letter in letters:
        if screen.chosen.get(letter, NONE) == shown.get(letter, NONE):
            continue
        what = "choice"
        if letter in screen.menus:
            what = screen.menus[letter].name
        raise Refusal(
            f"That panel's {what} was out of date, so nothing was done. It is current now, so tap again."
        )


def _main_screen_move(state: PanelState) -> str:
    """Returns the key of the main screen's move that a tap counts as a use of. A tool's tap has none."""
    if state.screen in (SPEND, DAMAGE, HEAL, ASK):
        return ""
    if state.screen == MAIN:
        return state.key
    return state.screen  # which is named by the key of the move that opens it


def _build_screen(
    table: Table, character: Character | None, screen_name: str, chosen: Mapping[str, str]
) -> _BuiltScreen:
    """Gathers the menus and moves of that screen, or of the main one if that screen has nothing to ask."""
    remembered = memory.recall(table, character).choices
    screen = Screen(screen_name, remembered | dict(chosen))
    characters = PanelCharacters(table)
    subject = character
    if screen_name == DAMAGE:
        subject = tools.offer_damage(table, screen, character, characters)
    elif screen_name == HEAL:
        subject = tools.offer_healing(table, screen, character, characters)
    elif screen_name == ASK:
        tools.offer_requests(table, screen, character, characters)
        subject = None
    elif character and screen_name == SPEND:
        tools.offer_spending(table, screen, character)
    elif character:
        GAMES[character.row.system].offer_rolls(table, screen, character, characters)
    if not screen.prompt:
        screen.name = MAIN
        if character:
            _offer_saved_rolls(table, screen, character)
    return _BuiltScreen(screen, subject, characters)


def _offer_saved_rolls(table: Table, screen: Screen, character: Character) -> None:
    for saved_roll in saved.available(table, character):
        screen.offer("saved", saved_roll.name, partial(saved.roll_by_id, table, saved_roll.id, character))


def _draw(
    table: Table,
    character: Character | None,
    *,
    screen_name: str = MAIN,
    chosen: Mapping[str, str] | None = None,
    move_key: str = "",
) -> Panel:
    """Returns all that the panel's card shows, open at the page that holds the move with that key."""
    screen, subject, characters = _build_screen(table, character, screen_name, chosen or {})
    fight_tracker = tracker(table)
    sheet_id = character.row.id if character else 0
    packed_choices = ".".join(letter + value for letter, value in screen.chosen.items())
    owed_entries = []
    if not screen.prompt:
        owed_entries = owed.entries(table, characters)
    return Panel(
        state=PanelState(table.campaign.id, sheet_id, screen.name, packed_choices, move_key),
        character=_view_of(table, character),
        others=characters.playable(),
        owed=owed_entries,
        prompt=screen.prompt,
        subject=_view_of(table, subject),
        menus=list(screen.menus.values()),
        moves=_moves_with_uses(table, screen, character),
        tracker=fight_tracker,
        turn=table.state.turn,
        gm=table.is_gm,
        may_end_turn=_is_callers_turn(fight_tracker, characters) or table.is_gm,
        has_party=any(not listed.who.npc for listed in characters.listed.values()),
    )


def _view_of(table: Table, character: Character | None) -> CharacterView | None:
    if character is None:
        return None
    return character.view(table.campaign.name)


def _moves_with_uses(table: Table, screen: Screen, character: Character | None) -> list[Move]:
    """Returns the screen's moves, each with how often the caller has made it with that character."""
    uses = memory.recall(table, character).uses
    return [offer.move._replace(uses=uses.get(key, 0)) for key, offer in screen.offers.items()]


def _is_callers_turn(fight_tracker: Tracker, characters: PanelCharacters) -> bool:
    for fighter in fight_tracker.fighters:
        if fighter.who.id == fight_tracker.turn_of:
            return characters.plays(fighter.who)
    return False
