"""The panel of /play, and the cards that follow a tap on it.

What a fight needs is at the bottom: that part stays in reach when a roll's card pushes the panel up.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.actions import ActionView
from bot.records.editing import WhichSheet
from bot.records.fights import FightShown, Picking
from bot.records.log import LogEntry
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
    TOOLS,
    Menu,
    Panel,
    Reply,
    Result,
    Tapped,
    values_in,
)
from bot.records.views import Answered, CharacterView, Tally, TurnPassed
from bot.rules.fights.health import is_down
from bot.rules.pools import AnyReserve, PoolReserve
from bot.ui import conditions, exchanges, fights, receipts, requests, reserves, rolls
from bot.ui.card import NEUTRAL, SACRIFICE, SUCCESS, Block, Button, Card, Select
from bot.ui.making.controls import MAKE_CHARACTER, MAKE_NPC, edit_buttons
from bot.ui.panel import owed, pages, paging, picks
from bot.ui.panel.controls import Choose, EndTurn, GoBack, PassTime, Refresh, Show, Switch
from bot.ui.recaps.card import PostRecap
from bot.ui.sizes import COMPONENTS
from bot.ui.text import clip, dotted, escape

# These name the two selects that are no menu of a screen.
PAGES = "pages"
CHARACTERS = "characters"
# With these three, and the limit on what is owed, the longest panel stays under Discord's 4,000 characters.
_MOST_RESERVES = 8
_LONGEST_LINE = 300
_LONGEST_NEWS = 250

_LEAST_ROOM_FOR_MOVES = 6  # components: three moves and the control that turns their page, with two rows


class Turned(NamedTuple):
    """Names a select whose page was turned, and the index at which its new page starts."""

    select: str = ""  # a menu's letter, PAGES or CHARACTERS
    start: int = 0

    def start_of(self, select: str) -> int | None:
        """Returns where that select's page starts, or None if it was not the one turned."""
        if select != self.select:
            return None
        return self.start


_NONE_TURNED = Turned()


def panel_card(
    panel: Panel, *, replaces: bool = True, verdict_line: str = "", turned: Turned = _NONE_TURNED
) -> Card:
    """Returns the panel. Its moves get whatever room Discord's limit leaves after all else."""
    top: list[Block] = [
        _heading(panel),
        *_what_to_do_first(panel),
        *_news_for_the_gm(panel),
        *_character_selects(panel, turned),
    ]
    menus = [_menu_select(panel, menu, turned) for menu in panel.menus]
    bottom: list[Block] = []
    if verdict_line:
        bottom.append(verdict_line)
    bottom += pages.button_rows(_bottom_buttons(panel))

    room = COMPONENTS - 1 - _count_all([*top, *menus, *bottom])  # the card's frame is a component too
    reminders = owed.owed_blocks(panel, longest_line=_LONGEST_LINE, most=2)
    if room - _count_all(reminders) < _LEAST_ROOM_FOR_MOVES:
        reminders = owed.owed_blocks(panel, longest_line=_LONGEST_LINE, most=1)
    room -= _count_all(reminders)
    rows = pages.move_rows(panel.moves, panel.state, room=room, select_start=turned.start_of(PAGES))
    middle = [*menus, *rows]
    if panel.state.screen == ROLLS:
        middle = [*rows, *menus]
    return Card(
        colour=_colour(panel), blocks=[*reminders, *top, *middle, *bottom], private=True, replaces=replaces
    )


def tapped(tap: Tapped, reply: Reply | None = None) -> list[Card]:
    """Returns the panel and the cards that follow it. `reply` is how something owed was settled."""
    if reply and isinstance(tap.result, LogEntry):
        cards = _cards_after_reply(tap.result, reply)
    else:
        cards = _result_cards(tap.result)
    return [panel_card(tap.panel, verdict_line=_verdict_line(tap.result)), *cards]


def _verdict_line(result: Result) -> str:
    """Returns the small print that repeats a tap's roll on the panel, or nothing if no roll was settled."""
    if isinstance(result, Answered):
        result = result.rolls[0]
    if not isinstance(result, LogEntry) or not result.roll or _is_unsettled(result):
        return ""
    line = f"-# #{result.number} {rolls.subject(result.roll)}: {rolls.verdict(result.roll)}"
    view = result.game_roll
    if isinstance(view, ActionView):
        wounds = [exchanges.wound_text(exchange) for exchange in view.exchanges if exchange.injury]
        if wounds:
            line = f"-# #{result.number} Injury check: {'; '.join(wounds)}"
    return clip(line, _LONGEST_LINE)


def _is_unsettled(logged: LogEntry) -> bool:
    """Says whether the roll's verdict will change, perhaps by a tap that does not redraw this panel."""
    view = logged.game_roll
    return view is not None and (view.undecided or "defend" in view.offers)


