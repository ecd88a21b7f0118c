"""The demo, with dice that fall as standard input says."""

import asyncio
import logging
import random
import sys

from bot.hosting import demo


class TypedDice:
    """After the line `free` they fall by themselves, the same way each time."""

    free = None

    def randint(self, low, high):
        if not self.free and (line := sys.stdin.readline().strip()) != "free":
            return int(line)
        self.free = self.free or random.Random(1)
        return self.free.randint(low, high)


async def main():
    logging.basicConfig(level=logging.ERROR)
    async with demo.table(rng=TypedDice()) as page:
        print(page.url, flush=True)
        await page.wait_closed()


if __name__ == "__main__":
    asyncio.run(main())
