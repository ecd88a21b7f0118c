"""One Degree character, from a first scratch to healing."""

from tests.harness.dice import LUCK


async def test_vex_is_hurt_bleeds_and_is_healed(table):
    gm, ana = table.gm, table.ana
    await gm.does("/campaign create name:Ashfall")
    await ana.does("/sheet create name:Vex system:degree stats:Strength +3")

    failed = await ana("/degree test attribute:Strength", dice=LUCK[-5])
    assert failed.title == "Failure · degree −2"
    assert "Strength +3 (max +3) · reserve 8/10\n" in failed.public

    worst = await ana("/degree test attribute:str modifier:-3", dice=LUCK[-10])
    assert worst.title == "Failure · degree −10"
    assert "Strength +2 (max +3) · reserve 8/10 · bleeding 1" in worst.public

    turn = await gm("/turn next")
    assert "Strength +2 (max +3) · reserve 7/10 · bleeding 1" in turn.public
    await table.restart()
    assert "reserve 6/10 · bleeding 1" in await gm.taps(turn, "Next turn")
    assert "reserve 5/10 · bleeding 1" in await gm("/turn next")

    lowered = await ana("/degree test attribute:Strength", dice=LUCK[0])
    assert lowered.title == "Success · degree +2"

    other = table.guild.create_text_channel("other")
    await gm.does("/campaign create name:Elsewhere", channel=other)
    whole = await ana("/degree test attribute:Strength", channel=other, dice=LUCK[0])
    assert whole.title == "Success · degree +3"

    stranger = (await table.another_server()).gm
    await stranger.is_refused("/degree test attribute:Strength character:Vex", "no character called “Vex”")

    healed = await gm("/reserve heal character:Vex amount:1")
    assert "Strength +2 (max +3) · reserve 6/10\n" in healed
    await gm.does("/turn next")
    assert "Strength +2 (max +3) · reserve 6/10\n" in await ana("/reserve show character:Vex")
