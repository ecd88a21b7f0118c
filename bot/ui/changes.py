"""What an entry changed, in words."""

from collections.abc import Sequence

from bot.records.changes import Change, ConditionChange, PartyChange, SavedChange, SheetChange, StateChange
from bot.records.log import Changed
from bot.rules.sheets import Sheet
from bot.text.names import fold
from bot.ui import conditions, house, reserves
from bot.ui.text import bold, escape, name


def by_character(changes: Sequence[Changed], *, chains: bool = True) -> list[str]:
    """A block for each character, under its name, after those for the campaign."""
    blocks = []
    for who, change in sorted(changes, key=lambda changed: changed.who is not None):
        described = lines(change, chains=chains)
        if described and isinstance(change, PartyChange):
            blocks.append(f"{name(who)} {described[0]}.")
        elif described:
            head = "" if who is None else name(who) + ("\n" if len(described) > 1 else ": ")
            blocks.append(head + "\n".join(described))
    return blocks


def lines(change: Change, *, chains: bool = True) -> list[str]:
    if isinstance(change, ConditionChange):
        return _condition(change, chains)
    if isinstance(change, PartyChange):
        return _party(change)
    if isinstance(change, SavedChange):
        kind = "Shared roll" if change.saved.shared else "Saved roll"
        return [f"{kind} {bold(change.saved.name)} {'added' if change.after else 'removed'}"]
    return _sheet(change) if isinstance(change, SheetChange) else _state(change)


def differences(before: Sheet, after: Sheet) -> list[str]:
    old, new = dict(before.stats()), dict(after.stats())
    printed = dict(zip(new, after.lines(), strict=True))
    changed = [
        f"{escape(printed[heading])} ({f'was {escape(old[heading])}' if heading in old else 'new'})"
        for heading in new
        if old.get(heading) != new[heading]
    ]
    return changed + [f"{escape(heading)} removed" for heading in old if heading not in new]


def _condition(change: ConditionChange, chains: bool) -> list[str]:
    before, after = change.before, change.after
    said = [line for pair in change.reserves for line in reserves.change(*pair)]
    said += _dormant(change) + conditions.changes(before, after)
    if chains and before.chain != after.chain:
        said.append(conditions.chain(after.chain))
    return said


def _dormant(change: ConditionChange) -> list[str]:
    """A full heal, or its undo, also reaches attributes taken off the sheet, which have no bar to draw."""
    before, after = change.before.losses, change.after.losses
    drawn = {fold(reserve.name) for reserve, _ in change.reserves}
    return [
        f"{escape(attribute.title())} (off the sheet): {'hurt again' if attribute in after else 'healed'}"
        for attribute in before | after
        if attribute not in drawn and before.get(attribute) != after.get(attribute)
    ]


def _party(change: PartyChange) -> list[str]:
    if change.joins:
        return ["joins the party"]
    return ["leaves the party"] if change.leaves else []


def _sheet(change: SheetChange) -> list[str]:
    before, after = change.before, change.after
    if after is None:
        return ["deleted"]
    if before is None:
        return ["added, hidden" if after.hidden else "added"]
    said = differences(before.sheet, after.sheet)
    if before.name != after.name:
        said.append(f"{escape(before.name)} is now {escape(after.name)}")
    if before.owner_id != after.owner_id:
        said.append("Changes hands")
    if before.hidden != after.hidden:
        said.append("Hidden from players" if after.hidden else "Players can see and target it")
    return said


def _state(change: StateChange) -> list[str]:
    before, after = change.before, change.after
    said = house.changes(before.rules, after.rules)
    if before.turn != after.turn:
        said.append(f"Turn {before.turn} → {after.turn}")
    if before.combat != after.combat:
        said.append("Actions now count against CAS." if after.combat else "Actions are no longer counted.")
    rounds = [state.fight.round if state.fight else None for state in (before, after)]
    if rounds[0] != rounds[1]:
        said.append(f"The fight is in round {rounds[1]}." if rounds[1] else "There is no fight now.")
    return said
