"""Words any entry in one line, which is its card's title and its line in the log."""

from bot.records.changes import ConditionChange, StateChange, altered
from bot.records.gms import GmRole
from bot.records.log import Kind, LogEntry
from bot.records.rests import Rest
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.pools import PoolReserve
from bot.text.names import listed, same_name
from bot.text.numbers import counted
from bot.ui import rests, rolls
from bot.ui.games import WORDING
from bot.ui.sacrifices import choice_text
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
    "fight_pass": "The turn moves on",
    "fight_end": "The fight ends",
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
_HEADLINES_OF_SEVERAL: dict[Kind, str] = {
    "damage": "Damage to {names}",
    "heal": "Healing for {names}",
    "stabilize": "Stabilized: {names}",
    "counter": "Counters of {names}",
    "status": "Statuses of {names}",
    "hide": "Hidden: {names}",
    "unhide": "Now in view: {names}",
    "fight_add": "Into the fight: {names}",
    "fight_remove": "Out of the fight: {names}",
}


def headline(logged: LogEntry) -> str:
    """Says in one line what the entry did."""
    if logged.kind == "roll":
        return _roll_headline(logged)
    if logged.request:
        ask = logged.request.ask
        return f"Request: {WORDING[ask.system].request_line(ask)}"
    if isinstance(logged.detail, Rest):
        return rests.title(logged.detail)
    if logged.kind == "away":
        return _away_headline(logged)
    if logged.kind == "turn":
        return _turn_headline(logged)
    if logged.kind == "combat":
        return _combat_headline(logged)
    if logged.kind == "damage" and logged.who:
        return _damage_headline(logged)
    if logged.kind in _HEADLINES_OF_SEVERAL and not logged.who:
        return _headline_of_several(logged)
    return _usual_headline(logged)


def _headline_of_several(logged: LogEntry) -> str:
    """Fills in the headline of an entry that is of several characters, or of the campaign's own counters."""
    if logged.kind == "counter" and any(who is None for who, _ in logged.changes):
        return "The campaign's counters"
    names = _names_concerned(logged)
    if logged.kind == "unhide":  # players are not shown an NPC's changes, so the entry has them as targets
        names = [who.name for who in logged.named_targets] or ["NPCs"]
    return _HEADLINES_OF_SEVERAL[logged.kind].format(names=escape(listed(names, most=3)) or "nobody")


def _usual_headline(logged: LogEntry) -> str:
    """Fills in the headline of the entry's kind. An entry of no one character counts its sheets."""
    name = counted(len(logged.changes), "NPC")
    if logged.who:
        name = _name(logged)
    elif any(who and not who.npc for who, _ in logged.changes):
        name = counted(len(logged.changes), "sheet")
    member = logged.member_name or "someone"
    if isinstance(logged.detail, GmRole):
        member = f"The role {logged.detail.name}"
    return _HEADLINES[logged.kind].format(
        name=name,
        campaign=escape(logged.campaign or ""),
        member=escape(member),
        refers_to=logged.refers_to,
        choice=choice_text(logged) or "each as its card shows",
    )


def _roll_headline(logged: LogEntry) -> str:
    name = _name(logged)
    if logged.roll:
        result = dotted(rolls.verdict(logged.roll), choice_text(logged))
        return f"{name}, {rolls.subject(logged.roll)}: {result}"
    if logged.visibility == "blind":
        return f"{name} rolled blind"
    return f"{name} rolled in secret"


def _away_headline(logged: LogEntry) -> str:
    for _, change in logged.changes:
        if getattr(change.after, "away", False):
            return f"{_name(logged)} is away"
    return f"{_name(logged)} is back"


def _turn_headline(logged: LogEntry) -> str:
    if logged.round_after:
        return f"Round {logged.round_after} begins"
    return f"Turn {logged.turn}"


def _combat_headline(logged: LogEntry) -> str:
    for _, change in logged.changes:
        if isinstance(change, StateChange) and change.after.combat:
            return "Combat begins"
    return "Combat ends"


def _damage_headline(logged: LogEntry) -> str:
    if not logged.changes:  # its roll came to 0 or less
        return f"{_name(logged)} takes no damage"
    pool = _spent_pool(logged)
    if pool:
        return f"{_name(logged)} loses {escape(pool)}"
    return _usual_headline(logged)


def _name(logged: LogEntry) -> str:
    """Returns the name of the entry's character, or else of the person who made it."""
    if logged.who:
        return escape(logged.who.name)
    return escape(logged.actor_name or "Someone")


def _spent_pool(logged: LogEntry) -> str | None:
    """Returns the name of the pool that the entry took from, unless losing it is damage. Ammo is not."""
    vital_pools = {rules.VITAL for rules in FIGHT_RULES.values()}
    for _, change in logged.changes:
        if not isinstance(change, ConditionChange):
            continue
        for reserve, _ in change.reserves:
            if isinstance(reserve, PoolReserve) and not same_name(reserve.name, vital_pools):
                return reserve.name
    return None


def _names_concerned(logged: LogEntry) -> list[str]:
    """Returns the names of those whom the entry changed, less any who only had their last turn recorded."""
    names = []
    for who, change in logged.changes:
        if who is None:
            continue
        is_changed = isinstance(change, ConditionChange) and altered(change) != {("last_turn",)}
        if is_changed or logged.kind == "hide":
            names.append(who.name)
    return names
