"""What a character can spend on a roll: points for a boost, and a Supernal tag."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.play.core.rolls import Picked

BOOSTING_POOLS = ("Body", "Mind", "Spirit")


class Spending(NamedTuple):
    """One way to pay for better dice."""

    points: int = 0
    pool: str | None = None
    tag: bool = False

    @property
    def label(self) -> str:
        if not self.points:
            return "Supernal tag"
        if self.tag:
            return f"Tag, and boost {self.points} from {self.pool}"
        return f"Boost {self.points} from {self.pool}"

    @property
    def options(self) -> Picked:
        """The options of a roll or an attack that spends this, and no more."""
        return {"supernal": self.tag, "boost": self.points, "pool": self.pool}


NOTHING = Spending()


def ways_to_spend(pools: Iterable[str], *, most_points: int, with_tag: bool) -> list[Spending]:
    """Returns each boost from each of those pools, and then a tag alone and with each of them."""
    boosts = []
    for pool in pools:
        boosts += [Spending(points, pool) for points in range(1, most_points + 1)]
    if not with_tag:
        return boosts
    return [*boosts, Spending(tag=True), *(boost._replace(tag=True) for boost in boosts)]
