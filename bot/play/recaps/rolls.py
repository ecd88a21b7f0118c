"""Picks out the rolls that a recap tells of. Each entry is as the players may see it."""

from collections.abc import Iterator, Mapping, Sequence

from bot.records.actions import ActionView
from bot.records.log import CharacterRef, LogEntry
from bot.records.recaps import CharacterStory, Failure, NotableRoll
from bot.records.rolls import RollView


def add_to_stories(stories: Mapping[int, CharacterStory], entries: Sequence[LogEntry]) -> None:
    """Adds each character's successes, failures and felled foes to its story, found by sheet id."""
    for logged in entries:
        view = logged.game_roll
        if logged.kind != "roll" or view is None:
            continue
        for who, roll, is_injury_check in _rolls_in(logged, view):
            if who.id not in stories:
                continue
            if _has_failed(roll):
                stories[who.id].failures.append(Failure(roll, is_injury_check))
            elif not roll.undecided:
                stories[who.id].successes += 1
        if isinstance(view, ActionView) and logged.who and logged.who.id in stories:
            stories[logged.who.id].felled += _felled_by(logged, view)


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


def _rolls_in(logged: LogEntry, view: RollView) -> Iterator[tuple[CharacterRef, RollView, bool]]:
    """Yields each roll in an entry with whoever made it, and whether it is an Injury check.

    An actor's roll counts once, by its best result against any target.
    """
    own_rolls = [view]
    if isinstance(view, ActionView):
        own_rolls = [exchange.attack for exchange in view.exchanges if exchange.attack]
        for target, exchange in zip(logged.targets, view.exchanges, strict=True):
            if target and exchange.defense:
                yield target, exchange.defense, False
            if target and exchange.injury:
                yield target, exchange.injury, True
    if logged.who and own_rolls:
        yield logged.who, min(own_rolls, key=_has_failed), False


def _felled_by(logged: LogEntry, action: ActionView) -> list[str]:
    names = []
    for target, exchange in zip(logged.targets, action.exchanges, strict=True):
        if target and target.npc and exchange.health == "down":
            names.append(target.name)
    return names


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
