"""Makes new sheets, in two steps: `plan` settles what the options ask for, and `create` stores it.

Stats are read between the two, and a plan may wait there for a preview's Save.
"""

import re

from bot import limits
from bot.errors import Refusal
from bot.play import in_play, originals
from bot.play.core import groups, log_write, lookup, rights, state_write, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import Snapshot
from bot.records.log import Kind, LogEntry
from bot.records.new_sheets import NewSheet, SheetPlan
from bot.rules.sheets import BLANK, Sheet, character_name
from bot.store.models import Campaign
from bot.text.names import fold, valid_name, without_number
from bot.text.numbers import within


def plan(table: Table, new_sheet: NewSheet) -> SheetPlan:
    """Works out what /sheet create would make, apart from its stats, and refuses what it can't make."""
    table.require_server()
    name = character_name(new_sheet.name)
    if new_sheet.npc or new_sheet.hidden or new_sheet.count is not None:
        table.require_gm("make NPCs")
    return _plan_from(table, new_sheet, name, _find_original(table, new_sheet, name))


def create(table: Table, planned: SheetPlan, sheet: Sheet, kind: Kind = "create") -> LogEntry:
    """Stores the planned characters, each with that sheet. Refuses if the plan no longer holds."""
    return log_write.log(table, kind, groups.only_one(_add(table, planned, sheet)))


def add_copies(table: Table, original: Character, count: int) -> list[Character]:
    """Makes fresh, visible copies of an NPC, numbered on from the last. The next entry logs them."""
    if not original.npc:
        raise Refusal(f"Only an NPC can be copied into a fight, and {original.name} is a player's.")
    within(count, 1, limits.NPCS_AT_ONCE, f"The number of copies of {original.name}")
    name = without_number(original.name)  # a copy of Wolf 3 is another Wolf
    first = _highest_number(_npcs_called(table, name)) + 1
    numbers = tuple(range(first, first + count))
    if len(f"{name} {numbers[-1]}") > limits.NAME:
        raise Refusal(f"{name} is too long a name to take a number. Shorten it with /sheet rename.")
    planned = SheetPlan(name=name, numbers=numbers, npc=True, base=original.row.sheet)
    return _add(table, planned, planned.base)


def find_npc_to_copy(table: Table, typed: str) -> Character:
    """Returns the NPC of that name, or else its latest numbered one, or else what `like` would find."""
    return _npc_to_make_more_of(table, typed) or originals.find(table, typed, or_starter=False)


def _add(table: Table, planned: SheetPlan, sheet: Sheet) -> list[Character]:
    require_possible(table, planned)
    owner_id = None
    if not planned.npc:
        owner_id = table.caller.user_id
        in_play.keep_usual(table, sheet.system)
    snapshots = [
        Snapshot(name=name, owner_id=owner_id, hidden=planned.hidden, sheet=sheet) for name in planned.names
    ]
    made = state_write.add_sheets(table, snapshots)
    in_play.set_examples_aside(table, made)
    return made


def copy(table: Table, typed: str | None, name: str) -> LogEntry:
    """Makes a new character with the same stats. An NPC's copy is an NPC, and any other is the caller's."""
    original = lookup.find(table, typed)
    rights.require_control(table, original, "copy it")
    planned = _plan_from(table, NewSheet(name), character_name(name), original)
    return create(table, planned, planned.base, "copy")


def _plan_from(table: Table, new_sheet: NewSheet, name: str, original: Character | None) -> SheetPlan:
    """Plans the new characters, which are copies of the original if there is one."""
    npc = _makes_npcs(new_sheet, original)
    hidden = new_sheet.hidden
    if hidden is None:
        hidden = npc and original is not None and original.row.hidden
    planned = SheetPlan(
        name=name,
        numbers=_numbers(table, new_sheet, name),
        npc=npc,
        hidden=hidden,
        base=_base_sheet(table, new_sheet, original),
    )
    if original:
        planned = planned.replace(original=original.name, original_campaign_id=original.row.campaign_id)
    require_possible(table, planned)
    return planned


