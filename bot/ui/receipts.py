"""Cards for what is done without dice. What concerns NPCs goes to the GM in private."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.records.changes import ConditionChange, PartyChange, SheetChange
from bot.records.dice import RolledAmount
from bot.records.gms import GmRole
from bot.records.log import EVERYONE, Changed, Kind, LogEntry
from bot.records.views import TurnPassed, Undone
from bot.rules.sheets import Sheet
from bot.text.numbers import counted
from bot.ui import changes, expressions, log, rests, sheets
from bot.ui.card import FAILURE, NEUTRAL, SACRIFICE, SUCCESS, Button, Card, File
from bot.ui.controls import CANCEL, Control, Undo
from bot.ui.headlines import headline
from bot.ui.live import following
from bot.ui.sizes import BUTTONS
from bot.ui.text import dotted, escape

_COLOURS: dict[Kind, int] = {"damage": FAILURE, "heal": SUCCESS, "stabilize": SUCCESS, "rest": SUCCESS}
_WHAT_NEXT: dict[Kind, str] = {
    "bind": "Rolls here, and in threads here, now count in that campaign.",
    "unbind": "The campaign keeps its party and its log.",
    "appoint": "GMs see every secret and NPC of this campaign.",
    "dismiss": "`/campaign show` lists the GMs who remain.",
    "give": "It stays in its parties, with its conditions.",
    "use": "Your commands here use this sheet when you name no character.",
    "rejoin": "It is back, in the condition that it had.",
    "leave": "Its condition here is kept, and `/sheet use` brings it back.",
    "hide": "Players can no longer see or target it, until `/sheet reveal`. Cards already posted stay.",
    "unhide": "Players can see and target it. Its numbers stay with the GMs.",
}
_WHAT_NEXT_FOR_SEVERAL: dict[Kind, str] = {
    "hide": "Players can no longer see or target them, until `/sheet reveal`. Cards already posted stay.",
    "unhide": "Players can see and target them. Their numbers stay with the GMs.",
}


class NextTurn(Control, word="turn"):
    """Passes a turn, from the card of the turn before."""

    campaign_id: int
    turn: int


class ConfirmUndo(Control, word="confirm_undo"):
    """Goes ahead with an undo that deletes something."""

    entry_id: int


def done(logged: LogEntry) -> list[Card]:
    """Returns the cards that answer an entry: one for the table, and one for the GM if it touched NPCs."""
    if logged.gm_only:
        return [done_in_private(logged)]
    public = replace(_receipt_card(logged.seen_by(EVERYONE)), buttons=_undo_buttons(logged))
    if logged.changes:
        public = following(logged, "action", public)
    private = _gm_cards(logged)
    if not names_a_hidden_npc(logged):
        return [public, *private]
    if not private:
        private = [
            Card("For the GM", ["Nothing changed for any NPC."], footer=entry_footer(logged), private=True)
        ]
    return [*private, public]


def names_a_hidden_npc(logged: LogEntry) -> bool:
    """Says whether the command named or changed a hidden NPC.

    Anyone can inspect the options behind a public reply, so the first answer must then be private.
    """
    return logged.named_a_hidden_npc or any(who and who.hidden for who, _ in logged.changes)


def done_in_private(logged: LogEntry) -> Card:
    """Returns a private card of all that the viewer may see of an entry. Only a GM's has Undo."""
    card = replace(_receipt_card(logged), private=True)
    if logged.viewer.gm:
        card = replace(card, buttons=_undo_buttons(logged))
    if logged.changes:
        return following(logged, "private_action", card)
    return card


def instead(text: str) -> Card:
    """Returns a message that takes the place of the private question that a tap has answered."""
    return Card(content=escape(text), private=True, replaces=True)


