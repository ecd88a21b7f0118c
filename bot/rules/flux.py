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

Effect = Literal["resonant", "discordant", "harmonized", "disrupted", "dampened", "tempered", "balanced"]
Explode = Literal["both", "resonant", "discordant", "none"]

EFFECTS: tuple[Effect, ...] = get_args(Effect)
BASE_POOL = 3
MAX_POWER = 1_000_000_000
NEED_CAP = 4
MAX_OVERWHELMING_DICE = 6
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
    """What each face from 1 to 6 scores, and the effects that made it so."""

    scores: tuple[int, ...]
    applied: tuple[Effect, ...]
    cancelled: tuple[Effect, ...]


class Terms(Document):
    """The successes needed, and the advantages gained, once the gap in tiers is applied."""

    need: int
    bonus_dice: int = 0
    automatic: int = 0
    sure_win: bool = False


class Check(Document):
    """Everything that is settled before the dice fall."""

    terms: Terms
    faces: Faces
    explode: Explode
    dice: int = 0
    bonus: int = 0

    @property
    def unfloored_pool(self) -> int:
        return BASE_POOL + self.dice + self.terms.bonus_dice

    @property
    def pool(self) -> int:
        return max(1, self.unfloored_pool)

    @property
    def flat(self) -> int:
        """Successes that no die has to roll."""
        return self.bonus + self.terms.automatic


class Result(Document):
    runs: tuple[tuple[int, ...], ...]  # each die of the pool, followed by the dice it added
    net: int
    success: bool
    critical: bool = False
    botch: bool = False
    stopped: bool = False  # the limit on added dice cut a run short


class Chain(Document):
    """A character's actions in this round of combat."""

    actions: int = 0
    ended: bool = False


NO_ROLL_NEEDED = Result(runs=(), net=0, success=True)


def faces(effects: Collection[Effect], rules: HouseRules) -> Faces:
    clashes = [(winner, loser) for winner, loser in _RIVALS if winner in effects and loser in effects]
    cancelled = {loser for _, loser in clashes}
    if rules.cancellation == "mutual":
        cancelled |= {winner for winner, _ in clashes}
    applied = tuple(effect for effect in EFFECTS if effect in effects and effect not in cancelled)
    scores = dict(_PLAIN_SCORES)
    for effect in applied:
        scores |= _RESCORES.get(effect, {})
    return Faces(
        scores=tuple(scores.values()),
        applied=applied,
        cancelled=tuple(effect for effect in EFFECTS if effect in cancelled),
    )


def explosions(effects: Collection[Effect], rules: HouseRules, *, combat: bool) -> Explode:
    if rules.explosions == "always" or combat:
        return "both"
    if rules.explosions == "combat":
        return "none"
    if "resonant" in effects:
        return "both" if "discordant" in effects else "resonant"
    return "discordant" if "discordant" in effects else "none"


def tier(power: int) -> int:
    return bisect_right(MILESTONES, power)


def terms(gap: int, need: int, rules: HouseRules) -> Terms:
    """`gap` is the actor's tier less the opponent's."""
    if gap <= 0:
        harder = need - gap
        return Terms(need=max(need, min(harder, NEED_CAP)) if rules.need_cap else harder)
    surplus = 0 if gap < 3 else gap if rules.overwhelming == "examples" else gap - 2
    return Terms(
        need=max(0, need - 1),
        bonus_dice=min(surplus, MAX_OVERWHELMING_DICE),
        automatic=max(0, surplus - MAX_OVERWHELMING_DICE),
        sure_win=need <= 1 and (gap == 2 or (gap > 2 and rules.sure_win == "two_or_more")),
    )


def check_pool(check: Check) -> None:
    if check.pool > limits.DICE:
        raise Refusal(
            f"A pool holds at most {limits.DICE} dice, with any that tiers could add. Lower the dice option."
        )


def needs_no_roll(check: Check) -> bool:
    """A sure win is rolled only when its enlarged pool gives a shot at a critical."""
    return check.terms.sure_win and not check.terms.bonus_dice


def critical_from(check: Check, rules: HouseRules) -> int:
    return rules.critical_at + max(0, check.terms.need - 1)


def botch_from(check: Check, rules: HouseRules) -> int:
    """The highest net that is both a loss and low enough for a botch."""
    return min(rules.botch_at, check.terms.need - 1)


def roll(check: Check, rules: HouseRules, dice: Dice) -> Result:
    adding = ADDING_FACES[check.explode]
    runs, added = [], 0
    for _ in range(check.pool):
        run = [dice.randint(1, 6)]
        while run[-1] in adding and added < limits.ADDED_DICE:
            run.append(dice.randint(1, 6))
            added += 1
        runs.append(tuple(run))
    net = check.flat + sum(check.faces.scores[face - 1] for run in runs for face in run)
    success = check.terms.sure_win or net >= check.terms.need
    a_one_added_a_die = any(1 in run[:-1] for run in runs)
    return Result(
        runs=tuple(runs),
        net=net,
        success=success,
        critical=net >= critical_from(check, rules),
        botch=not success and a_one_added_a_die and net <= botch_from(check, rules),
        stopped=any(run[-1] in adding for run in runs),
    )


def after_action(chain: Chain, check: Check, result: Result, rules: HouseRules) -> Chain:
    won_on_zero = result.success and result.net == 0
    goes_on = result.net >= 1 or check.terms.sure_win or (won_on_zero and rules.chain_on_zero)
    return Chain(actions=chain.actions + 1, ended=chain.ended or not goes_on)
