"""`threefold doctor --online`, which checks what Discord holds about the application. It only reads."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import aiohttp
import discord

from bot.client import PERMISSIONS, declared_commands
from bot.errors import CannotStart
from bot.hosting import logins
from bot.hosting.config import Settings
from bot.hosting.findings import Finding
from bot.hosting.tokens import REJECTED, token_in
from bot.ui.pictures.dice_pictures import NAMES

_SERVERS_PER_SHARD = 2_500
_NAMES_SHOWN = 8
_PORTAL_NAMES = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}

_CommandTree = Sequence[Mapping[str, Any]]  # commands or their options, as Discord's JSON has them


async def examine_application(settings: Settings) -> list[Finding]:
    """Returns what Discord's answers show. If it stops answering, the last finding says so."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    findings: list[Finding] = []
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token_in(settings))
            application = client.application
            assert application
            findings += _examine_portal_settings(application, settings)
            findings.append(await _examine_commands(client, application))
            findings.append(await _examine_emojis(client, settings))
            findings += _examine_shards_and_logins(await logins.fetch(client), application, settings)
    except CannotStart as problem:
        findings.append(Finding("PROBLEM", str(problem)))
    except discord.LoginFailure:
        findings.append(Finding("PROBLEM", REJECTED))
    except (discord.DiscordException, aiohttp.ClientError, OSError) as problem:
        findings.append(Finding("PROBLEM", f"Discord did not answer every question: {problem}"))
    return findings


def _examine_portal_settings(application: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", f"Discord takes the token, for the application {application.name}")
    yield _examine_endpoint(application)
    yield from _examine_installs(application)
    yield from _examine_install_link(application)
    yield _describe_who_can_add(application)
    yield from _examine_privacy_details(application, settings)


def _examine_endpoint(application: discord.AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        return Finding(
            "PROBLEM",
            "An Interactions Endpoint URL is set, so every command goes there and none reaches the bot. "
            "Empty it on the General Information page",
        )
    return Finding("ok", "No Interactions Endpoint URL")


def _examine_installs(application: discord.AppInfo) -> Iterator[Finding]:
    if application.bot_require_code_grant:
        yield Finding(
            "PROBLEM", "Requires OAuth2 Code Grant is on, so no invite works. Turn it off on the Bot page"
        )
    installs = {
        "Guild Install": application.guild_integration_config,
        "User Install": application.user_integration_config,
    }
    if not any(installs.values()):
        yield Finding("note", "Discord did not say how it can be installed. Check the Installation page")
        return
    for name, install in installs.items():
        if install:
            yield Finding("ok", f"{name} is on")
        else:
            yield Finding(
                "PROBLEM", f"{name} is off, and the commands declare it. Tick it on the Installation page"
            )


def _examine_install_link(application: discord.AppInfo) -> Iterator[Finding]:
    """Yields a problem if the link for servers leaves out the bot, or a permission that it needs."""
    guild_install = application.guild_integration_config
    if not guild_install or not guild_install.oauth2_install_params:
        return
    link = guild_install.oauth2_install_params
    if "bot" not in link.scopes:
        yield Finding(
            "PROBLEM",
            "The Install Link adds the commands without the bot, so a server can keep no sheets. "
            "Add the bot scope under Default Install Settings",
        )
        return
    lacking = PERMISSIONS & ~link.permissions
    if lacking and not link.permissions.administrator:
        names = ", ".join(_name_in_portal(name) for name, is_lacking in lacking if is_lacking)
        yield Finding("PROBLEM", f"The Install Link lacks {names}. Add that under Default Install Settings")


def _name_in_portal(permission: str) -> str:
    return _PORTAL_NAMES.get(permission, permission.replace("_", " ").title())


def _describe_who_can_add(application: discord.AppInfo) -> Finding:
    invite = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    if application.bot_public:
        return Finding("ok", f"Public Bot is on: anyone with the link can add it to a server. {invite}")
    return Finding("ok", f"Public Bot is off: only you can add it to a server. {invite}")


def _examine_privacy_details(application: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
    details = {
        "Privacy Policy URL on the General Information page": application.privacy_policy_url,
        "PRIVACY_URL": settings.privacy_url,
        "HOST_CONTACT": settings.host_contact,
    }
    unset = [name for name, value in details.items() if not value]
    if unset:
        yield Finding(
            "note", f"Discord's terms ask for a privacy policy and a contact. Not set: {', '.join(unset)}"
        )


async def _examine_commands(client: discord.Client, application: discord.AppInfo) -> Finding:
    """Compares the names of the registered commands and options with those that the bot declares."""
    registered = await client.http.get_global_commands(application.id)
    if not registered:
        return Finding("note", "No commands are registered yet: the first run does that")
    declared = await declared_commands()
    differing = set(_full_names(registered)) ^ set(_full_names(declared))
    if differing:
        names = _list_first_few(differing)
        return Finding("note", f"The registered commands differ, until the next run, in {names}")
    return Finding("ok", f"All {len(declared)} commands are registered, with their options")


def _full_names(nodes: _CommandTree, *, prefix: str = "/") -> Iterator[str]:
    """Yields the name of each command, subcommand and option, as in `/sheet create name`."""
    for node in nodes:
        full_name = prefix + node["name"]
        yield full_name
        yield from _full_names(node.get("options", ()), prefix=f"{full_name} ")


def _list_first_few(names: set[str]) -> str:
    shown = ", ".join(sorted(names)[:_NAMES_SHOWN])
    if len(names) > _NAMES_SHOWN:
        return f"{shown} and {len(names) - _NAMES_SHOWN} more"
    return shown


async def _examine_emojis(client: discord.Client, settings: Settings) -> Finding:
    uploaded = {emoji.name for emoji in await client.fetch_application_emojis()}
    if not settings.dice_pictures:
        return Finding("ok", "DICE_PICTURES is off, so dice are shown as text")
    missing = set(NAMES) - uploaded
    if missing:
        return Finding(
            "note",
            f"{len(missing)} of the {len(NAMES)} pictures of dice are not among the application's emojis. "
            "The bot uploads them while it runs, and shows those dice as text until then",
        )
    return Finding("ok", f"All {len(NAMES)} pictures of dice are among the application's emojis")


def _examine_shards_and_logins(
    today: logins.Logins, application: discord.AppInfo, settings: Settings
) -> Iterator[Finding]:
    shards = settings.shard_count or today.recommended_shards
    servers = application.approximate_guild_count
    if servers > shards * _SERVERS_PER_SHARD:
        yield Finding(
            "PROBLEM",
            f"SHARD_COUNT is too low for {servers:,} servers. Discord recommends {today.recommended_shards}",
        )
    left = f"{today.left:,} of today's {today.total:,} logins are left"
    pause = today.pause_before(shards)
    if pause:
        yield Finding(
            "PROBLEM", f"Only {left}, so a start waits {pause:,.0f} s. Is the bot restarting in a loop?"
        )
    else:
        yield Finding("ok", left)
