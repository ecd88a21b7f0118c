"""Picks out the rolls that a recap tells of. Each entry is as the players may see it."""

from collections.abc import Iterator, Sequence

from bot.records.actions import ActionView
from bot.records.log import CharacterRef, LogEntry
from bot.records.recaps import NotableRoll
from bot.records.rolls import RollView


def failures(entries: Sequence[LogEntry]) -> Iterator[tuple[CharacterRef, RollView]]:
    """Yields each roll that a player's character failed, with that character."""
    for logged in entries:
        view = logged.game_roll
        if logged.kind != "roll" or view is None:
            continue
        for who, roll in _own_rolls(logged, view):
            if who and not who.npc and _has_failed(roll):
                yield who, roll


def least_likely(entries: Sequence[LogEntry]) -> tuple[NotableRoll | None, NotableRoll | None]:
    """Returns the success that had the lowest chance, and the failure that had the highest.

    Only a roll whose card showed its chance counts, so none that involves an NPC's numbers does.
    """
    successes = []
    failed = []
    for logged in entries:
        for chance, has_succeeded in _chances(logged):
            if has_succeeded and chance < 1:
                successes.append(NotableRoll(chance, logged))
            elif not has_succeeded and chance > 0:
                failed.append(NotableRoll(chance, logged))
    success = min(successes, key=lambda roll: roll.chance, default=None)
    failure = max(failed, key=lambda roll: roll.chance, default=None)
    return success, failure


def _own_rolls(logged: LogEntry, view: RollView) -> list[tuple[CharacterRef | None, RollView]]:
    """Returns each roll in an entry with whoever made it. An actor's counts once, by its best result."""
    if not isinstance(view, ActionView):
        return [(logged.who, view)]
    own = []
    attacks = [exchange.attack for exchange in view.exchanges if exchange.attack]
    if attacks:
        own.append((logged.who, min(attacks, key=_has_failed)))
    for target, exchange in zip(logged.targets, view.exchanges, strict=True):
        own += [(target, roll) for roll in (exchange.defense, exchange.injury) if roll]
    return own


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