def turn_passed(passed: TurnPassed, *, quietly: bool = False) -> list[Card]:
    """Returns the cards for a turn that has passed: what ticked in the party, then what concerns the GM.

    `quietly` is for the tracker's Next: no card for the table unless the party ticked.
    """
    logged = passed.logged
    party_changes = [changed for changed in logged.seen_by(EVERYONE).changes if changed.who]
    ticks = changes.by_character(party_changes, chains=False)
    cards = []
    if ticks or not quietly:
        cards.append(following(logged, "turn", _ticks_card(passed, ticks)))
    cards += _gm_cards(logged, waiting=passed.waiting)
    cards += still_open(passed.unsettled)
    return cards


def _ticks_card(passed: TurnPassed, ticks: list[str]) -> Card:
    logged = passed.logged
    lines = list(ticks)
    if not ticks:
        lines.append("Nothing in the party ticked.")
    if passed.combat and not passed.round:
        lines.append("A new round: every action chain starts afresh.")
    buttons = []
    if not passed.round:  # in a fight it would skip everyone's turn, and the tracker has Next
        buttons.append(NextTurn(logged.campaign_id, logged.turn).button("Next turn", "primary"))
    buttons += _undo_buttons(logged)
    title = headline(logged)
    return Card(title, lines, footer=entry_footer(logged), content=title, buttons=buttons)


def still_open(unsettled: Sequence[LogEntry], *, fight_ended: bool = False) -> list[Card]:
    """Returns a reminder for a GM who has moved on past a roll that waits for a tap, if any does."""
    if not unsettled:
        return []
    lines = [_open_line(logged) for logged in unsettled]
    if fight_ended:
        lines.append(
            "Each can still be tapped on its card, but for a Defend from the fight, first undo its end."
        )
    else:
        lines.append("Each can still be tapped on its card, by its player or by you.")
    return [Card("Still open", lines, SACRIFICE, private=True)]


def _open_line(logged: LogEntry) -> str:
    line = log.entry_line(logged)
    if logged.game_roll and "injury" in logged.game_roll.offers:
        return f"{line} · Injury check due"
    return line


def undone(result: Undone) -> list[Card]:
    """Returns the card of an undo or a restore, then one for the GM if it touched NPCs."""
    if result.logged.gm_only:
        return [_undo_card(result, result.logged, result.original)]
    public = _undo_card(result, result.logged.seen_by(EVERYONE), result.original.seen_by(EVERYONE))
    return [public, *_gm_cards(result.logged, missed_ticks=result.missed_ticks)]


def _undo_card(result: Undone, logged: LogEntry, original: LogEntry) -> Card:
    """Words an undo from its entry and the original one, each as the card's readers may see it."""
    if original.undone_by:
        title = f"Undone · #{original.number}"
        lines = [f"~~{headline(original)}~~"]
        button = Undo(logged.id).button("Restore")
    else:
        title = f"Restored · #{original.number}"
        lines = [headline(original)]
        button = Undo(logged.id).button("Undo")
    lines += changes.by_character(logged.changes, chains=logged.gm_only)
    lines += _missed_tick_lines(logged.changes, result.missed_ticks)
    card = Card(
        title, lines, footer=entry_footer(logged), buttons=[button], private=logged.gm_only or result.private
    )
    return following(logged, "undo", card)


def undo_question(entry_id: int, why: str) -> Card:
    """Returns the question that comes before an undo that would delete something."""
    buttons = [ConfirmUndo(entry_id).button("Delete", "danger"), CANCEL]
    lines = [escape(why), "**Restore**, on the undo's card, would bring it all back."]
    return Card("Undo and delete?", lines, FAILURE, buttons=buttons, private=True)


def _missed_tick_lines(changed: Sequence[Changed], missed_ticks: Mapping[int, int]) -> list[str]:
    """Tells of each bleed that an undo has brought back, if turns have passed while it was stopped."""
    lines = []
    for who, change in changed:
        if not (who and missed_ticks.get(who.id) and isinstance(change, ConditionChange)):
            continue
        turns = missed_ticks[who.id]
        for reserve in change.bleeds_begun():
            lines.append(
                f"{escape(who.name)}'s {escape(reserve.name)} missed {counted(turns, 'tick')} of its bleed "
                f"since. `/reserve damage` can deal the {turns * reserve.bleed}."
            )
    return lines


