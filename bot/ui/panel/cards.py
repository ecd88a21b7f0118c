"""The panel of /play, and the cards that follow a tap on it.

What a fight needs is at the bottom: that part stays in reach when a roll's card pushes the panel up.
"""

from typing import NamedTuple

from bot.records.fights import FightShown, Picking
from bot.records.log import LogEntry
from bot.records.panel import ASK, DAMAGE, HEAL, MAIN, SPEND, Menu, Panel, Reply, Result, Tapped
from bot.records.views import Answered, CharacterView, Tally, TurnPassed
from bot.rules.fights.health import is_down
from bot.rules.pools import PoolReserve
from bot.ui import actions, conditions, fights, log, requests, reserves, rolls
from bot.ui.card import NEUTRAL, SACRIFICE, SUCCESS, Block, Button, Card, Select
from bot.ui.controls import View
from bot.ui.games import WORDING
from bot.ui.panel import pages as panel_pages
from bot.ui.panel import picks
from bot.ui.panel.controls import Choose, EndTurn, PassTime, Refresh, Settle, Show, Switch
from bot.ui.sizes import COMPONENTS
from bot.ui.text import clip, dotted, escape, name

PAGES, CHARACTERS = "pages", "characters"  # the selects that are no menu of a screen
_MOST_OWED = 2  # have buttons at one time
_MOST_RESERVES = 8
_LINE = 300  # with these three, the longest panel stays under Discord's 4,000 characters


class Turned(NamedTuple):
    """A select whose page was turned."""

    select: str = ""  # a menu's letter, PAGES or CHARACTERS
    start: int = 0

    def start_of(self, select: str) -> int | None:
        return self.start if select == self.select else None


def panel_card(panel: Panel, *, replaces: bool = True, said: str = "", turned: Turned = Turned()) -> Card:  # noqa: B008
    top = [*_owed(panel), _head(panel), *_switch(panel, turned)]
    menus = [_menu(panel, menu, turned) for menu in panel.menus]
    bottom: list[Block] = [*filter(None, [said]), _tools(panel)]
    room = COMPONENTS - 1 - sum(map(_components, [*top, *menus, *bottom]))
    rolled, attacks = panel_pages.moves(panel.moves, panel.state, room, turned.start_of(PAGES))
    middle = [*menus, *rolled] if panel.prompt else [*rolled, *menus, *attacks]
    own_turn = panel.character and panel.character.who.id == panel.tracker.turn_of
    colour = SACRIFICE if panel.owed else SUCCESS if own_turn else NEUTRAL
    return Card(colour=colour, blocks=[*top, *middle, *bottom], private=True, replaces=replaces)


def tapped(tap: Tapped, reply: Reply | None = None) -> list[Card]:
    """Returns the panel and the cards that follow it. `reply` is how something owed was settled."""
    result = tap.result
    logged = result.rolls[0] if isinstance(result, Answered) else result
    said = ""
    if isinstance(logged, LogEntry) and logged.roll and not _is_open(logged):
        said = clip(f"-# #{logged.number} {rolls.subject(logged.roll)}: {rolls.verdict(logged.roll)}", _LINE)
    cards = _after_reply(result, reply) if reply and isinstance(result, LogEntry) else _cards(result)
    return [panel_card(tap.panel, said=said), *cards]


def _after_reply(logged: LogEntry, reply: Reply) -> list[Card]:
    """Returns the cards to send. A roll's own redraws itself, but a concealed roll may have none in reach."""
    if reply == "reveal":
        return [rolls.public(logged)]
    return [rolls.viewed(logged)] if reply == "apply" else []


def _is_open(logged: LogEntry) -> bool:
    """Its verdict will change, perhaps by a tap that does not redraw this panel."""
    view = logged.game_roll
    return bool(view and (view.undecided or "defend" in view.offers))


def _cards(result: Result) -> list[Card]:
    if isinstance(result, Answered):
        return [rolls.public(logged) for logged in result.rolls]
    if isinstance(result, Tally):
        return requests.asked(result)
    if isinstance(result, Picking):
        return [picks.picking_card(result)]
    if isinstance(result, FightShown):
        return fights.moved_on(result, tapped=False)
    if isinstance(result, TurnPassed):
        return actions.turn_passed(result)
    if result.kind != "roll":
        return actions.done(result)
    # A tap has no options for anyone to inspect, so a GM needs no private copy first. View gives one.
    return rolls.rolled(result) if result.concealed else [rolls.public(result)]


def _owed(panel: Panel) -> list[Block]:
    blocks: list[Block] = []
    for logged in panel.owed[:_MOST_OWED]:
        line, buttons = _request(panel, logged) if logged.request else _waiting_roll(panel, logged)
        more = len(panel.owed) - _MOST_OWED if blocks else 0
        blocks += [clip(line, _LINE) + (f"\n-# {more} more after these" if more else ""), buttons]
    return blocks


