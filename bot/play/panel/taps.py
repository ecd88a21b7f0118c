"""Opening the panel, and each kind of tap on it. Each returns the panel as it then stands."""

from collections.abc import Callable, Mapping
from functools import partial

from bot.errors import Refusal, worded_for_a_tap
from bot.play import requests, reveal, turns
from bot.play.core import fighters, lookup, passing, rights
from bot.play.core.character import Character
from bot.play.core.screen import PanelRoll, Screen
from bot.play.core.table import Table
from bot.play.fights import next_turn
from bot.play.games.effort import choices, picks
from bot.play.games.flux import injuries
from bot.play.panel import memory, screens, targets
from bot.play.panel.characters import PanelCharacters, played
from bot.play.repeating import repeats
from bot.records.panel import (
    ATTACKS,
    FIGHT,
    MAIN,
    NONE,
    ROLLS,
    SELDOM_REPEATED,
    TARGET,
    TOOLS,
    Panel,
    PanelState,
    Reply,
    Result,
    Selection,
    Tapped,
)

_REPLIES: dict[Reply, Callable[[Table, int], Result]] = {
    "roll": requests.roll_own,
    "defend": picks.defend_or_ask,
    "injury": injuries.roll_injury_check,
    "fail": partial(choices.choose, choice="fail"),
    "cost": partial(choices.choose, choice="cost"),
    "luck": choices.spend_luck,
    "apply": reveal.apply,
    "reveal": reveal.reveal,
}


def open_panel(table: Table, typed: str | None) -> Panel:
    """Opens the panel on the character named, or else on the caller's usual one."""
    if typed is None or not typed.strip():
        return screens.draw(table, PanelCharacters(table).usual())
    character = lookup.find(table, typed)
    rights.require_control(table, character, "play it")
    return screens.draw(table, character)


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
        return screens.draw(table, character)
    return screens.draw(table, character, state)


def switch(table: Table, campaign_id: int, sheet_id: int) -> Panel:
    """Has the panel play another character, and remembers that one as the last played."""
    state = PanelState(campaign_id, sheet_id)
    character = _enter_panel(table, state)
    memory.keep(table, character, {})
    return show(table, state)


def choose(table: Table, state: PanelState, letter: str, selection: Selection) -> Panel:
    """Sets the menu with that letter, and remembers its value unless that is for one roll."""
    character = _enter_panel_or_refuse(table, state)
    remembered = memory.recall(table, character)
    # Before the choice is added, or a boost that is chosen just now would be dropped too.
    state = memory.without_what_is_spent(state, remembered)
    chosen = memory.in_full(state.chosen, remembered)
    chosen[letter] = selection.applied_to(chosen.get(letter, NONE))
    memory.keep(table, character, chosen)
    return screens.draw(table, character, state.showing(chosen, state.ticket))


@worded_for_a_tap()
def make_move(table: Table, state: PanelState) -> Tapped:
    """Makes the move that was tapped: once, and with all the choices that the panel showed, or not at all."""
    character = _enter_panel_or_refuse(table, state)
    remembered = memory.recall(table, character)
    if state.ticket in remembered.used_tickets and state.screen in SELDOM_REPEATED:
        raise Refusal("That was a second tap, so only the first counted.")
    if state.ticket in remembered.used_tickets:
        raise Refusal("That was a second tap, so only the first counted. To go again, tap it now.")
    screen = _screen_that_was_tapped(table, character, state, memory.in_full(state.chosen, remembered))
    action = screen.offers[state.key].action
    assert action
    result: Result
    chosen = screen.chosen
    if isinstance(action, PanelRoll):
        _require_same_choices(screen, state.chosen, with_target=action.needs_target)
        result = repeats.roll_described(table, screen.adjusted(action).new_roll)
        chosen = targets.left_after(table, action, chosen)
    else:
        _require_same_choices(screen, state.chosen)
        result = action()
    passing.pass_if_due(table)  # or the panel would show a turn that this very tap has ended
    after = _state_after_move(state, screen)
    memory.keep(table, character, chosen, used_move=after.key, used_ticket=state.ticket)
    if screen.name == FIGHT:  # the panel was on some NPC of the bestiary, and now there are fighters to play
        return Tapped(screens.draw(table, PanelCharacters(table).next_to_act() or character), result)
    return Tapped(screens.draw(table, character, after), result)


def with_ticket(state: PanelState, message_id: int) -> PanelState:
    """Gives a panel of an earlier release a ticket. Its message will do, as the first tap redraws that."""
    if state.ticket:
        return state
    return state.showing(state.chosen, memory.ticket_from(message_id))


@worded_for_a_tap(instead_of_selects="")
def reply(table: Table, state: PanelState, entry_id: int, how: Reply) -> Tapped:
    """Answers an entry that waits for the caller, as a button on its own card would."""
    _enter_panel(table, state)
    result = _REPLIES[how](table, entry_id)
    passing.pass_if_due(table)
    return Tapped(show(table, state), result)


def end_turn(table: Table, state: PanelState, step: int, turn_of: int) -> Tapped:
    """Ends the turn that the panel showed, and moves the panel on to the caller's next fighter."""
    _enter_panel(table, state)
    shown = next_turn.next_tapped(table, state.campaign_id, step, turn_of)
    return Tapped(show(table, state, follow=True), shown)


def go_back(table: Table, state: PanelState, step: int) -> Tapped:
    """Takes back the turn's last move, as the tracker's Back does."""
    _enter_panel(table, state)
    shown = next_turn.back(table, state.campaign_id, step)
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


def _screen_that_was_tapped(
    table: Table, character: Character | None, state: PanelState, wanted: Mapping[str, str]
) -> Screen:
    """Builds the screen that has the tapped move, and refuses if that is no longer on offer."""
    names = [state.screen]
    if state.screen == MAIN:  # on a panel of an earlier release, which had these two in one
        names = [ATTACKS, ROLLS]
    for name in names:
        screen = screens.build(table, character, name, wanted).screen
        offer = screen.offers.get(state.key)
        if screen.name == name and offer and offer.action:
            return screen
    raise Refusal("That is no longer on offer, so nothing was done. The panel now shows what is.")


def _require_same_choices(screen: Screen, shown: Mapping[str, str], *, with_target: bool = True) -> None:
    """Refuses if a menu can't have the value that the panel showed."""
    now = memory.for_an_id({letter: menu.chosen for letter, menu in screen.menus.items()})
    for letter, menu in screen.menus.items():
        if letter == TARGET and not with_target:
            continue
        if now[letter] != shown.get(letter, NONE):
            raise Refusal(
                f"That panel's {menu.name} was out of date, so nothing was done. "
                "It is current now, so tap again."
            )


def _state_after_move(state: PanelState, screen: Screen) -> PanelState:
    """Returns the screen to show after a move, with the key of the button that the move is a use of."""
    cleared = PanelState(state.campaign_id, state.sheet_id)
    if screen.name in TOOLS:
        return cleared
    if screen.prompt:  # such a screen is named by the key of the move that opens it
        return cleared._replace(screen=ROLLS, key=screen.name)
    return cleared._replace(screen=screen.name, key=state.key)