def _receipt_card(logged: LogEntry) -> Card:
    """Returns the card of an entry, without its buttons."""
    files: list[File] = []
    sheet = _new_sheet(logged)
    if sheet is None:
        lines = _receipt_lines(logged)
    else:
        stats, files = sheets.stats(sheet)
        lines = [sheets.kind(sheet.system, logged.changes[0].who), *stats]
        if not logged.who:
            lines.append(_changed_names(logged))
        leaving = [changed for changed in logged.changes if isinstance(changed.change, PartyChange)]
        lines += changes.by_character(leaving)
    if isinstance(logged.detail, RolledAmount):
        lines.insert(0, f"🎲 {expressions.line(logged.detail.rolled)}")
    colour = _COLOURS.get(logged.kind, NEUTRAL)
    return Card(headline(logged), lines, colour, entry_footer(logged), files=files)


def _new_sheet(logged: LogEntry) -> Sheet | None:
    """Returns the first sheet that the entry created or copied, if it did either."""
    if logged.kind not in ("create", "copy") or not logged.changes:
        return None
    change = logged.changes[0].change
    if isinstance(change, SheetChange) and change.after:
        return change.after.sheet
    return None


def _receipt_lines(logged: LogEntry) -> list[str]:
    """Says what an entry changed, or for some kinds what follows from it."""
    if logged.kind == "rest":
        return rests.lines(logged.changes)
    if logged.kind == "appoint" and isinstance(logged.detail, GmRole):
        return [
            "Whoever has that role sees every secret and NPC of this campaign, for as long as they have it."
        ]
    if logged.kind in _WHAT_NEXT_FOR_SEVERAL and not logged.who:
        return [_WHAT_NEXT_FOR_SEVERAL[logged.kind]]
    if logged.kind in _WHAT_NEXT:
        return [_WHAT_NEXT[logged.kind], *changes.by_character(_changes_to_others(logged))]
    lines = []
    if logged.kind == "delete":
        names = _changed_names(logged)
        if names and not logged.who:
            lines.append(names)
        lines.append("A GM can undo this.")
    elif logged.who:
        for _, change in logged.changes:
            lines += changes.lines(change)
    else:
        lines = changes.by_character(logged.changes, chains=False)
        if logged.kind == "import":
            lines += changes.turn_lines(logged.changes)
        lines = lines or ["Nothing needed changing."]
    return lines


def _changes_to_others(logged: LogEntry) -> list[Changed]:
    """Returns what an entry about one character changed for any other."""
    if logged.who is None:
        return []
    return [changed for changed in logged.changes if changed.who and changed.who.id != logged.who.id]


def _changed_names(logged: LogEntry) -> str:
    return ", ".join(escape(who.name) for who, _ in logged.changes if who)


def _gm_cards(
    logged: LogEntry, *, waiting: Sequence[LogEntry] = (), missed_ticks: Mapping[int, int] | None = None
) -> list[Card]:
    """Returns a private card of the rolls that are waiting and of what changed for NPCs, if there is any."""
    lines = []
    if waiting:
        lines.append("Waiting for Reveal or Apply:")
        lines += [log.entry_line(roll) for roll in waiting]
    npc_changes = [changed for changed in logged.changes if changed.who and changed.who.npc]
    lines += changes.by_character(npc_changes, chains=logged.kind == "undo")
    lines += _missed_tick_lines(npc_changes, missed_ticks or {})
    if not lines:
        return []
    buttons = log.buttons(waiting, BUTTONS)
    return [Card("For the GM", lines, footer=entry_footer(logged), buttons=buttons, private=True)]


def _undo_buttons(logged: LogEntry) -> list[Button]:
    if not logged.changes:
        return []
    return [Undo(logged.id).button("Undo")]


def entry_footer(logged: LogEntry) -> str:
    """Returns the footer of an entry's card: who did it, the campaign, and its number."""
    return dotted(f"By {logged.actor_name}", logged.campaign, f"#{logged.number}")
