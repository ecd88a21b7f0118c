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
from bot.play.games.effort import choices as effort_choices
from bot.play.games.effort import picks as effort_picks
from bot.play.panel import characters, memory, owed, tools
from bot.play.panel.characters import PanelCharacters
from bot.play.repeating import saved
from bot.records.panel import ASK, DAMAGE, HEAL, MAIN, NONE, SPEND, Panel, PanelState, Reply, Result, Tapped

_REPLIES: dict[Reply, Callable[[Table, int], Result]] = {
    "roll": requests.roll_own,
    "defend": effort_picks.defend_or_ask,
    "fail": partial(effort_choices.choose, choice="fail"),
    "cost": partial(effort_choices.choose, choice="cost"),
    "luck": effort_choices.spend_luck,
    "apply": reveal.apply,
    "reveal": reveal.reveal,
}


class _Built(NamedTuple):
    screen: Screen
    subject: Character | None
    cast: PanelCharacters


def open_panel(table: Table, typed: str | None) -> Panel:
    if not (typed and typed.strip()):
        return _draw(table, PanelCharacters(table).usual())
    character = lookup.find(table, typed)
    rights.require_control(table, character, "play it")
    return _draw(table, character)


def act(table: Table, campaign_id: int) -> Panel:
    table.switch_campaign(campaign_id)
    return open_panel(table, None)


def show(table: Table, state: PanelState, *, follow: bool = False) -> Panel:
    """With `follow`, a fighter's panel moves on to whichever of the caller's is next to act."""
    character = _played(table, state)
    if follow and (character is None or fighters.is_member(table, character)):
        character = PanelCharacters(table).next_to_act() or character
    if character is None or character.row.id != state.sheet_id:
        character = character or PanelCharacters(table).usual()
        if state.sheet_id:
            return _draw(table, character)
    return _draw(table, character, state.screen, state.chosen, state.key)


def switch(table: Table, campaign_id: int, sheet_id: int) -> Panel:
    state = PanelState(campaign_id, sheet_id)
    memory.keep(table, _played(table, state), {})
    return show(table, state)


def choose(table: Table, state: PanelState, letter: str, value: str) -> Panel:
    character = _require_played(table, state)
    memory.keep(table, character, state.chosen | {letter: value})
    return _draw(table, character, state.screen, state.chosen | {letter: value}, state.key)


def make_move(table: Table, state: PanelState) -> Tapped:
    """With the choices that the tapped panel showed, or not at all."""
    character, shown = _require_played(table, state), state.chosen
    screen = _build(table, character, state.screen, shown).screen
    offer = screen.offers.get(state.key) if screen.name == state.screen else None
    if not (offer and offer.on_tap):
        raise Refusal("That is no longer on offer, so nothing was done. The panel now shows what is.")
    for letter in offer.reads:
        if screen.chosen.get(letter, NONE) != shown.get(letter, NONE):
            what = screen.menus[letter].name if letter in screen.menus else "choice"
            raise Refusal(
                f"That panel's {what} was out of date, so nothing was done. It is current now, so tap again."
            )
    result = offer.on_tap()
    if isinstance(result, NewRoll):
        result = rolling.roll(table, result)
    used = "" if state.screen in (SPEND, DAMAGE, HEAL, ASK) else state.screen or state.key
    memory.keep(table, character, screen.chosen, used)
    return Tapped(_draw(table, character, key=used), result)


def reply(table: Table, state: PanelState, entry_id: int, how: Reply) -> Tapped:
    _played(table, state)
    result = _REPLIES[how](table, entry_id)
    return Tapped(show(table, state), result)


def end_turn(table: Table, state: PanelState, step: int, turn_of: int) -> Tapped:
    _played(table, state)
    shown = next_turn.next_tapped(table, state.campaign_id, step, turn_of)
    return Tapped(show(table, state, follow=True), shown)


def pass_time(table: Table, state: PanelState, turn: int) -> Tapped:
    """Outside a fight."""
    _played(table, state)
    if table.state.fight and table.is_gm:
        raise Refusal("A fight has started since that panel was drawn, so nothing was done.")
    passed = turns.next_turn_after(table, state.campaign_id, turn)
    return Tapped(show(table, state), passed)


def _played(table: Table, state: PanelState) -> Character | None:
    if state.campaign_id:  # a server's default campaign has no id until something is saved in it
        table.switch_campaign(state.campaign_id)
    return characters.played(table, state.sheet_id) if state.sheet_id else None


def _require_played(table: Table, state: PanelState) -> Character | None:
    if (character := _played(table, state)) is None and state.sheet_id:
        raise Refusal("That panel's character has been deleted, so nothing was done. A GM can undo that.")
    return character


def _build(table: Table, character: Character | None, name: str, chosen: Mapping[str, str]) -> _Built:
    screen = Screen(name, memory.recall(table, character).choices | dict(chosen))
    cast, subject = PanelCharacters(table), character
    if name in (DAMAGE, HEAL):
        subject = (tools.damage if name == DAMAGE else tools.heal)(table, screen, character, cast)
    elif name == ASK:
        tools.ask(table, screen, character, cast)
        subject = None
    elif character and name == SPEND:
        tools.spend(table, screen, character)
    elif character:
        GAMES[character.row.system].offer_rolls(table, screen, character, cast)
    if character and not screen.prompt:
        for each in saved.available(table, character):
            run = partial(saved.roll_by_id, table, each.id, character)
            screen.offer("saved", each.name, run)
    if not screen.prompt:
        screen.name = MAIN
    return _Built(screen, subject, cast)


def _draw(
    table: Table,
    character: Character | None,
    name: str = MAIN,
    chosen: Mapping[str, str] | None = None,
    key: str = "",
) -> Panel:
    screen, subject, cast = _build(table, character, name, chosen or {})
    uses, fight, campaign = memory.recall(table, character).uses, tracker(table), table.campaign
    choices = ".".join(letter + value for letter, value in screen.chosen.items())
    own_turn = any(f.who.id == fight.turn_of and cast.plays(f.who) for f in fight.fighters)
    return Panel(
        state=PanelState(campaign.id, character.row.id if character else 0, screen.name, choices, key),
        character=character.portrait(campaign.name) if character else None,
        others=cast.playable(),
        owed=[] if screen.prompt else owed.entries(table, cast),
        prompt=screen.prompt,
        subject=subject.portrait(campaign.name) if subject else None,
        menus=list(screen.menus.values()),
        moves=[offer.move._replace(uses=uses.get(key, 0)) for key, offer in screen.offers.items()],
        tracker=fight,
        turn=table.state.turn,
        gm=table.is_gm,
        may_end_turn=own_turn or table.is_gm,
        has_party=any(not each.who.npc for each in cast.listed.values()),
    )
