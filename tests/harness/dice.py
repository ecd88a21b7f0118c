import random
from collections import deque

# The four dice of a Degree test, by what they come to.
LUCK = {
    luck: (min(6, 1 + max(0, luck)), 1 + max(0, luck - 5), min(6, 1 + max(0, -luck)), 1 + max(0, -luck - 5))
    for luck in range(-10, 11)
}


class ScriptedDice:
    """Falls as the test says. A die that nobody scripted fails the test, unless `free` is set."""

    def __init__(self):
        self.faces = deque()
        self.drawn = []  # the sides of each die
        self.free = False
        self._seeded = random.Random(1)

    def script(self, *faces):
        self.faces.extend(faces)

    def reseed(self, seed):
        """Frees the dice, and has them fall as they did the last time that they had this seed."""
        self.free = True
        self._seeded.seed(seed)

    def randint(self, low, high):
        self.drawn.append(high)
        if not self.faces and self.free:
            return self._seeded.randint(low, high)
        assert self.faces, f"An unscripted d{high} was rolled"
        face = self.faces.popleft()
        assert low <= face <= high, f"A d{high} can't show {face}"
        return face
