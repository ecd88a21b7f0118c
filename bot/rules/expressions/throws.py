"""Rolls one term of dice: its own dice first, then each step in the order written."""

from bot import limits
from bot.rules.dice import Dice
from bot.rules.expressions.results import RolledDice
from bot.rules.expressions.tree import DiceTerm, ExplodeOrReroll, KeepOrClamp


class Throw:
    """Rolls a term as it is made, and holds how its dice fell. A die is known by its place in the draw."""

    def __init__(self, term: DiceTerm, dice: Dice, spare: int) -> None:
        self.spare = spare  # how many more dice may be added or rerolled
        self._term = term
        self._dice = dice
        self._faces: list[int] = []
        self._kept: dict[int, int] = {}  # the value of each die that counts, by its place in `_faces`
        self._changed: dict[int, int] = {}  # the value that a floor or ceiling gave, by place
        self._stopped = False
        for _ in range(term.drawn):
            self._draw()
        for step in term.all_steps:
            if isinstance(step, ExplodeOrReroll):
                self._explode_or_reroll(step)
            elif step.keyword in ("mi", "ma"):
                self._clamp(step)
            else:
                self._keep_or_drop(step)

    def _draw(self) -> int:
        """Rolls one more die, and returns its place."""
        place = len(self._faces)
        self._faces.append(self._dice.randint(1, self._term.sides))
        self._kept[place] = self._term.values[self._faces[place] - 1]
        return place

    def _explode_or_reroll(self, step: ExplodeOrReroll) -> None:
        """Draws a new die for each that matches, until none is left or no more dice may be drawn."""
        waiting = list(self._kept)
        for place in waiting:  # grows as new dice join the end
            if not step.matches(self._kept[place]):
                continue
            if not self.spare:
                self._stopped = True
                return
            self.spare -= 1
            new_place = self._draw()
            if step.keyword in ("ro", "rr"):
                del self._kept[place]
            if step.keyword != "ro":
                waiting.append(new_place)

    def _clamp(self, step: KeepOrClamp) -> None:
        for place, value in self._kept.items():
            clamped = _clamped(value, step)
            if clamped != value:
                self._kept[place] = clamped
                self._changed[place] = clamped

    def _keep_or_drop(self, step: KeepOrClamp) -> None:
        highest_first = step.keyword in ("kh", "dh")
        ranked = sorted(self._kept, key=lambda place: self._kept[place], reverse=highest_first)
        dropped = ranked[: step.number]
        if step.keyword in ("kh", "kl"):
            dropped = ranked[step.number :]
        for place in dropped:
            del self._kept[place]

    def _counted(self) -> tuple[int, ...] | None:
        """Returns the places of the dice that reached the target, or None if the term has no target."""
        target = self._term.target
        if target is None:
            return None
        return tuple(place for place, value in self._kept.items() if target.matches(value))

    @property
    def total(self) -> int:
        """Returns the sum of the kept dice, or with a target how many of them reached it."""
        counted = self._counted()
        if counted is None:
            return sum(self._kept.values())
        return len(counted)

    def result(self) -> RolledDice:
        """Returns the dice as they are stored and shown."""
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


def _clamped(value: int, step: KeepOrClamp) -> int:
    """Returns the value raised to the step's floor (`mi`), or lowered to its ceiling (`ma`)."""
    if step.keyword == "mi":
        return max(value, step.number)
    return min(value, step.number)


def term_bounds(term: DiceTerm) -> tuple[int, int]:
    """Returns a least and a most that the term's total never passes."""
    fewest, most = _dice_kept_bounds(term)
    if term.target:
        return 0, most
    low, high = _die_value_bounds(term)
    return min(low * fewest, low * most), max(high * fewest, high * most)


def _dice_kept_bounds(term: DiceTerm) -> tuple[int, int]:
    """Returns the fewest and the most dice that can be left after the term's steps."""
    fewest = term.drawn
    most = term.drawn
    for step in term.all_steps:
        if isinstance(step, ExplodeOrReroll):
            if step.keyword in ("!", "e"):
                most += limits.ADDED_DICE
        elif step.keyword in ("kh", "kl"):
            fewest = min(fewest, step.number)
            most = min(most, step.number)
        elif step.keyword in ("dh", "dl"):
            fewest -= step.number
            most -= step.number
    return fewest, most


def _die_value_bounds(term: DiceTerm) -> tuple[int, int]:
    """Returns the least and the most that one die can be worth after the term's steps."""
    low = term.values[0]
    high = term.values[-1]
    for step in term.all_steps:
        if isinstance(step, ExplodeOrReroll):
            # A new die is not held to an earlier floor or ceiling.
            low = min(low, term.values[0])
            high = max(high, term.values[-1])
        elif step.keyword in ("mi", "ma"):
            low = _clamped(low, step)
            high = _clamped(high, step)
    return low, high
