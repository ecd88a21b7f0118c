"""Fits the clauses of weapons and actions to a sheet: its spellings, its pools, and its game's rules."""

from collections.abc import Callable, Sequence

from bot.errors import Refusal
from bot.parsing.clauses.parser import check_distinct
from bot.parsing.values import read_damage
from bot.rules.sheets import Action
from bot.rules.sheets.entries import BaseSheet
from bot.text.headings import in_quotes
from bot.text.names import fold, quoted, same_name


def with_spellings(
    action: Action, payable: Sequence[str], spelt: Callable[[str], str], statuses: Sequence[str]
) -> Action:
    """Returns the action with each name in its usual spelling. `spelt` gives that of a stat or a pool."""
    costs = [cost.replace(name=paid_from(cost.name, payable, spelt)) for cost in action.costs]
    refills = tuple(map(spelt, action.refills))
    check_distinct([cost.name for cost in costs])
    check_distinct(refills)
    gives = [status.replace(name=same_name(status.name, statuses) or status.name) for status in action.gives]
    removes = [same_name(name, statuses) or name for name in action.removes]
    action = action.replace(costs=tuple(costs), refills=refills, gives=tuple(gives), removes=tuple(removes))
    for field in ("against", "damage_to", "healing_to"):
        typed = getattr(action, field)
        if isinstance(typed, str):
            action = action.replace(**{field: spelt(typed)})
    return action


def paid_from(typed: str, payable: Sequence[str], spelt: Callable[[str], str]) -> str:
    """Returns the pool or reserve that a cost names, or else the name as typed, which is a counter's."""
    return same_name(typed, payable) or same_name(spelt(typed), payable) or typed


def with_dice_read(name: str, action: Action, names: tuple[str, ...], remarks: list[str]) -> Action:
    """Returns the action with its damage or healing as a sheet stores it."""
    if action.damage is not None:
        return action.replace(damage=read_damage(f"{name}'s damage", action.damage, names, remarks))
    if action.healing is not None:
        return action.replace(healing=read_damage(f"{name}'s healing", action.healing, names, remarks))
    return action


def check_counter(sheet: BaseSheet, counter: str) -> None:
    """Refuses a cost that names no pool, if it looks meant for something on the sheet."""
    likely = sheet.mistaken_cost(counter)
    if likely is None:
        return
    as_counter = f"or write {in_quotes(counter)}, in double quotes, for a counter."
    if fold(likely) == fold(counter):
        raise Refusal(
            f"{likely} is not a pool, so it has no points to pay with. Make it a pool, {as_counter}"
        )
    raise Refusal(f"The cost {quoted(counter)} is close to {likely}. Write {likely}, {as_counter}")


def check_does_something(action: Action) -> None:
    if action.replace(targets=1) == Action():
        raise Refusal("An action needs a clause that costs, rolls or does something, such as heals 1d8.")


def check_has_roll(action: Action) -> None:
    if isinstance(action.against, int) and not action.is_rolled:
        raise Refusal(f"Say what is rolled against {action.against}: add a “with”, or leave out “against”.")


def clauses_lost(old: Action, new: Action) -> Action:
    """Returns an action with just the clauses that `old` has and `new` lacks."""
    blank = Action()
    lost = {}
    for field, value in old:
        if getattr(new, field) == getattr(blank, field):
            lost[field] = value
    if lost.get("damage_to"):
        lost["damage"] = old.damage
    if lost.get("healing_to"):
        lost["healing"] = old.healing
    return blank.replace(**lost)
