"""What is said before something is erased for good."""

import pytest

pytestmark = pytest.mark.on_postgresql_too

CANNOT = "could not import it again"


async def test_each_card_says_whether_it_saves_a_copy(table):
    await table.gm.does("/campaign create name:Ashfall gm:@cy")
    assert "You get its export first" in await table.cy("/campaign delete")
    for line in ("/campaign delete", "/forget"):
        assert "o copy is made" in await table.gm(line)


async def test_a_gm_who_could_not_restore_is_told_before_deleting(table):
    gm, ana, keeper = table.gm, table.ana, table.seat("keeper", manage_channels=True)
    await gm.does("/campaign gm member:@keeper")
    assert f"{CANNOT} yourself. That takes someone with Manage Server" in await keeper("/campaign delete")
    await keeper.does("/campaign create name:Ashfall")
    await keeper.does("/campaign gm member:@ana")
    assert f"{CANNOT} yourself. That takes someone with Manage Channels" in await ana("/campaign delete")
    assert CANNOT not in await keeper("/campaign delete")
    asked = await gm("/campaign delete")
    assert CANNOT not in asked
    assert "have one of its GMs run" in asked


async def test_the_default_campaign_is_not_taken_for_the_one_next_door(table):
    gm, other = table.gm, table.guild.create_text_channel("other")
    await gm.does("/turn next")
    await gm.does("/campaign create name:Ashfall", channel=other)
    assert "It is not Ashfall" in await gm("/campaign delete")
    assert "It is not" not in await gm("/campaign delete name:Ashfall")
