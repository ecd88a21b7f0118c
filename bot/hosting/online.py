"""`threefold doctor --online`: what Discord holds about the application. It only reads, over HTTP."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import aiohttp
import discord

from bot.client import PERMISSIONS, declared_commands
from bot.errors import CannotStart
from bot.hosting import logins
from bot.hosting.config import Settings
from bot.hosting.tokens import REJECTED, token_in
from bot.ui.pictures.dice_pictures import NAMES

_SERVERS_PER_SHARD = 2_500
_SHOWN = 8
_PORTAL_NAMES = {"read_messages": "View Channels"}


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "PROBLEM"]
    text: str


async def examine_application(settings: Settings) -> list[Finding]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    findings: list[Finding] = []
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token_in(settings))
            application = client.application
            assert application
            findings.append(Finding("ok", f"Discord takes the token, for the application {application.name}"))
            findings += _endpoint(application), *_installs(application), *_audience(application, settings)
            findings.append(
                _commands(await client.http.get_global_commands(application.id), await declared_commands())
            )
            emojis = await client.fetch_application_emojis()
            findings.append(_emojis({emoji.name for emoji in emojis}, settings))
            findings += _connecting(await logins.count(client), application, settings)
    except CannotStart as problem:
        findings.append(Finding("PROBLEM", str(problem)))
    except discord.LoginFailure:
        findings.append(Finding("PROBLEM", REJECTED))
    except (discord.DiscordException, aiohttp.ClientError, OSError) as problem:
        findings.append(Finding("PROBLEM", f"Discord did not answer every question: {problem}"))
    return findings


def _endpoint(application: discord.AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        return Finding(
            "PROBLEM",
            "An Interactions Endpoint URL is set, so every command goes there and none reaches the bot. "
            "Empty it on the General Information page",
        )
    return Finding("ok", "No Interactions Endpoint URL")


def _installs(application: discord.AppInfo) -> Iterator[Finding]:
    if application.bot_require_code_grant:
        yield Finding(
            "PROBLEM", "Requires OAuth2 Code Grant is on, so no invite works. Turn it off on the Bot page"
        )
    guild, user = application.guild_integration_config, application.user_integration_config
    if not (guild or user):
        yield Finding("note", "Discord did not say how it can be installed. Check the Installation page")
        return
    for name, offered in ("Guild Install", guild), ("User Install", user):
        if offered:
            yield Finding("ok", f"{name} is on")
        else:
            yield Finding(
                "PROBLEM", f"{name} is off, and the commands declare it. Tick it on the Installation page"
            )
    if not (guild and (link := guild.oauth2_install_params)):
        return
    if "bot" not in link.scopes:
        yield Finding(
            "PROBLEM",
            "The Install Link adds the commands without the bot, so a server can keep no sheets. "
            "Add the bot scope under Default Install Settings",
        )
    elif not link.permissions.administrator and (lacking := PERMISSIONS & ~link.permissions):
        names = ", ".join(
            _PORTAL_NAMES.get(name, name.replace("_", " ").title()) for name, on in lacking if on
        )
        yield Finding("PROBLEM", f"The Install Link lacks {names}. Add that under Default Install Settings")


def _audience(application: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
    who = "on: anyone with the link" if application.bot_public else "off: only you"
    invite = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    yield Finding("ok", f"Public Bot is {who} can add it to a server. {invite}")
    unset = [
        name
        for name, value in {
            "Privacy Policy URL on the General Information page": application.privacy_policy_url,
            "PRIVACY_URL": settings.privacy_url,
            "HOST_CONTACT": settings.host_contact,
        }.items()
        if not value
    ]
    if unset:
        yield Finding(
            "note", f"Discord's terms ask for a privacy policy and a contact. Not set: {', '.join(unset)}"
        )


def _commands(registered: Sequence[Mapping[str, Any]], declared: Sequence[Mapping[str, Any]]) -> Finding:
    if not registered:
        return Finding("note", "No commands are registered yet: the first run does that")
    if differing := set(_paths(registered)) ^ set(_paths(declared)):
        return Finding("note", f"The registered commands differ, until the next run, in {_some(differing)}")
    return Finding("ok", f"All {len(declared)} commands are registered, with their options")


def _paths(nodes: Sequence[Mapping[str, Any]], above: str = "/") -> Iterator[str]:
    """Each command, subcommand and option, as in `/sheet create name`."""
    for node in nodes:
        yield above + node["name"]
        yield from _paths(node.get("options", ()), f"{above}{node['name']} ")


def _emojis(found: set[str], settings: Settings) -> Finding:
    if not settings.dice_pictures:
        return Finding("ok", "DICE_PICTURES is off, so dice are shown as text")
    if missing := len(set(NAMES) - found):
        return Finding(
            "note",
            f"{missing} of the {len(NAMES)} pictures of dice are not among the application's emojis. "
            "The bot uploads them while it runs, and shows those dice as text until then",
        )
    return Finding("ok", f"All {len(NAMES)} pictures of dice are among the application's emojis")


def _connecting(today: logins.Logins, application: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
    shards, servers = settings.shard_count or today.recommended_shards, application.approximate_guild_count
    if servers > shards * _SERVERS_PER_SHARD:
        yield Finding(
            "PROBLEM",
            f"SHARD_COUNT is too low for {servers:,} servers. Discord recommends {today.recommended_shards}",
        )
    left = f"{today.left:,} of today's {today.total:,} logins are left"
    if pause := today.pause_before(shards):
        yield Finding(
            "PROBLEM", f"Only {left}, so a start waits {pause:,.0f} s. Is the bot restarting in a loop?"
        )
    else:
        yield Finding("ok", left)


def _some(names: set[str]) -> str:
    more = f" and {len(names) - _SHOWN} more" if len(names) > _SHOWN else ""
    return ", ".join(sorted(names)[:_SHOWN]) + more
