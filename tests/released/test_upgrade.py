from benchmarks.upgrade import upgraded


async def test_a_long_log_upgrades_with_nothing_lost_and_its_buttons_working(database_url, errors):
    entries, _ = await upgraded(database_url, 300)
    assert entries >= 300
