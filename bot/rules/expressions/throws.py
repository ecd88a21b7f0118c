"""Rolling one term of dice: its own dice first, then each step in the order written."""

from bot import limits
from bot.rules.dice import Dice
from bot.rules.expressions.results import RolledDice
from bot.rules.expressions.tree import DiceTerm, ExplodeOrReroll, KeepOrClamp


class Throw:
    def __init__(self, term: DiceTerm, dice: Dice, spare: int) -> None:
        self.spare = spare  # how many more dice may be added or rerolled
        self._term, self._dice = term, dice
        self._faces: list[int] = []
        self._kept: dict[int, int] = {}  # the value of each die that counts, by its place in `_faces`
        self._changed: dict[int, int] = {}
        self._stopped = False
        for _ in range(term.drawn):
            self._draw()
        for step in term.all_steps:
            if isinstance(step, ExplodeOrReroll):
                self._again(step)
            elif step.keyword in ("mi", "ma"):
                self._clamp(step)
            else:
                self._keep(step)

    def _draw(self) -> int:
        place = len(self._faces)
        self._faces.append(self._dice.randint(1, self._term.sides))
        self._kept[place] = self._term.values[self._faces[place] - 1]
        return place

    def _again(self, step: ExplodeOrReroll) -> None:
        waiting = list(self._kept)
        for place in waiting:  # grows as new dice join the end
            if not step.holds(self._kept[place]):
                continue
            if not self.spare:
                self._stopped = True
                return
            self.spare -= 1
            new = self._draw()
            if step.keyword in ("ro", "rr"):
                del self._kept[place]
            if step.keyword != "ro":
                waiting.append(new)

    def _clamp(self, step: KeepOrClamp) -> None:
        for place, value in self._kept.items():
            if value < step.number if step.keyword == "mi" else value > step.number:
                self._kept[place] = self._changed[place] = step.number

    def _keep(self, step: KeepOrClamp) -> None:
        ranked = sorted(self._kept, key=self._kept.__getitem__, reverse=step.keyword[1] == "h")
        for place in ranked[step.number :] if step.keyword[0] == "k" else ranked[: step.number]:
            del self._kept[place]

    def _counted(self) -> tuple[int, ...] | None:
        target = self._term.target
        return tuple(place for place, value in self._kept.items() if target.hold(value)) if target else None

    @property
    def total(self) -> int:
        counted = self._counted()
        return sum(self._kept.values()) if counted is None else len(counted)

    def result(self) -> RolledDice:
        return RolledDice(
            text=str(self._term),
            sides=self._term.sides,
            faces=tuple(self._faces),
            added=len(self._faces) - self._term.drawn,
            dropped=tuple(place for place in range(len(self._faces)) if place not in self._kept),
            changed=tuple(self._changed.items()),
            counted=self._counted(),
            fudge=self._term.fudge,
            stopped=self._stopped,
        )


def reach(term: DiceTerm) -> tuple[int, int]:
    """Bounds that the term's total never passes."""
    fewest = most = term.drawn
    low, high = term.values[0], term.values[-1]
    for step in term.all_steps:
        if isinstance(step, ExplodeOrReroll):
            # A new die is not held to an earlier floor or ceiling.
            low, high = min(low, term.values[0]), max(high, term.values[-1])
            most += limits.ADDED_DICE if step.keyword in ("!", "e") else 0
        elif step.keyword in ("mi", "ma"):
            clamp = max if step.keyword == "mi" else min
            low, high = clamp(low, step.number), clamp(high, step.number)
        elif step.keyword in ("kh", "kl"):
            fewest, most = min(fewest, step.number), min(most, step.number)
        else:
            fewest, most = fewest - step.number, most - step.number
    return (0, most) if term.target else (min(low * fewest, low * most), max(high * fewest, high * most))
