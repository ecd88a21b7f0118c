"""Our odds beside icepool's, on the same questions, with our caches cold."""

from functools import partial
from itertools import count, permutations
from math import isclose
from statistics import median
from time import thread_time

import icepool

from bot.rules import effort, flux
from bot.rules.house import HouseRules
from bot.rules.odds import effort as effort_odds
from bot.rules.odds import flux as flux_odds

ACCURACY = 1e-9
ROUNDS = 5
ROUND_SECONDS = 0.02


def measure() -> list[tuple[str, str, str]]:
    """Rows of measure, result and target."""
    return [*(_flux_row(pool) for pool in (3, 9, 30)), _effort_row()]


def _flux_row(pool):
    check = flux.Check(
        terms=flux.Terms(need=1),
        faces=flux.faces((), HouseRules()),
        explode="both",
        dice=pool - flux.BASE_POOL,
    )

    def ours():
        return [flux_odds.chance(check)]

    def theirs(depth):
        die = icepool.Die([icepool.Again - 1, -1, 0, 0, 1, icepool.Again + 1], again_depth=depth, again_end=0)
        return [float((pool @ die).probability(">=", 1))]

    # icepool follows added dice to a set depth. It gets the shallowest, and so fastest, that is accurate.
    depth = next(depth for depth in count(1) if _agree(ours(), theirs(depth)) or depth == 30)
    return _row(f"Flux odds, {pool} exploding dice", ours, partial(theirs, depth), target=100)


def _effort_row():
    attempt = effort.Attempt(tn=6, talent=10, training=8, quality=2, tool=1)
    tn, modifiers = attempt.tn, (attempt.quality, attempt.tool, 0)

    def ours():
        effort_odds.outcomes.cache_clear()
        return effort_odds.outcomes(attempt)

    def best(talent, training):
        first, second = training
        return max(
            (talent + a >= tn) + (first + b >= tn) + (second + c >= tn) for a, b, c in permutations(modifiers)
        )

    def theirs():
        die = icepool.map(best, icepool.d(attempt.talent), icepool.d(attempt.training).pool(2))
        return [float(die.probability(outcome)) for outcome in range(4)]

    return _row("Effort odds, quality and tool", ours, theirs, target=20)


def _row(question, ours, theirs, target):
    if not _agree(ours(), theirs()):
        raise AssertionError(f"{question}: we say {ours()}, and icepool says {theirs()}")
    # In turns, so that other load on the machine falls on both alike.
    rounds = [(_seconds(ours), _seconds(theirs)) for _ in range(ROUNDS)]
    our_time, their_time = map(min, zip(*rounds, strict=True))
    times = f"{our_time * 1e3:.3f} ms against {their_time * 1e3:.1f} ms"
    ratio = f"{their_time / our_time:,.0f} times faster"
    return f"{question}, against icepool", f"{ratio} ({times})", f"at least {target} times"


def _agree(ours, theirs):
    return all(isclose(a, b, rel_tol=0, abs_tol=ACCURACY) for a, b in zip(ours, theirs, strict=True))


def _seconds(answer):
    """The median call of one round."""
    times, end = [], thread_time() + ROUND_SECONDS
    while (start := thread_time()) < end or not times:
        answer()
        times.append(thread_time() - start)
    return median(times)
