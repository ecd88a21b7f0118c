import asyncio


async def until(condition):
    async with asyncio.timeout(60):  # only so that a failure ends
        while not condition():  # noqa: ASYNC110 - other processes set no event here
            await asyncio.sleep(0.005)
