"""Roll with…: choosing an ability, quality, tool, tag or boost before answering a request or defending.

A card carries its choices as places in lists that follow from the sheet alone, with that sheet's revision.
"""

from collections.abc import Sequence
from typing import Any

from bot.errors import Refusal
from bot.play import requests
from bot.play.core import log_read
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.fights import defend
from bot.play.games.effort import rolls as effort
from bot.play.games.effort.attacks import defense_of
from bot.records.effort import EffortAsk
from bot.records.fights import Pick, Picking
from bot.records.log import LogEntry, Request
from bot.rules.effort import MAX_BOOST, MAX_BOOST_ON_A_SAVE
from bot.rules.odds.effort import chance
from bot.rules.sheets import EffortSheet
from bot.text.names import fold, same_name
from bot.text.numbers import signed

Options = list[tuple[str, dict[str, Any]]]  # each label, with the options of the roll that it sets

_BOOSTING_POOLS = ("body", "mind", "spirit")


def picking(table: Table, entry_id: int, chosen: Sequence[int] = (), basis: Sequence[int] = ()) -> Picking:
    """`basis` is the sheet's id and revision when those places were chosen."""
    asked, character, hidden = _asked_of(table, entry_id)
    lists = _lists(table, asked, character)
    if not lists:
        raise Refusal(f"{character.name} has nothing to choose for this roll. Tap the plain button instead.")
    if tuple(basis) != (character.row.id, character.row.revision) or len(chosen) != len(lists):
        chosen = [0] * len(lists)

    def chances(at: int, options: Options) -> dict[int, float | None]:
        found = {}
        for place in range(len(options)):
            picked = _picked(lists, [*chosen[:at], place, *chosen[at + 1 :]])
            try:
                plan = effort.plan_for(table, asked, RollOptions(picked=picked), character)
            except Refusal:
                continue
            found[place] = None if hidden else chance(plan.attempt)
        return found

    effort.plan_for(table, asked, RollOptions(), character)  # refuses a sheet that can't roll it at all
    picks = [
        Pick(name, [label for label, _ in options], chances(at, options), chosen[at])
        for at, (name, options) in enumerate(lists.items())
    ]
    return Picking(entry_id, character.who, character.row.revision, picks)


def defend_or_ask(table: Table, entry_id: int) -> LogEntry | Picking:
    """A plain Defend asks first if the target lacks the usual ability and has others to choose from."""
    _, challenge, both = defend.waiting(table, entry_id)
    if challenge.has_picks:
        abilities = both.target.sheet(EffortSheet).abilities
        if len(abilities) > 1 and not same_name(defense_of(challenge, both).ability, abilities):
            return picking(table, entry_id)
    return defend.defend(table, entry_id)


def roll(table: Table, entry_id: int, chosen: Sequence[int], basis: Sequence[int]) -> LogEntry:
    asked, character, _ = _asked_of(table, entry_id)
    lists = _lists(table, asked, character)
    if tuple(basis) != (character.row.id, character.row.revision) or len(chosen) != len(lists):
        raise Refusal("The sheet has changed since you chose, so nothing was rolled. Tap Roll with… again.")
    picked = _picked(lists, chosen)
    if log_read.clicked(table, entry_id).kind == "ask":
        return requests.roll_picked(table, entry_id, character, picked)
    return defend.defend(table, entry_id, picked)


def _asked_of(table: Table, entry_id: int) -> tuple[EffortAsk, Character, bool]:
    """What is asked, of which of the caller's characters, and whether its difficulty is hidden."""
    request = log_read.clicked(table, entry_id).detail
    if isinstance(request, Request):
        assert isinstance(request.ask, EffortAsk)
        return request.ask, requests.next_to_answer(table, entry_id), request.hidden and not table.is_gm
    _, challenge, both = defend.waiting(table, entry_id)
    return defense_of(challenge, both), both.target, not table.is_gm


def _picked(lists: dict[str, Options], chosen: Sequence[int]) -> dict[str, Any]:
    picked: dict[str, Any] = {}
    for options, place in zip(lists.values(), chosen, strict=True):
        picked |= options[place][1]
    return picked


def _lists(table: Table, asked: EffortAsk, character: Character) -> dict[str, Options]:
    """The first of each list is what a plain tap would do."""
    sheet, lists = character.sheet(EffortSheet), dict[str, Options]()
    if asked.any_ability and len(sheet.abilities) > 1:
        usual = effort.plan_for(table, asked, RollOptions(), character).ability
        names = sorted(sheet.abilities, key=lambda name: name != usual)
        lists["Ability"] = [(name, {"ability": name, "category": None}) for name in names]
    if table.state.rules.mode == "basic":
        return lists
    for kind, known in (("quality", sheet.qualities), ("tool", {} if asked.save else sheet.tools)):
        if known:
            each: Options = [(f"{name} {signed(value)}", {kind: name}) for name, value in known.items()]
            lists[kind.title()] = [(f"The usual {kind}", {}), (f"No {kind}", {kind: "0"}), *each]
    pools = [name for name in sheet.pool_sizes() if fold(name) in _BOOSTING_POOLS]
    boosts = range(1, (MAX_BOOST_ON_A_SAVE if asked.save else MAX_BOOST) + 1)
    spending: Options = [("Spend nothing", {})]
    spending += [(f"Boost {n} from {pool}", {"boost": n, "pool": pool}) for pool in pools for n in boosts]
    if not asked.save:
        tag = {"supernal": True}
        spending += [
            ("Supernal tag", tag),
            *((f"Tag, and {b[0].lower()}{b[1:]}", o | tag) for b, o in spending[1:]),
        ]
    return lists | {"Spend": spending}
