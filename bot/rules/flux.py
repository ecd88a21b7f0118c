"""Flux: pools of d6, Power Level contests and action chains."""

from bisect import bisect_right
from collections.abc import Collection
from typing import Literal, get_args

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import Dice
from bot.rules.document import Document
from bot.rules.house import HouseRules

__all__ = [
    "Check",
    "Effect",
    "Explode",
    "Faces",
    "Result",
    "Terms",
    "explosions",
    "faces",
    "roll",
    "terms",
    "tier",
]

# A blessing, curse or other effect that changes how the dice score or explode.
Effect = Literal["resonant", "discordant", "harmonized", "disrupted", "dampened", "tempered", "balanced"]
# Which faces add a die: 6 when resonant, and 1 when discordant.
Explode = Literal["both", "resonant", "discordant", "none"]

EFFECTS: tuple[Effect, ...] = get_args(Effect)
BASE_POOL = 3
MAX_POWER = 1_000_000_000
NEED_CAP = 4
MAX_OVERWHELMING_DICE = 6
# The Power Level at which each tier starts, from tier 1 up.
MILESTONES = (
    5, 10, 25, 50, 100, 250, 500, 1_000, 1_500, 2_500, 5_000, 10_000, 15_000,
    25_000, 50_000, 75_000, 100_000, 250_000, 500_000, 1_000_000,
)  # fmt: skip
ADDING_FACES: dict[Explode, tuple[int, ...]] = {
    "both": (1, 6),
    "resonant": (6,),
    "discordant": (1,),
    "none": (),
}
_PLAIN_SCORES = {1: -1, 2: -1, 3: 0, 4: 0, 5: 1, 6: 1}
# The faces that each effect scores differently, with their new scores.
_RESCORES: dict[Effect, dict[int, int]] = {
    "harmonized": {4: 1},
    "disrupted": {3: -1},
    "dampened": {2: 0},
    "tempered": {5: 0},
    "balanced": {2: 0, 5: 0},
}
# The first of each pair beats the second.
_RIVALS: tuple[tuple[Effect, Effect], ...] = (
    ("harmonized", "tempered"),
    ("disrupted", "dampened"),
    ("harmonized", "balanced"),
    ("disrupted", "balanced"),
)


class Faces(Document):
    """Holds what each face from 1 to 6 scores, and which effects applied or were cancelled."""

    scores: tuple[int, ...]
    applied: tuple[Effect, ...]
    cancelled: tuple[Effect, ...]


class Terms(Document):
    """Holds the successes needed, and the advantages gained, once the gap in tiers is applied."""

    need: int
    bonus_dice: int = 0
    automatic: int = 0  # successes, for tiers beyond the most bonus dice
    sure_win: bool = False


class Check(Document):
    """Holds everything about a Flux check that is settled before the dice fall."""

    terms: Terms
    faces: Faces
    explode: Explode
    dice: int = 0  # a bonus to the roll: dice added to the pool
    bonus: int = 0  # a bonus to the check: successes added to the net

    @property
    def unfloored_pool(self) -> int:
        """Returns three dice plus all bonus dice, which penalties may take below one."""
        return BASE_POOL + self.dice + self.terms.bonus_dice

    @property
    def pool(self) -> int:
        """Returns how many dice are rolled at first, which is at least one."""
        return max(1, self.unfloored_pool)

    @property
    def flat(self) -> int:
        """Returns the successes that no die has to roll."""
        return self.bonus + self.terms.automatic


class Result(Document):
    """Holds how a check fell. `net` is its successes less its failures, with any flat bonus."""

    runs: tuple[tuple[int, ...], ...]  # each die of the pool, followed by the dice it added
    net: int
    success: bool
    critical: bool = False
    botch: bool = False
    stopped: bool = False  # the limit on added dice cut a run short


class Chain(Document):
    """Counts a character's actions in this round of combat, and says whether it may take no more."""

    actions: int = 0
    ended: bool = False


NO_ROLL_NEEDED = Result(runs=(), net=0, success=True)


def faces(effects: Collection[Effect], rules: HouseRules) -> Faces:
    """Returns what each face scores under those effects.

    Plainly, 1 and 2 score −1, and 5 and 6 score +1. Of two rival effects the blessing or curse applies,
    or neither does if the house rule makes cancellation mutual.
    """
    cancelled = _cancelled_effects(effects, rules)
    applied = tuple(effect for effect in EFFECTS if effect in effects and effect not in cancelled)
    scores = dict(_PLAIN_SCORES)
    for effect in applied:
        scores |= _RESCORES.get(effect, {})
    return Faces(scores=tuple(scores.values()), applied=applied, cancelled=cancelled)


def _cancelled_effects(effects: Collection[Effect], rules: HouseRules) -> tuple[Effect, ...]:
    cancelled = set()
    for winner, loser in _RIVALS:
        if winner in effects and loser in effects:
            cancelled.add(loser)
            if rules.cancellation == "mutual":
                cancelled.add(winner)
    return tuple(effect for effect in EFFECTS if effect in cancelled)


