HOUR = 3_600


async def hours_pass(table, hours):
    await table.env.advance_time(hours * HOUR)
