"""Picks out the rolls that a recap tells of. Each entry is as the players may see it."""

from collections.abc import Iterator, Sequence

from bot.records.actions import ActionView
from bot.records.log import CharacterRef, LogEntry
from bot.records.recaps import Failure, NotableRoll
from bot.records.rolls import RollView


def failures(entries: Sequence[LogEntry]) -> Iterator[tuple[CharacterRef, Failure]]:
    """Yields each roll that a character failed, with that character. An action's counts once at most."""
    for logged in entries:
        view = logged.game_roll
        if logged.kind != "roll" or view is None:
            continue
        own_rolls = [view]
        if isinstance(view, ActionView):
            own_rolls = [exchange.attack for exchange in view.exchanges if exchange.attack]
            yield from _failures_of_targets(logged, view)
        if logged.who and own_rolls and all(map(_has_failed, own_rolls)):
            yield logged.who, Failure(own_rolls[0])


def least_likely(entries: Sequence[LogEntry], *, succeeded: bool) -> NotableRoll | None:
    """Returns the least likely success, or else the least likely failure.

    Only a roll whose card showed its chance counts, so none that involves an NPC's numbers does.
    """
    found = []
    for logged in entries:
        for chance_of_success, has_succeeded in _chances(logged):
            if has_succeeded == succeeded and 0 < chance_of_success < 1:
                chance = chance_of_success if succeeded else 1 - chance_of_success
                found.append(NotableRoll(chance, logged))
    return min(found, key=lambda roll: roll.chance, default=None)


def _failures_of_targets(logged: LogEntry, action: ActionView) -> Iterator[tuple[CharacterRef, Failure]]:
    for target, exchange in zip(logged.targets, action.exchanges, strict=True):
        if target and exchange.defense and _has_failed(exchange.defense):
            yield target, Failure(exchange.defense)
        if target and exchange.injury and _has_failed(exchange.injury):
            yield target, Failure(exchange.injury, is_injury_check=True)


def _has_failed(roll: RollView) -> bool:
    """Says whether it failed. A Sacrifice has not, unless its player chose that."""
    return not (roll.success or roll.undecided or roll.choice == "cost")


def _chances(logged: LogEntry) -> Iterator[tuple[float, bool]]:
    """Yields each chance that a roll's card showed, and whether the dice alone then met it."""
    view = logged.game_roll
    if logged.kind != "roll" or view is None:
        return
    judged = [(view.chance, view, view.success)]
    if isinstance(view, ActionView):
        judged = [
            (exchange.chance, exchange.attack, exchange.works or exchange.outcome == "Win")
            for exchange in view.exchanges
            if exchange.attack and exchange.outcome != "Draw"
        ]
    for chance, roll, has_succeeded in judged:
        is_the_players_doing = roll.undecided or roll.choice == "cost" or roll.was_raised
        if chance is not None and not is_the_players_doing:
            yield chance, has_succeeded