def _cards_after_reply(logged: LogEntry, reply: Reply) -> list[Card]:
    """Returns the cards to send. A roll's own redraws itself, but a concealed roll may have none in reach."""
    if reply == "reveal":
        return [rolls.public_card(logged)]
    if reply == "apply" or (reply == "injury" and logged.is_concealed):
        return [rolls.private_card(logged)]
    return []


def _result_cards(result: Result) -> list[Card]:
    """Returns the cards that show what a tap did."""
    if isinstance(result, Answered):
        return [rolls.public_card(logged) for logged in result.rolls]
    if isinstance(result, Tally):
        return requests.asked_cards(result)
    if isinstance(result, Picking):
        return [picks.picking_card(result)]
    if isinstance(result, FightShown):
        return _fight_cards(result._replace(may_act=()))  # the panel itself says who may act
    if isinstance(result, TurnPassed):
        return receipts.turn_passed(result)
    if result.kind != "roll":
        return receipts.done(result)
    if result.is_concealed:
        return rolls.new_roll_cards(result)
    # A tap has no options for anyone to inspect, so a GM needs no private copy first. View gives one.
    return [rolls.public_card(result)]


def _fight_cards(shown: FightShown) -> list[Card]:
    """Returns the cards of a fight's start, of a move of its turn, or of more joining it."""
    if shown.undone:
        return fights.went_back(shown, tapped=False)
    if shown.logged and shown.logged.kind == "fight_start":
        return fights.started(shown)
    if shown.call:
        return fights.moved_on(shown, tapped=False)
    return fights.changed(shown)


def _colour(panel: Panel) -> int:
    """Returns a colour that stands out if something is owed, or if it is this character's turn."""
    if panel.owed:
        return SACRIFICE
    if panel.character and panel.character.who.id == panel.tracker.turn_of:
        return SUCCESS
    return NEUTRAL


def _heading(panel: Panel) -> str:
    """Returns the panel's title, where it is being played, and how its character stands."""
    if panel.prompt:
        title = panel.prompt
    elif panel.subject:
        title = panel.subject.who.name
    elif panel.gm:
        title = "The GM"
    else:
        title = "No character yet"
    where = escape(panel.tracker.campaign)
    if panel.tracker.fight:
        where = dotted(where, fights.title(panel.tracker))
    lines = [f"### {escape(title)}", f"-# {where}"]
    if panel.subject:
        lines += _reserve_lines(panel.subject)
        lines += _mark_lines(panel.subject)
    return "\n".join(lines)


def _what_to_do_first(panel: Panel) -> list[Block]:
    """Returns a way in, for someone who has nobody to play."""
    if panel.character or panel.prompt:
        return []
    if not panel.gm:
        return [
            "First make a character. It takes a minute, and its rolls then appear here.",
            [MAKE_CHARACTER],
        ]
    return [
        "First make an NPC, and its rolls appear here. Players tap **Make a character** on `/play`.",
        [MAKE_NPC._replace(style="primary"), MAKE_CHARACTER._replace(style="secondary")],
    ]


def _news_for_the_gm(panel: Panel) -> list[str]:
    """Returns a block on what the table is not told: the NPCs' ticks, and which hidden NPCs may act."""
    if panel.prompt:
        return []
    lines = []
    if panel.round_began:
        lines += fights.npc_tick_lines(panel.round_began)
    if panel.may_act:
        lines.append(fights.may_act_line(panel.may_act))
    if not lines:
        return []
    return ["\n".join(clip(line, _LONGEST_NEWS) for line in lines)]


def _reserve_lines(character: CharacterView) -> list[str]:
    """Returns the pools and hurt reserves in the sheet's order. Of too many, it keeps the most urgent."""
    every_reserve = character.condition.reserves(character.sheet)
    notable = [reserve for reserve in every_reserve if reserve.hurt or isinstance(reserve, PoolReserve)]
    kept = sorted(notable, key=_urgency)[:_MOST_RESERVES]
    lines = [f"{reserves.bar(reserve)} {reserves.line(reserve)}" for reserve in notable if reserve in kept]
    if len(notable) > len(kept):
        lines.append(f"-# `/reserve show` has {len(notable) - len(kept)} more")
    return lines


def _urgency(reserve: AnyReserve) -> tuple[bool, bool]:
    """Returns a key that sorts bleeding reserves first, and then hurt ones."""
    return not reserve.bleed, not reserve.hurt


