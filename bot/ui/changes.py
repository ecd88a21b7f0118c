"""What an entry changed, in words."""

from collections.abc import Iterable, Iterator, Sequence

from bot.records.changes import Change, ConditionChange, PartyChange, SavedChange, SheetChange, StateChange
from bot.records.log import Changed
from bot.rules.sheets import Sheet, SheetEntry, Stat
from bot.text.names import fold
from bot.ui import conditions, house, reserves
from bot.ui.text import bold, escape, name

SHEETS_IN_DETAIL = 25  # of one entry. An import may change a thousand, and its preview lists them all


def by_character(changes: Sequence[Changed], *, chains: bool = True) -> list[str]:
    """Returns a block of text for each change: the campaign's first, then each character's under its name.

    With `chains=False`, changes to action chains are left out.
    """
    blocks = []
    campaign_first = sorted(changes, key=lambda changed: changed.who is not None)
    for (who, change), described in each_described(campaign_first, chains=chains):
        if isinstance(change, PartyChange):
            blocks.append(f"{name(who)} {described[0]}.")
        elif who is None:
            blocks.append("\n".join(described))
        elif len(described) == 1:
            blocks.append(f"{name(who)}: {described[0]}")
        else:
            blocks.append("\n".join([name(who), *described]))
    return blocks


def turn_lines(changes: Sequence[Changed]) -> list[str]:
    """Says to whom those changes give the turn in a fight, for a card that would otherwise not show it."""
    said = []
    for who, change in changes:
        if isinstance(change, ConditionChange) and change.begins_a_turn:
            said.append(f"The turn goes to {name(who)}.")
    return said


def each_described(changes: Iterable[Changed], *, chains: bool) -> Iterator[tuple[Changed, list[str]]]:
    """Yields each change that has words, with its lines. Only the first few sheets list their stats."""
    sheets = 0
    for changed in changes:
        if isinstance(changed.change, SheetChange) and changed.change.before and changed.change.after:
            sheets += 1
        described = lines(changed.change, chains=chains, in_detail=sheets <= SHEETS_IN_DETAIL)
        if described:
            yield changed, described


def lines(change: Change, *, chains: bool = True, in_detail: bool = True) -> list[str]:
    """Describes one change, without saying whose it is. A sheet's stats are listed only `in_detail`."""
    if isinstance(change, ConditionChange):
        return _condition_lines(change, chains=chains)
    if isinstance(change, PartyChange):
        return _party_lines(change)
    if isinstance(change, SavedChange):
        kind = "Shared roll" if change.saved.shared else "Saved roll"
        if change.after:
            return [f"{kind} {bold(change.saved.name)} added"]
        return [f"{kind} {bold(change.saved.name)} removed"]
    if isinstance(change, SheetChange):
        return _sheet_lines(change, in_detail=in_detail)
    return _state_lines(change)


def differences(before: Sheet, after: Sheet) -> list[str]:
    """Returns a line for each stat that is new, changed or removed."""
    unchanged = set(before.entries()) & set(after.entries())  # passed over, since formatting is slow
    old = {_entry_key(stat): stat for stat in _stats_besides(unchanged, before).values()}
    new = _stats_besides(unchanged, after)
    said = []
    for entry, stat in new.items():
        printed = after.line(entry)
        earlier = old.get(_entry_key(stat))
        if earlier is None:
            said.append(f"{escape(printed)} (new)")
        elif earlier.value != stat.value:
            said.append(f"{escape(printed)} (was {escape(earlier.value)})")
        elif earlier != stat:
            said.append(f"{escape(printed)} (was {escape(' '.join(earlier))})")
    new_keys = {_entry_key(stat) for stat in new.values()}
    said += [f"{escape(stat.heading)} removed" for key, stat in old.items() if key not in new_keys]
    return said


def _stats_besides(left_out: set[SheetEntry], sheet: Sheet) -> dict[SheetEntry, Stat]:
    return {
        entry: Stat(sheet.heading(entry), entry.value) for entry in sheet.entries() if entry not in left_out
    }


def _entry_key(stat: Stat) -> str:
    """Returns the heading without `pool`, which Flux's HP gains along with a `recovers`."""
    return stat.heading.removeprefix("pool ")


def _condition_lines(change: ConditionChange, *, chains: bool) -> list[str]:
    said = []
    for before, after in change.reserves:
        said += reserves.change(before, after)
    said += _off_the_sheet_lines(change)
    said += conditions.changes(change.before, change.after)
    if chains and change.before.chain != change.after.chain:
        said.append(conditions.chain(change.after.chain))
    return said


def _off_the_sheet_lines(change: ConditionChange) -> list[str]:
    """Describes what a full heal, or its undo, did to attributes that have left the sheet and have no bar."""
    before = change.before.losses
    after = change.after.losses
    drawn = {fold(reserve.name) for reserve, _ in change.reserves}
    said = []
    for attribute in before | after:
        if attribute in drawn or before.get(attribute) == after.get(attribute):
            continue
        outcome = "hurt again" if attribute in after else "healed"
        said.append(f"{escape(attribute.title())} (off the sheet): {outcome}")
    return said


def _party_lines(change: PartyChange) -> list[str]:
    if change.joins:
        return ["joins the party"]
    if change.leaves:
        return ["leaves the party"]
    return []


def _sheet_lines(change: SheetChange, *, in_detail: bool) -> list[str]:
    before = change.before
    after = change.after
    if after is None:
        return ["deleted"]
    if before is None:
        if after.hidden:
            return ["added, hidden"]
        return ["added"]
    said = []
    if before.sheet != after.sheet:
        said = ["stats changed"]
        if in_detail:
            said = differences(before.sheet, after.sheet)
    if before.name != after.name:
        said.append(f"{escape(before.name)} is now {escape(after.name)}")
    if before.owner_id != after.owner_id:
        said.append("Changes hands")
    if after.hidden and not before.hidden:
        said.append("Hidden from players")
    if before.hidden and not after.hidden:
        said.append("Players can see and target it")
    return said


def _state_lines(change: StateChange) -> list[str]:
    before = change.before
    after = change.after
    said = house.changes(before.rules, after.rules)
    if before.game != after.game:
        said.append(f"Game: {house.game_title(before.game)} → **{house.game_title(after.game)}**")
    said += conditions.counters_changed(before.counters, after.counters)
    if before.turn != after.turn and not (before.fight and after.fight):
        said.append(f"Turn {before.turn} → {after.turn}")
    if after.combat and not before.combat:
        said.append("Actions now count against CAS.")
    if before.combat and not after.combat:
        said.append("Actions are no longer counted.")
    if after.fight and (before.fight is None or before.fight.round != after.fight.round):
        said.append(f"The fight is in round {after.fight.round}.")
    if before.fight and not after.fight:
        said.append("There is no fight now.")
    return said
