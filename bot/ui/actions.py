"""Cards for what is done without dice. What concerns NPCs goes to the GM in private."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records.changes import ConditionChange, SheetChange
from bot.records.dice import RolledAmount
from bot.records.log import EVERYONE, Kind, LogEntry
from bot.records.views import TurnPassed, Undone
from bot.text.numbers import counted
from bot.ui import changes, expressions, log, sheets
from bot.ui.card import FAILURE, NEUTRAL, SACRIFICE, SUCCESS, Button, Card, File, pinging
from bot.ui.controls import CANCEL, Control, Undo
from bot.ui.headlines import headline
from bot.ui.live import following
from bot.ui.sizes import BUTTONS
from bot.ui.text import bold, dotted, escape

_COLOURS: dict[Kind, int] = {"damage": FAILURE, "heal": SUCCESS, "stabilize": SUCCESS}
_WHAT_NEXT: dict[Kind, str] = {
    "found": "It plays here, with {member} as GM. Players join with `/sheet create` or `/sheet use`.",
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


class NextTurn(Control, word="turn"):
    campaign_id: int
    turn: int


class ConfirmUndo(Control, word="confirm_undo"):
    entry_id: int


def done(logged: LogEntry) -> list[Card]:
    if logged.gm_only:
        return [done_in_private(logged)]
    card = replace(_card(logged.seen_by(EVERYONE)), buttons=_undo(logged))
    public = following(logged, "action", card) if logged.changes else card
    private = _for_the_gm(logged, [], [])
    if not names_a_hidden_npc(logged):
        return [public, *private]
    unchanged = Card("For the GM", ["Nothing changed for any NPC."], footer=_footer(logged), private=True)
    return [*(private or [unchanged]), public]


def names_a_hidden_npc(logged: LogEntry) -> bool:
    """Anyone can inspect the options behind a public reply, so the first answer must then be private."""
    return logged.named_a_hidden_npc or any(who and who.hidden for who, _ in logged.changes)


def done_in_private(logged: LogEntry) -> Card:
    card = replace(_card(logged), buttons=_undo(logged) if logged.viewer.gm else (), private=True)
    return following(logged, "private_action", card) if logged.changes else card


def instead(text: str) -> Card:
    """Takes the place of the private question that a tap has answered."""
    return Card(content=escape(text), private=True, replaces=True)


def turn_passed(passed: TurnPassed, *, quietly: bool = False) -> list[Card]:
    """`quietly` is for the tracker's Next: no ping, and no card for the table unless the party ticked."""
    logged = passed.logged
    ticks = changes.by_character([c for c in logged.seen_by(EVERYONE).changes if c.who], chains=False)
    lines = ticks or ["Nothing in the party ticked."]
    if passed.round:
        lines.append(f"Round {passed.round} of the fight begins.")
    elif passed.combat:
        lines.append("A new round: every action chain starts afresh.")
    # In a fight it would skip everyone's turn, and the tracker has Next.
    next_turn = (
        [] if passed.round else [NextTurn(logged.campaign_id, logged.turn).button("Next turn", "primary")]
    )
    public = Card(headline(logged), lines, footer=_footer(logged), buttons=[*next_turn, *_undo(logged)])
    public = public if quietly else pinging(public, [passed.ping])
    waiting = ["Waiting for Reveal or Apply:", *map(log.entry_line, passed.waiting)] if passed.waiting else []
    return [
        *([following(logged, "turn", public)] if ticks or not quietly else []),
        *_for_the_gm(logged, waiting, log.buttons(passed.waiting, BUTTONS)),
        *still_open(passed.unsettled),
    ]


def still_open(unsettled: Sequence[LogEntry], *, fight_ended: bool = False) -> list[Card]:
    """For a GM who has moved on past a Defend or a Sacrifice."""
    lines = [
        *map(log.entry_line, unsettled),
        "A Sacrifice can still be decided on its card. For a Defend from the fight, first undo its end."
        if fight_ended
        else "Each can still be tapped on its card, by its player or by you.",
    ]
    return [Card("Still open", lines, SACRIFICE, private=True)] if unsettled else []


def undone(result: Undone) -> list[Card]:
    logged, original = result.logged, result.original
    if not logged.gm_only:
        logged, original = logged.seen_by(EVERYONE), original.seen_by(EVERYONE)
    what = f"~~{headline(original)}~~" if original.undone_by else headline(original)
    card = Card(
        f"{'Undone' if original.undone_by else 'Restored'} · #{original.number}",
        [
            what,
            *changes.by_character(logged.changes, chains=logged.gm_only),
            *_missed_ticks(logged, result.missed_ticks),
        ],
        footer=_footer(logged),
        buttons=[Undo(logged.id).button("Restore" if original.undone_by else "Undo")],
        private=logged.gm_only or result.private,
    )
    card = following(logged, "undo", card)
    return [card] if logged.gm_only else [card, *_for_the_gm(result.logged, [], [])]


def undo_question(entry_id: int, why: str) -> Card:
    buttons = [ConfirmUndo(entry_id).button("Delete", "danger"), CANCEL]
    lines = [escape(why), "**Restore**, on the undo's card, would bring it all back."]
    return Card("Undo and delete?", lines, FAILURE, buttons=buttons, private=True)


def _missed_ticks(logged: LogEntry, turns: int) -> list[str]:
    """For a bleed that is back because the heal or stabilize that stopped it was undone."""
    return [
        f"{escape(after.name)} missed {counted(turns, 'tick')} of its bleed since. "
        f"`/reserve damage` can deal the {turns * after.bleed}."
        for _, change in logged.changes
        if isinstance(change, ConditionChange)
        for before, after in change.reserves
        if turns and after.bleed and not before.bleed
    ]


def _card(logged: LogEntry) -> Card:
    first = logged.changes[0].change if logged.changes else None
    files: list[File] = []
    if logged.kind in ("create", "copy") and isinstance(first, SheetChange) and first.after:
        lines, files = sheets.stats(first.after.sheet)
        names = ", ".join(escape(who.name) for who, _ in logged.changes if who)
        lines = [sheets.kind(first.after.sheet.system, logged.changes[0].who), *lines]
        lines += [] if logged.who else [names]
    elif logged.kind in _WHAT_NEXT:
        lines = [_WHAT_NEXT[logged.kind].format(member=bold(logged.member_name or "Someone"))]
    elif logged.kind == "delete":
        names = ", ".join(escape(who.name) for who, _ in logged.changes if who and not logged.who)
        lines = [*filter(None, [names]), "A GM can undo this."]
    elif logged.who:
        lines = [line for _, change in logged.changes for line in changes.lines(change)]
    else:
        lines = changes.by_character(logged.changes, chains=False) or ["Nothing needed changing."]
    if isinstance(logged.detail, RolledAmount):
        lines.insert(0, f"🎲 {expressions.line(logged.detail.rolled)}")
    return Card(headline(logged), lines, _COLOURS.get(logged.kind, NEUTRAL), _footer(logged), files=files)


def _for_the_gm(logged: LogEntry, more: list[str], buttons: list[Button]) -> list[Card]:
    npcs = [changed for changed in logged.changes if changed.who and changed.who.npc]
    lines = more + changes.by_character(npcs, chains=logged.kind == "undo")
    return [Card("For the GM", lines, footer=_footer(logged), buttons=buttons, private=True)] if lines else []


def _undo(logged: LogEntry) -> list[Button]:
    return [Undo(logged.id).button("Undo")] if logged.changes else []


def _footer(logged: LogEntry) -> str:
    return dotted(f"By {logged.actor_name}", logged.campaign, f"#{logged.number}")
