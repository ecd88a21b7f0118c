"""Dice that fall the same way when a use case is run again, so that starting over can't change its luck."""

from collections import deque

from bot.rules.dice import Dice

_Draw = tuple[int, int, int]  # the lowest face, the highest, and the one that fell


class ReplayedDice:
    """Draws from other dice, and after `rewind` repeats each draw while the same die is asked for."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._drawn: list[_Draw] = []
        self._to_repeat: deque[_Draw] = deque()

    def randint(self, low: int, high: int, /) -> int:
        if self._to_repeat and self._to_repeat[0][:2] == (low, high):
            _, _, face = self._to_repeat.popleft()
        else:
            face = self._dice.randint(low, high)
        self._drawn.append((low, high, face))
        return face

    def rewind(self) -> None:
        self._to_repeat = deque([*self._drawn, *self._to_repeat])
        self._drawn = []
