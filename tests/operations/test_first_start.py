"""`threefold doctor --online`, and starts that must not become a loop."""

import asyncio

import pytest

from bot.hosting.logins import SPARE, Logins
from bot.ui.pictures.dice_pictures import NAMES
from tests.harness.host import exit_code
from tests.harness.standin import TOKEN
from tests.harness.waiting import until


def installs(scopes=("applications.commands", "bot"), permissions=274877926400, kinds="01"):
    link = {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}
    return {"integration_types_config": {kind: link if kind == "0" else {} for kind in kinds}}


@pytest.fixture
def doctor(host, discord, sqlite_url):
    discord.application = installs()

    async def examine(**settings):
        said, asked, logins = len(host.log), len(discord.requests), discord.logins_left
        code = await exit_code(host.launch(sqlite_url, "doctor", "--online", **settings))
        assert {method for method, _ in discord.requests[asked:]} == {"GET"}
        assert discord.logins_left == logins
        for unwanted in (TOKEN, "Traceback", "Unclosed"):
            assert unwanted not in host.log
        return code, host.log[said:]

    return examine


async def test_doctor_before_and_after_a_first_start(doctor, host, discord, sqlite_url):
    code, said = await doctor(DICE_PICTURES="true")
    assert code == 0
    for words in (
        f"{len(NAMES)} of the {len(NAMES)} pictures",
        "takes the token",
        "No commands are registered",
        "Public Bot is on",
        "1,000 of",
        "PRIVACY_URL",
    ):
        assert words in said
    assert [path.name for path in host.folder.iterdir()] == ["output"]

    await host.start(sqlite_url, DICE_PICTURES="true")
    await until(lambda: len(discord.backend.application_emojis) == len(NAMES))
    discord.application["privacy_policy_url"] = policy = "https://example.org/privacy"
    discord.backend.create_application_emoji("owlbear")
    code, said = await doctor(PRIVACY_URL=policy, HOST_CONTACT="dice@example.org", DICE_PICTURES="true")
    assert code == 0
    assert "commands are registered, with their options" in said
    assert f"All {len(NAMES)} pictures" in said
    assert "999 of" in said
    assert "PRIVACY_URL" not in said

    discord.backend.register_commands(None, [{"name": "abacus", "description": "Gone", "type": 1}])
    assert "differ, until the next run, in /abacus" in (await doctor())[1]


@pytest.mark.parametrize(
    ("portal", "settings", "problem"),
    [
        ({}, {"DISCORD_TOKEN": "a-wrong-token"}, "Discord rejected DISCORD_TOKEN"),
        ({"interactions_endpoint_url": "https://example.org"}, {}, "Interactions Endpoint URL is set"),
        ({"bot_require_code_grant": True}, {}, "Code Grant"),
        (installs(kinds="0"), {}, "User Install is off"),
        (installs(kinds="1"), {}, "Guild Install is off"),
        (installs(scopes=["applications.commands"]), {}, "without the bot"),
        (installs(permissions=2048), {}, "lacks View Channels, Embed Links, Send Messages in Threads"),
        ({"approximate_guild_count": 2_501}, {"SHARD_COUNT": "1"}, "SHARD_COUNT is too low"),
    ],
)
async def test_doctor_names_the_one_thing_that_is_wrong(doctor, discord, portal, settings, problem):
    discord.application |= portal
    code, said = await doctor(**settings)
    [line] = [line for line in said.splitlines() if line.startswith("PROBLEM")]
    assert problem in line
    assert code == 1


async def test_a_start_waits_when_logins_are_scarce(doctor, host, discord, migrated_url):
    discord.logins_left = 100
    assert "PROBLEM Only 100 of today's 1,000 logins" in (await doctor())[1]
    bot = host.launch(migrated_url)
    await until(lambda: "this start waits 1728 s" in host.log)
    bot.terminate()
    assert await exit_code(bot) == 0
    assert discord.logins_left == 100


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_bot_that_crashes_at_once_all_day_never_runs_out_of_logins(shards):
    left, reset_in = 1000, 86_400.0
    while (reset_in := reset_in - Logins(left, 1000, reset_in, shards).pause_before(shards) - 1) > 0:
        left -= shards
    assert SPARE <= left < 500
    assert Logins(900, 1000, 86_400, shards).pause_before(shards) == 0


@pytest.mark.parametrize("code", [50035, 30032])
async def test_commands_that_discord_refuses_are_not_worth_a_restart(host, discord, migrated_url, code):
    discord.refuse_commands = {"code": code, "message": "Not like that"}
    if code == 50035:
        wrong = {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Not like that"}]}
        discord.refuse_commands |= {"message": "Invalid Form Body", "errors": {"0": {"name": wrong}}}
    assert await exit_code(host.launch(migrated_url)) == 78
    assert "Discord refused the commands" in host.log
    assert "Not like that" in host.log
    assert "Traceback" not in host.log
    assert discord.logins_left == 1000


async def test_a_running_bot_that_outgrows_its_shards_says_so(host, discord, migrated_url):
    bot = await host.start(migrated_url, SHARD_COUNT="1")
    await discord.hang_up(0, 4011)
    assert await exit_code(bot) == 78
    assert "Sharding required" in host.log
    assert discord.logins_left == 999


async def test_a_signal_stops_a_bot_that_is_reconnecting(host, discord, migrated_url):
    bot = await host.start(migrated_url, SHARD_COUNT="1")
    discord.greets = False
    await discord.hang_up(0, 4000)
    await until(lambda: discord.connections == 2)
    bot.terminate()
    assert await exit_code(bot) == 0


@pytest.mark.parametrize("settings", [{"DISCORD_TOKEN": "a-wrong-token"}, {"SHARD_COUNT": "many"}])
async def test_the_container_idles_where_docker_would_restart_it(host, migrated_url, settings):
    bot = host.launch(migrated_url, "run", "--idle-if-misconfigured", **settings)
    await until(lambda: "Mend that" in host.log)
    await asyncio.sleep(0.1)
    assert bot.is_alive()
    bot.terminate()
    assert await exit_code(bot) == 78


async def test_help_shows_the_hosts_policy_and_contact(host, discord, migrated_url):
    await host.start(migrated_url, PRIVACY_URL="https://example.org/a_b", HOST_CONTACT="dice@example.org")
    for options in ({}, {"topic": "privacy"}):
        said = await discord.run("help", **options)
        assert "Privacy policy: https://example.org/a_b" in said
        assert "dice@example.org" in said