def explosions(effects: Collection[Effect], rules: HouseRules, *, combat: bool) -> Explode:
    """Returns which faces add a die.

    In combat both 1 and 6 do. Outside it, the house rule chooses both, neither, or those of the effects.
    """
    if rules.explosions == "always" or combat:
        return "both"
    if rules.explosions == "combat":
        return "none"
    if "resonant" in effects and "discordant" in effects:
        return "both"
    if "resonant" in effects:
        return "resonant"
    if "discordant" in effects:
        return "discordant"
    return "none"


def tier(power: int) -> int:
    """Returns the tier of a Power Level, which is how many milestones it has reached."""
    return bisect_right(MILESTONES, power)


def terms(gap: int, need: int, rules: HouseRules) -> Terms:
    """Returns the terms of a contest that would take `need` successes between equals.

    `gap` is the actor's tier less the opponent's. Each tier behind needs one more success. Being ahead
    needs one fewer, two tiers ahead can win outright, and three or more add dice.
    """
    if gap <= 0:
        return Terms(need=_need_when_behind(-gap, need, rules))
    bonus = _overwhelming_bonus(gap, rules)
    is_far_enough_ahead = gap == 2 or (gap > 2 and rules.sure_win == "two_or_more")
    return Terms(
        need=max(0, need - 1),
        bonus_dice=min(bonus, MAX_OVERWHELMING_DICE),
        automatic=max(0, bonus - MAX_OVERWHELMING_DICE),
        sure_win=need <= 1 and is_far_enough_ahead,
    )


def _need_when_behind(tiers_behind: int, need: int, rules: HouseRules) -> int:
    """Returns the raised need. The house rule's cap limits what tiers add, and never lowers the need."""
    raised = need + tiers_behind
    if rules.need_cap:
        return max(need, min(raised, NEED_CAP))
    return raised


def _overwhelming_bonus(gap: int, rules: HouseRules) -> int:
    """Returns the dice and automatic successes, together, for being three or more tiers ahead.

    The rulebook's examples count every tier, and its formula only those from the third.
    """
    if gap < 3:
        return 0
    if rules.overwhelming == "examples":
        return gap
    return gap - 2


def check_pool(check: Check) -> None:
    """Refuses a pool of more dice than one roll may hold."""
    if check.pool > limits.DICE:
        raise Refusal(
            f"A pool holds at most {limits.DICE} dice, with any that tiers could add.",
            if_typed="Lower the dice option.",
            if_tapped="Choose a modifier of fewer dice.",
        )


def needs_no_roll(check: Check) -> bool:
    """Says whether the check is won unrolled. A sure win with bonus dice is rolled, for a critical."""
    return check.terms.sure_win and not check.terms.bonus_dice


def critical_from(check: Check, rules: HouseRules) -> int:
    """Returns the lowest net that is a critical. Each success needed beyond the first raises it."""
    return rules.critical_at + max(0, check.terms.need - 1)


def botch_from(check: Check, rules: HouseRules) -> int:
    """Returns the highest net that is both a loss and low enough for a botch."""
    return min(rules.botch_at, check.terms.need - 1)


def roll(check: Check, rules: HouseRules, dice: Dice) -> Result:
    """Rolls the check's pool, with the dice that it adds, and counts the net successes.

    The check succeeds if the net reaches its need. A botch is a bad loss in which a 1 added a die.
    """
    adding_faces = ADDING_FACES[check.explode]
    runs = _roll_pool(check.pool, adding_faces, dice)
    net = check.flat
    for run in runs:
        net += sum(check.faces.scores[face - 1] for face in run)
    success = check.terms.sure_win or net >= check.terms.need
    a_one_added_a_die = any(1 in run[:-1] for run in runs)
    return Result(
        runs=runs,
        net=net,
        success=success,
        critical=net >= critical_from(check, rules),
        botch=not success and a_one_added_a_die and net <= botch_from(check, rules),
        stopped=any(run[-1] in adding_faces for run in runs),
    )


def _roll_pool(pool: int, adding_faces: tuple[int, ...], dice: Dice) -> tuple[tuple[int, ...], ...]:
    """Rolls each die of the pool, and straight after it the dice that it adds."""
    runs = []
    added = 0
    for _ in range(pool):
        run = [dice.randint(1, 6)]
        while run[-1] in adding_faces and added < limits.ADDED_DICE:
            run.append(dice.randint(1, 6))
            added += 1
        runs.append(tuple(run))
    return tuple(runs)


def after_action(chain: Chain, check: Check, result: Result, rules: HouseRules) -> Chain:
    """Returns the chain with one more action.

    It goes on after a net of 1 or more or a sure win, and by house rule after a win on a net of 0.
    """
    won_on_zero = result.success and result.net == 0
    goes_on = result.net >= 1 or check.terms.sure_win or (won_on_zero and rules.chain_on_zero)
    return Chain(actions=chain.actions + 1, ended=chain.ended or not goes_on)
