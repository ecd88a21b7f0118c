"""Any entry in one line: a card's title, and its place in the log."""

from bot.records.changes import ConditionChange, StateChange, altered
from bot.records.log import Kind, LogEntry
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.pools import PoolReserve
from bot.text.names import listed, same_name
from bot.text.numbers import counted
from bot.ui import rolls
from bot.ui.games import WORDING
from bot.ui.text import dotted, escape

_HEADLINES: dict[Kind, str] = {
    "reveal": "Revealed #{refers_to}",
    "apply": "Applied #{refers_to}, for {name}",
    "choice": "Decided the Sacrifice of #{refers_to}: {choice}",
    "close": "Closed request #{refers_to}",
    "undo": "Undid #{refers_to}",
    "damage": "{name} takes damage",
    "heal": "{name} is healed",
    "stabilize": "{name} is stabilized",
    "tag": "{name}'s Supernal tags",
    "effect": "{name}'s effects",
    "counter": "{name}'s counters",
    "status": "{name}'s statuses",
    "defend": "Defended against #{refers_to}",
    "injury": "Injury check for #{refers_to}",
    "luck": "Spent Luck on #{refers_to}",
    "saved_add": "A roll is saved",
    "saved_remove": "A saved roll is removed",
    "fight_start": "The fight begins",
    "fight_order": "{name}'s initiative is set",
    "fight_reroll": "Initiative is rolled again",
    "fight_next": "A turn in the fight ends",
    "fight_end": "The fight ends",
    "turn": "Turn {turn}",
    "rules": "House rules changed",
    "board": "Reserve board posted",
    "create": "{name} created",
    "copy": "{name} created as a copy",
    "edit": "{name}'s sheet changed",
    "rename": "{name} renamed",
    "give": "{name} given to {member}",
    "delete": "{name} deleted",
    "use": "{name} is in play",
    "rejoin": "{name} rejoins the party",
    "leave": "{name} leaves the party",
    "hide": "{name} is hidden",
    "unhide": "{name} appears",
    "import": "Import done",
    "found": "{campaign} begins",
    "bind": "Channel bound to {campaign}",
    "unbind": "Channel unbound from {campaign}",
    "appoint": "{member} appointed GM",
    "dismiss": "{member} removed as GM",
}
_CHOICES = {"fail": "chose to fail", "cost": "chose to succeed at a cost"}

_OF_SEVERAL: dict[Kind, str] = {
    "damage": "Damage to {names}",
    "heal": "Healing for {names}",
    "stabilize": "Stabilized: {names}",
    "counter": "Counters of {names}",
    "fight_add": "Into the fight: {names}",
    "fight_remove": "Out of the fight: {names}",
}


def headline(logged: LogEntry) -> str:
    name = escape(logged.who.name if logged.who else logged.actor_name or "Someone")
    if logged.kind == "roll":
        if not logged.roll:
            return f"{name} rolled {'blind' if logged.visibility == 'blind' else 'in secret'}"
        return f"{name}, {rolls.subject(logged.roll)}: {dotted(rolls.verdict(logged.roll), choice(logged))}"
    if request := logged.request:
        return f"Request: {WORDING[request.ask.system].request_line(request.ask)}"
    if logged.kind == "away":
        away = any(getattr(change.after, "away", False) for _, change in logged.changes)
        return f"{name} is {'away' if away else 'back'}"
    if logged.kind == "combat":
        on = any(isinstance(change, StateChange) and change.after.combat for _, change in logged.changes)
        return f"Combat {'begins' if on else 'ends'}"
    if logged.kind == "damage" and logged.who and not logged.changes:  # its roll came to 0 or less
        return f"{name} takes no damage"
    if logged.kind == "damage" and logged.who and (pool := _spent_pool(logged)):
        return f"{name} loses {escape(pool)}"
    if logged.kind in _OF_SEVERAL and not logged.who:
        return _OF_SEVERAL[logged.kind].format(names=escape(listed(_concerned(logged), most=3)) or "nobody")
    return _HEADLINES[logged.kind].format(
        name=name if logged.who else counted(len(logged.changes), "NPC"),
        campaign=escape(logged.campaign or ""),
        member=escape(logged.member_name or "someone"),
        turn=logged.turn,
        refers_to=logged.refers_to,
        choice=choice(logged),
    )


def choice(logged: LogEntry) -> str:
    """Which way its Sacrifice went, or nothing."""
    roll = logged.game_roll
    if roll and roll.choice:
        return _CHOICES[roll.choice]
    return "undecided" if roll and roll.undecided else ""


def _spent_pool(logged: LogEntry) -> str | None:
    """Losing Ammo is no damage."""
    vital = {rules.VITAL for rules in FIGHT_RULES.values()}
    hit = (
        r for _, change in logged.changes if isinstance(change, ConditionChange) for r, _ in change.reserves
    )
    return next((r.name for r in hit if isinstance(r, PoolReserve) and not same_name(r.name, vital)), None)


def _concerned(logged: LogEntry) -> list[str]:
    """Not whoever only had its place in the order recorded."""
    return [
        who.name
        for who, change in logged.changes
        if who and isinstance(change, ConditionChange) and altered(change) != {("last_turn",)}
    ]
