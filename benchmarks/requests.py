"""How many of a round's requests count toward the 50 a second that Discord allows a whole bot."""

from tests.harness import tapped_round
from tests.harness.limits import TOKEN_SECONDS
from tests.harness.table import open_table

ROUND = f"Counted requests in a round of {tapped_round.FIGHTERS} by tapping"


async def measure(new_database):
    for label, age, from_one_panel in (
        (ROUND, 0, False),
        (f"{ROUND}, with each player on one panel", 0, True),
        (f"{ROUND}, once nobody has tapped the tracker for 15 minutes", TOKEN_SECONDS, False),
    ):
        async with open_table(new_database()) as table:
            players = await tapped_round.start(table)
            await table.env.advance_time(age)
            counted = await tapped_round.play(table, players, from_one_panel=from_one_panel)
        posts = sum(request.method == "POST" for request in counted)
        yield label, f"{len(counted)} ({posts} posts and {len(counted) - posts} edits)", "at most 16"