def _mark_lines(character: CharacterView) -> list[str]:
    """Returns a line on being down or hidden, actions used and statuses, or none if none applies."""
    condition = character.condition
    parts = []
    if is_down(character.sheet, condition, npc=character.who.npc):
        parts.append("**down**")
    if character.who.hidden:
        parts.append("hidden")
    if condition.chain.actions:
        parts.append(f"Has used {conditions.chain(condition.chain)}")
    line = dotted(*parts, conditions.marks(condition))
    if not line:
        return []
    return [clip(line, _LONGEST_LINE)]


def _character_selects(panel: Panel, turned: Turned) -> list[Select]:
    """Returns the select of characters, or none if this screen asks a question or there is no other."""
    state = panel.state
    own_value = str(state.sheet_id)
    if panel.prompt or all(item.value == own_value for item in panel.others):
        return []
    options = paging.item_options(panel.others, own_value, start=turned.start_of(CHARACTERS))
    return [Switch(state.campaign_id, state.sheet_id).select("Play a character", options)]


def _menu_select(panel: Panel, menu: Menu, turned: Turned) -> Select:
    options = paging.item_options(menu.items, menu.chosen, start=turned.start_of(menu.letter))
    return Choose(*panel.state, menu.letter).select(_placeholder(menu), options)._replace(most=menu.most)


def _placeholder(menu: Menu) -> str:
    """Returns the chosen item's label, which Discord shows while another page of the menu is open."""
    values = values_in(menu.chosen)
    if len(values) > 1:
        return f"{len(values)} {menu.name}s chosen"
    for item in menu.items:
        if item.value == menu.chosen:
            return item.label
    return f"Choose a {menu.name}"


def _bottom_buttons(panel: Panel) -> list[Button]:
    """Returns the last buttons: Back under a question, or else the turn, the other screens and Refresh."""
    screen = panel.state.screen
    if screen in TOOLS:
        return [_screen_button(panel, MAIN, "Back")]
    if panel.prompt:
        return [_screen_button(panel, ROLLS, "Back")]
    refresh = Refresh(panel.state.campaign_id, panel.state.sheet_id).button("Refresh")
    if not (panel.character or panel.others):  # there is nobody to act on
        return [refresh]
    buttons = _turn_buttons(panel)
    if screen == ATTACKS:
        buttons.append(_screen_button(panel, ROLLS, "Stats"))
    elif panel.character and panel.may_use_actions:
        label = "Actions" if panel.character.sheet.actions else "Weapons"
        buttons.append(_screen_button(panel, ATTACKS, label))
    if panel.gm:
        buttons += _gm_buttons(panel)
    elif panel.character and panel.character.sheet.pool_sizes():
        buttons.append(_screen_button(panel, SPEND, "Spend"))
    if panel.may_edit:
        buttons += edit_buttons(WhichSheet(panel.state.campaign_id, panel.state.sheet_id))
    if panel.may_edit and panel.character and not (panel.character.who.npc or panel.tracker.fight):
        buttons.append(_screen_button(panel, RAISE, "Raise"))
    return [*buttons, refresh]


def _gm_buttons(panel: Panel) -> list[Button]:
    buttons = [_screen_button(panel, DAMAGE, "Damage"), _screen_button(panel, HEAL, "Heal")]
    if panel.has_party:
        buttons.append(_screen_button(panel, ASK, "Ask"))
    buttons.append(_screen_button(panel, FIGHT, "Fight"))
    if not panel.tracker.fight:
        buttons.append(_screen_button(panel, REST, "Rest"))
        buttons.append(PostRecap(panel.state.campaign_id).button("Recap"))
    return buttons


def _turn_buttons(panel: Panel) -> list[Button]:
    """Returns the button that ends the turn if the panel's user may, and for a GM in a fight Back."""
    ids = (panel.state.campaign_id, panel.state.sheet_id)
    fight = panel.tracker.fight
    if fight and panel.gm:
        next_turn = EndTurn(*ids, fight.step, panel.tracker.turn_of).button("Next turn")
        return [next_turn, GoBack(*ids, fight.step).button("Back")]
    if fight and panel.may_end_turn:
        return [EndTurn(*ids, fight.step, panel.tracker.turn_of).button("End turn")]
    if panel.gm:
        return [PassTime(*ids, panel.turn).button("Next turn")]
    return []


def _screen_button(panel: Panel, screen: str, label: str) -> Button:
    return Show(panel.state.campaign_id, panel.state.sheet_id, screen, choices="", key="").button(label)


def _count_all(blocks: Sequence[Block]) -> int:
    return sum(_count_components(block) for block in blocks)


def _count_components(block: Block) -> int:
    """Returns how much of Discord's limit a block takes. The row around a select or buttons counts too."""
    if isinstance(block, str):
        return 1
    if isinstance(block, Select):
        return 2
    return 1 + len(block)