def require_possible(table: Table, planned: SheetPlan) -> None:
    """Refuses unless the caller has the rights that the plan takes, and its names are free."""
    if planned.npc:
        table.require_gm("make NPCs")
    if planned.original_campaign_id is not None:
        campaign = table.session.get(Campaign, planned.original_campaign_id)
        if not (campaign and table.is_gm_of(campaign)):
            raise Refusal("Only a GM of its campaign can copy an NPC. Use /sheet create again, without it.")
    unique_names.require_free(table, [valid_name(name) for name in planned.names], npc=planned.npc)
    unique_names.require_room(table, len(planned.names))


def _find_original(table: Table, new_sheet: NewSheet, name: str) -> Character | None:
    """Returns the character that `like` names, or the NPC that `count` alone makes more of, if any."""
    if originals.means_starter(new_sheet.like):
        return None
    if new_sheet.like:
        return originals.find(table, new_sheet.like)
    if new_sheet.count is None or new_sheet.stats.strip():
        return None
    return _npc_to_make_more_of(table, name)


def _npc_to_make_more_of(table: Table, name: str) -> Character | None:
    """Returns the NPC of that name, or else the one with the highest number after it, if there is any."""
    namesakes = _npcs_called(table, name)
    if not namesakes:
        return None
    return lookup.by_id(table, namesakes.get(None) or namesakes[_highest_number(namesakes)])


def _base_sheet(table: Table, new_sheet: NewSheet, original: Character | None) -> Sheet:
    """Returns the sheet that the typed stats will change: the original's, a starter, or a blank one."""
    if original:
        if new_sheet.system not in (None, original.row.system):
            raise Refusal(
                f"{original.name} plays {original.row.system.title()}, and so would a copy. "
                "Leave out system, or give like:starter for a sheet of another game."
            )
        return original.row.sheet
    system = new_sheet.system or table.state.game
    if system is None:
        raise Refusal(
            f"{table.campaign.name} has no game chosen, so give the system option. "
            "A GM can choose one with /campaign rules."
        )
    if originals.means_starter(new_sheet.like):
        return BLANK[system].starter()
    return BLANK[system]


def _makes_npcs(new_sheet: NewSheet, original: Character | None) -> bool:
    """Tells whether the options ask for NPCs. If they don't say, a copy is whatever its original is."""
    if new_sheet.hidden or new_sheet.count is not None:
        if new_sheet.npc is False:
            raise Refusal("hidden and count are for NPCs. Set npc to True, or leave them out.")
        return True
    if new_sheet.npc is None:
        return original is not None and original.npc
    return new_sheet.npc


def _numbers(table: Table, new_sheet: NewSheet, name: str) -> tuple[int, ...]:
    """Returns the numbers that `count` gives, on from the last in use. The only one of its name has none."""
    if new_sheet.count is None:
        return ()
    count = within(new_sheet.count, 1, limits.NPCS_AT_ONCE, "count")
    namesakes = _npcs_called(table, name)
    first = _highest_number(namesakes) + 1
    if new_sheet.first not in (None, first):
        raise Refusal(f"The NPCs called {name} have changed since you were asked. Use /sheet create again.")
    if count == 1 and not namesakes:
        return ()
    return tuple(range(first, first + count))


def _npcs_called(table: Table, name: str) -> dict[int | None, int]:
    """Returns the sheet id of each NPC of that name here, by the number after it, or by None for none."""
    pattern = re.compile(re.escape(fold(name)) + "(?: ([0-9]{1,6}))?")
    sheet_ids: dict[int | None, int] = {}
    for listed in lookup.in_view(table):
        match = pattern.fullmatch(fold(listed.who.name))
        if not (match and listed.who.npc):
            continue
        if match[1]:
            sheet_ids[int(match[1])] = listed.who.id
        else:
            sheet_ids[None] = listed.who.id
    return sheet_ids


def _highest_number(namesakes: dict[int | None, int]) -> int:
    return max((number for number in namesakes if number is not None), default=0)
