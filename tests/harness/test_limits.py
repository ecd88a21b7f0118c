"""Each limit is met exactly and then passed, by a real discord.py command."""

import inspect
from contextlib import suppress
from io import BytesIO

import discord
import pytest
from discord import app_commands
from discord.app_commands import Choice

from bot.client import create_bot
from tests.harness import limits
from tests.harness.table import open_table


def words(length):
    return ("many words " * 20)[: length - 1] + "s"


def probe(*, name="probe", doc="Probes", options=1, about="An option", choices=(), run=None, **more):
    async def callback(interaction, **_):
        await run(interaction)

    names = [f"o{n}" for n in range(options)]
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    callback.__doc__ = doc
    callback.__qualname__ = "callback"
    callback.__signature__ = inspect.Signature(
        [inspect.Parameter(each, kind, default="", annotation=str) for each in ["interaction", *names]]
    )
    app_commands.describe(**dict.fromkeys(names if about else [], about))(callback)
    app_commands.choices(**{each: list(choices) for each in names if choices})(callback)
    return app_commands.command(name=name, **more)(callback)


def in_a_group(command):
    group = app_commands.Group(name="group", description="A group")
    group.add_command(command)
    return group


def offers(count=1, name=1, value=1):
    return [Choice(name="n" * name, value="v" * value)] * count


# What is built from a size, the most that Discord takes, and how the check complains of one more.
COMMANDS = {
    "docstring": (lambda n: probe(doc=words(n)), 100, "description of probe"),
    "docstring of one word": (lambda n: probe(doc="x" * n), 100, "description of probe"),
    "description": (lambda n: probe(description=words(n)), 100, "description of probe"),
    "option's description": (lambda n: probe(about=words(n)), 100, "description of o0"),
    "subcommand's option": (lambda n: in_a_group(probe(about=words(n))), 100, "description of o0"),
    "options": (lambda n: probe(options=n), 25, "too many options"),
    "choices": (lambda n: probe(choices=offers(count=n)), 25, "Too many choices"),
    "choice's name": (lambda n: probe(choices=offers(name=n)), 100, "choice's name"),
    "choice's value": (lambda n: probe(choices=offers(value=n)), 100, "choice's value"),
    "whole command": (
        lambda n: probe(options=2, about="x", choices=offers(20, 99, 99), doc="x" * (n - 7_931)),
        8_000,
        "too long in all",
    ),
}
CHOICES = {"count": (25, "Too many"), "name": (100, "choice's name"), "value": (100, "choice's value")}


def check(command, url):
    bot = create_bot(url)
    bot.tree.add_command(command)
    limits.check_commands(bot)


async def add(table, command):
    table.bot.tree.add_command(command, override=True)
    await table.bot.tree.sync()


@pytest.mark.parametrize(("build", "most", "complaint"), COMMANDS.values(), ids=COMMANDS)
def test_a_command_past_a_limit_is_caught(sqlite_url, build, most, complaint):
    check(build(most), sqlite_url)
    with pytest.raises(AssertionError, match=complaint):
        check(build(most + 1), sqlite_url)


@pytest.mark.parametrize(
    "gap", [{"doc": None}, {"description": ""}, {"about": None}, {"choices": offers(name=0)}]
)
def test_missing_words_are_caught(sqlite_url, gap):
    with pytest.raises(AssertionError, match=r"missing|empty"):
        check(probe(**gap), sqlite_url)


def test_a_long_name_needs_no_check_because_discord_py_refuses_it():
    probe(name="x" * 32)
    with pytest.raises(ValueError, match="1-32 characters"):
        probe(name="x" * 33)


async def test_every_table_checks_its_bots_commands(sqlite_url, monkeypatch):
    def with_a_probe(url, **options):
        bot = create_bot(url, **options)
        bot.tree.add_command(probe(about=words(101)))
        return bot

    monkeypatch.setattr("tests.harness.table.create_bot", with_a_probe)
    with pytest.raises(AssertionError, match="description of o0"):
        async with open_table(sqlite_url):
            pass


@pytest.mark.parametrize("size", CHOICES)
async def test_an_autocomplete_past_a_limit_is_caught(table, size):
    async def complete(interaction, typed):
        return offers(**{size: int(typed)})

    complete.__qualname__ = "complete"
    command, (most, complaint) = probe(), CHOICES[size]
    command.autocomplete("o0")(complete)
    await add(table, command)
    assert await table.ana.is_offered("/probe", "o0", str(most))
    with pytest.raises(AssertionError, match=complaint):
        await table.ana.is_offered("/probe", "o0", str(most + 1))


@pytest.mark.parametrize(
    ("most", "more", "complaint"),
    [([1] * 10, [1] * 11, "Too many files"), ([limits.FILE_BYTES], [limits.FILE_BYTES + 1], "too big")],
)
async def test_files_past_a_limit_are_caught(table, most, more, complaint):
    async def send(interaction):
        await interaction.response.defer()
        await interaction.followup.send(files=[discord.File(BytesIO(bytes(n)), "f") for n in sizes])

    await add(table, probe(run=send))
    sizes = most
    await table.ana("/probe")
    sizes = more
    with pytest.raises(AssertionError, match=complaint):
        await table.ana("/probe")


async def test_an_answer_after_three_seconds_is_caught(table):
    async def dawdle(interaction):
        table.env.backend.advance_clock(seconds)
        with suppress(discord.NotFound):
            await interaction.response.send_message("Here")

    await add(table, probe(run=dawdle))
    seconds = limits.ANSWER_SECONDS - 0.1
    assert "Here" in await table.ana("/probe")
    seconds = limits.ANSWER_SECONDS
    with pytest.raises(AssertionError, match="never answered"):
        await table.ana("/probe")
