"""The demo, with dice that fall as standard input says."""

import asyncio
import logging
import sys

from bot import demo


class TypedDice:
    def randint(self, low, high):
        return int(sys.stdin.readline())


async def main():
    logging.basicConfig(level=logging.ERROR)
    async with demo.table(rng=TypedDice()) as page:
        print(page.url, flush=True)
        await page.wait_closed()


if __name__ == "__main__":
    asyncio.run(main())
