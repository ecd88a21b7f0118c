"""/roll, and rolls where there is no server: in DMs, and as an app that a user has installed."""

import discord

from tests.harness.dice import LUCK
from tests.harness.reply import Reply

PLAIN = [
    ("/flux check", (5, 3, 3), "Success · net +1"),
    ("/flux contest power:13 against:9", (3, 3, 3), "Success · net 0"),
    ("/degree test attribute:2 skill:-1", LUCK[-3], "Failure · degree −2"),
    ("/effort roll tn:6 talent:d8 training:2d6 tool:1", (6, 5, 1), "Success · 2 Effort"),
    ("/roll dice:2d6+3", (1, 2), "Total 6"),
]
NAMED = [
    "/flux contest power:Attack against:9",
    "/degree test attribute:Will",
    "/effort roll tn:6 ability:Axe",
]
SACRIFICE = "/effort roll tn:6 training:2d6"


async def visiting(person, pending, dice=(), *, server_too=False):
    _, payload = pending
    owners = {"1": str(person.id)} | ({"0": payload["guild_id"]} if server_too else {})
    payload["authorizing_integration_owners"] = owners
    person.table.dice.script(*dice)
    [reply] = await person.table.deliver(pending)
    return reply


async def test_roll_adds_plain_dice(table):
    rolled = await table.ana("/roll dice:D20 − 1d4 + 2 note:falling", dice=(17, 3))
    assert (rolled.title, table.dice.drawn) == ("Total 16", [20, 4])
    assert all(words in rolled.public for words in ("17", "falling", "#1"))
    for dice, word in [
        ("101d6", "100"),
        ("60d6+41d4", "100"),
        ("d0", "sides"),
        ("3", "no dice"),
        ("2x", "2d6"),
    ]:
        await table.ana.is_refused(f"/roll dice:{dice}", word)


async def test_plain_numbers_work_in_a_dm_and_store_nothing(table):
    ana, before = table.ana, await table.stored()
    for line, dice, verdict in PLAIN:
        assert (await ana.in_dm(line, dice=dice)).title == verdict
    assert "38.1%" in await ana.in_dm("/flux odds")
    assert "GM" not in await ana.in_dm("/effort roll tn:6 category:Anima force:true", dice=(1, 1, 1))
    assert "GM" not in await ana.in_dm("/flux check force:true", dice=(3, 3, 3))
    for line in [*NAMED, "/flux check visibility:blind"]:
        assert "server" in (await ana.in_dm(line)).refusal
    assert await table.stored() == before


async def test_every_other_command_says_that_it_needs_a_server(table):
    anywhere = {"roll", "help", "campaign rules", "flux check", "flux contest", "degree test", "effort roll"}
    anywhere.add("effort save")
    # As if from a client that has not heard which commands are for servers only.
    for command in table.env.backend.commands[None].values():
        command["contexts"] = [0, 1, 2]
    types, user = discord.AppCommandOptionType, table.ana.member.user
    values = {types.string: "Vex", types.integer: 1, types.user: user, types.attachment: ("a.csv", b"Name")}
    for name, command in table.commands().items():
        if name not in anywhere and not name.endswith("odds"):
            required = [option for option in command.parameters if option.required]
            options = {o.name: o.choices[0].value if o.choices else values[o.type] for o in required}
            assert "needs a server" in Reply(await user.slash(name, **options)).refusal, name
    assert "needs a server" in (await table.ana.in_dm("/campaign rules mode:basic")).refusal
    assert not await user.autocomplete("degree test", "character", "")


async def test_a_sacrifice_in_a_dm_outlives_a_restart(table):
    card = await table.ana.in_dm(SACRIFICE, dice=(6, 1, 1))
    await table.restart()
    await table.ana.member.user.click(card.holding("Fail"), label="Fail")
    assert (card.title, card.buttons) == ("Sacrifice · 1 Effort", ["Again"])
    assert "Chose to fail" in card


async def test_a_user_install_rolls_in_a_server_without_touching_it(table):
    ana, bo = table.ana, table.bo
    await ana.does("/sheet create name:Cleo system:flux")
    before = await table.stored()
    for line, dice, verdict in PLAIN:
        reply = await visiting(ana, ana.run_later(line), dice)
        assert (reply.title, "Cleo" in reply, "campaign" in reply) == (verdict, False, False)
    for line in [*NAMED, "/sheet list", "/roll dice:d6 visibility:blind"]:
        assert "server" in (await visiting(ana, ana.run_later(line))).refusal
    secret = await visiting(ana, ana.run_later("/roll dice:d6 visibility:secret"), [4])
    assert (secret.title, secret.public) == ("Total 4", "")

    card = await visiting(ana, ana.run_later(SACRIFICE), (6, 1, 1))
    assert (await visiting(ana, bo.tap_later(card, "Fail"))).refusal
    await visiting(ana, ana.tap_later(card, "Succeed at a cost"))
    assert "Chose to succeed" in card
    assert await table.stored() == before
    assert "Cleo" in await visiting(ana, ana.run_later("/flux check"), (3, 3, 3), server_too=True)