def _settle(panel: Panel, logged: LogEntry, how: Reply) -> Settle:
    return Settle(panel.state.campaign_id, panel.state.sheet_id, logged.id, how)


def _request(panel: Panel, logged: LogEntry) -> tuple[str, list[Button]]:
    assert logged.request
    ask, note = logged.request.ask, logged.note and f"“{escape(logged.note)}”"
    buttons = [_settle(panel, logged, "roll").button("Roll", "primary")]
    buttons += [rolls.RollWith(logged.id).button("Roll with…")] if ask.has_picks else []
    return dotted(f"The GM asks: {WORDING[ask.system].request_line(ask)}", note), buttons


def _waiting_roll(panel: Panel, logged: LogEntry) -> tuple[str, list[Button]]:
    view = logged.game_roll
    if rolls.may_apply(logged):
        return f"{log.entry_line(logged)} · {logged.visibility}", [
            View(logged.id).button("View"),
            _settle(panel, logged, "apply").button("Apply", "primary"),
            _settle(panel, logged, "reveal").button("Reveal"),
        ]
    assert view
    against = f" on {name(logged.target)}" if logged.target else ""
    line = f"{name(logged.who, logged.actor_name)}: {rolls.subject(view)}{against}"
    if "defend" in view.offers:
        picking = [rolls.RollWith(logged.id).button("Roll with…")] if "defend_with" in view.offers else []
        return line, [_settle(panel, logged, "defend").button("Defend", "primary"), *picking]
    return dotted(line, rolls.verdict(view)), [
        _settle(panel, logged, "fail").button("Fail"),
        _settle(panel, logged, "cost").button("Succeed at a cost", "primary"),
        *([_settle(panel, logged, "luck").button("Spend Luck")] if "luck" in view.offers else []),
    ]


def _head(panel: Panel) -> str:
    subject, fight = panel.subject, panel.tracker.fight
    title = escape(panel.prompt or (subject.who.name if subject else "The GM"))
    where = dotted(escape(panel.tracker.campaign), fights.title(panel.tracker) if fight else "")
    return "\n".join([f"### {title}", f"-# {where}", *(_state(subject) if subject else ())])


def _state(character: CharacterView) -> list[str]:
    condition = character.condition
    shown = [r for r in condition.reserves(character.sheet) if r.hurt or isinstance(r, PoolReserve)]
    worst = sorted(shown, key=lambda reserve: (not reserve.bleed, not reserve.hurt))[:_MOST_RESERVES]
    lines = [f"{reserves.bar(reserve)} {reserves.line(reserve)}" for reserve in shown if reserve in worst]
    marks = dotted(
        is_down(character.sheet, condition, npc=character.who.npc) and "**down**",
        character.who.hidden and "hidden",
        condition.chain.actions and f"Has used {conditions.chain(condition.chain)}",
        conditions.marks(condition),
    )
    more = len(shown) > len(worst) and f"-# `/reserve show` has {len(shown) - len(worst)} more"
    return [line for line in (*lines, more, clip(marks, _LINE)) if line]


def _switch(panel: Panel, turned: Turned) -> list[Block]:
    own = str(panel.state.sheet_id)
    if panel.prompt or all(item.value == own for item in panel.others):
        return []
    options = panel_pages.options(panel.others, own, turned.start_of(CHARACTERS))
    return [Switch(*panel.state[:2]).select("Play a character", options)]


def _menu(panel: Panel, menu: Menu, turned: Turned) -> Select:
    """While another page of it is open, the placeholder says what is chosen."""
    chosen = next((item.label for item in menu.items if item.value == menu.chosen), f"Choose a {menu.name}")
    options = panel_pages.options(menu.items, menu.chosen, turned.start_of(menu.letter))
    return Choose(*panel.state, menu.letter).select(chosen, options)


def _tools(panel: Panel) -> list[Button]:
    state, fight = panel.state, panel.tracker.fight
    ids = state.campaign_id, state.sheet_id

    def screen(which: str, label: str) -> Button:
        return Show(*ids, which, "", "").button(label)

    if panel.prompt:
        return [screen(MAIN, "Back")]
    buttons, label = [], "Next turn" if panel.gm else "End turn"
    if fight and panel.may_end_turn:
        buttons.append(EndTurn(*ids, fight.step, panel.tracker.turn_of).button(label))
    elif panel.gm:
        buttons.append(PassTime(*ids, panel.turn).button(label))
    if panel.gm:
        buttons += [screen(DAMAGE, "Damage"), screen(HEAL, "Heal")]
        buttons += [screen(ASK, "Ask")] if panel.has_party else []
    elif panel.character and panel.character.sheet.pool_sizes():
        buttons.append(screen(SPEND, "Spend"))
    return [*buttons, Refresh(*ids).button("Refresh")]


def _components(block: Block) -> int:
    if isinstance(block, str):
        return 1
    return 2 if isinstance(block, Select) else 1 + len(block)
