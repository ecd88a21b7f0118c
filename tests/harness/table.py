"""A server with people in it, who type commands as the manual prints them."""

import re
from contextlib import asynccontextmanager

import discord
from sqlalchemy import text

from bot.client import create_bot
from bot.store.models import Base
from tests.harness import limits, simulator, strict
from tests.harness.dice import ScriptedDice
from tests.harness.reply import Reply, selects_of

_TYPES = discord.AppCommandOptionType
_BURST = 100  # interactions


class Person:
    def __init__(self, table, member):
        self.table = table
        self.member = member
        self.id = member.id

    async def __call__(self, line, *, channel=None, dice=(), **more):
        """Runs a line such as `/degree test attribute:Strength`. Every scripted die must be rolled."""
        name, options = self.table.parse(line)
        if self.table.client_would_refuse(name, options | more):
            return await self._act(self._from_an_old_client(name, options | more, channel), dice)
        action = self.member.slash(channel or self.table.channel, name, **options, **more)
        return await self._act(action, dice)

    async def does(self, line, **more):
        reply = await self(line, **more)
        assert not reply.refusal, f"{line} was refused: {reply.refusal}"
        return reply

    async def exports(self, line="/campaign export", **more):
        """Returns by name the files of an export, none of which may be public."""
        reply = await self.does(line, **more)
        assert not reply.public
        return await reply.files()

    async def is_refused(self, line, *words, **more):
        """In private, naming `words`, with no die rolled and nothing stored."""
        return await self._refused(lambda: self(line, **more), words)

    async def taps(self, reply, label, *, dice=()):
        return await self._act(self.member.click(reply.holding(label), label=label), dice)

    async def picks(self, reply, label, *, dice=()):
        """Chooses the option whose label starts so, in whichever select has it."""
        found = [
            (message, custom_id, value)
            for message in reply.messages
            for custom_id, options in selects_of(message).items()
            for shown, value in options.items()
            if shown.startswith(label)
        ]
        assert found, f"No option {label} on: {reply}"
        message, custom_id, value = found[0]
        return await self._act(self.member.select(message, [value], custom_id=custom_id), dice)

    async def picks_several(self, reply, *labels):
        """Chooses just the options whose labels start so, in the select that has the first of them."""
        for message in reply.messages:
            for custom_id, options in selects_of(message).items():
                values = [value for shown, value in options.items() if shown.startswith(labels)]
                if values:
                    assert len(values) == len(labels), f"Not each of {labels} once in: {list(options)}"
                    return await self._act(self.member.select(message, values, custom_id=custom_id), ())
        raise AssertionError(f"No option {labels[0]} on: {reply}")

    async def cannot_tap(self, reply, label, *words):
        """If the button has gone from its card, as a phone that has not refreshed would tap it."""

        async def tap():
            if label in reply.buttons:
                return await self.taps(reply, label)
            return (await self.table.deliver(self.tap_later(reply, label)))[0]

        return await self._refused(tap, words)

    def tap_later(self, reply, label):
        """A click as a phone that has not refreshed would send it: (result, payload) for `Table.deliver`."""
        message, custom_id = reply.last_seen(label)
        return simulator.click(self.table.env, self.member, self.table.channel, message, custom_id)

    def run_later(self, line):
        name, options = self.table.parse(line)
        return simulator.command(self.table.env, self.member, self.table.channel, name, **options)

    async def submits(self, shown, text):
        return await self._act(self.member.submit_modal(shown.result, {"stats": text}), ())

    async def fills(self, shown, *, dice=(), **values):
        """Submits a form with those values, by the names of its fields."""
        return await self._act(self.member.submit_modal(shown.result, values), dice)

    async def in_dm(self, line, *, dice=()):
        name, options = self.table.parse(line)
        return await self._act(self.member.user.slash(name, **options), dice)

    async def is_offered(self, line, option, typed="", *, channel=None):
        name, filled = self.table.parse(line)
        choices = await self.member.autocomplete(channel or self.table.channel, name, option, typed, **filled)
        limits.check_choices(choices)
        return {choice["value"]: choice["name"] for choice in choices}

    async def _from_an_old_client(self, name, options, channel):
        """One that knows nothing of an option's range or length."""
        table = self.table
        result, payload = simulator.command(table.env, self.member, channel or table.channel, name, **options)
        await simulator.emit_and_settle(table.env, [payload])
        return result

    async def _act(self, action, dice):
        self.table.dice.script(*dice)
        result = await action
        reply = Reply(result)
        assert not self.table.dice.faces, f"Scripted dice were left over: {reply}"
        return reply

    async def _refused(self, act, words):
        before = await self.table.stored(), len(self.table.dice.drawn)
        reply = await act()
        assert reply.refusal, f"Not refused: {reply}"
        for word in words:
            assert word in reply.refusal, reply.refusal
        assert (await self.table.stored(), len(self.table.dice.drawn)) == before
        return reply


class Table:
    """`gm` has Manage Server, and so is GM of the default campaign. `ana`, `bo` and `cy` are players."""

    def __init__(self, env, url, dice):
        self.env, self.url, self.dice = env, url, dice

    async def open_server(self):
        self.guild = self.env.create_guild()
        await self.env.settle()
        self.channel = self.guild.create_text_channel("table")
        self.people = {}
        self.roles = {}
        self.gm = self.seat("gm", manage_guild=True, manage_channels=True)
        self.ana, self.bo, self.cy = map(self.seat, ("ana", "bo", "cy"))
        return self

    async def another_server(self):
        return await Table(self.env, self.url, self.dice).open_server()

    def seat(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        self.people[name] = Person(self, self.guild.add_member(self.env.create_user(name), roles=roles))
        return self.people[name]

    async def give_role(self, name, *people):
        """Gives those people a role with no permissions, which is made if need be."""
        if name not in self.roles:
            self.roles[name] = self.guild.create_role(name)
        for person in people:
            self.env.backend.add_member_role(self.guild.id, person.id, self.roles[name].id)
        await self.env.settle()
        return self.roles[name]

    async def take_role(self, name, person):
        self.env.backend.remove_member_role(self.guild.id, person.id, self.roles[name].id)
        await self.env.settle()

    async def private_channel(self, *people):
        """Opens a channel that only those people and the bot can view."""
        let_in = discord.PermissionOverwrite(view_channel=True)
        overwrites = {person.member: let_in for person in people}
        overwrites[self.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        channel = self.guild.create_text_channel("backstage", overwrites=overwrites)
        await simulator.let_the_bot_in(self.env, channel)
        return channel

    @property
    def bot(self):
        return self.env.bot

    def commands(self):
        leaves = (c for c in self.bot.tree.walk_commands() if isinstance(c, discord.app_commands.Command))
        return {command.qualified_name: command for command in leaves}

    def command(self, name):
        found = self.bot.tree
        for word in name.split():
            found = found.get_command(word)
            assert found, f"There is no /{name}"
        return found

    def parse(self, line):
        name, rest = re.fullmatch(r"/(\w+(?: \w+(?![\w:]))?) ?(.*)", line, re.DOTALL).groups()
        types = {parameter.display_name: parameter.type for parameter in self.command(name).parameters}
        stray, *pieces = re.split(rf"(?:^| )({'|'.join(types) or '(?!)'}):", rest)
        assert not stray, f"/{name} has no option in {stray!r}"
        readers = {
            _TYPES.integer: int,
            _TYPES.boolean: lambda text: {"true": True, "false": False}[text.lower()],
            _TYPES.user: lambda text: self.people[text.removeprefix("@").lower()].member,
            _TYPES.role: lambda text: self.roles[text.removeprefix("@")],
        }
        return name, {
            k: readers.get(types[k], str)(v) for k, v in zip(pieces[::2], pieces[1::2], strict=True)
        }

    def client_would_refuse(self, name, options):
        """Says whether a number is outside its option's range, or a text over its length."""
        for option in self.command(name).parameters:
            value = options.get(option.display_name)
            if option.type is _TYPES.string and isinstance(value, str):
                size = len(value.encode("utf-16-le", "replace")) // 2
            elif option.type is _TYPES.integer and isinstance(value, int):
                size = value
            else:
                continue
            if option.min_value is not None and size < option.min_value:
                return True
            if option.max_value is not None and size > option.max_value:
                return True
        return False

    async def deliver(self, *pending):
        """Sends what `run_later` and `tap_later` prepared, all at once.

        A burst goes in real time, as its deferrals are part of it. Its test must accept any of them deferred.
        """
        payloads = [payload for _, payload in pending]
        if len(payloads) >= _BURST:
            await simulator.deliver(self.env, payloads)
        else:
            await simulator.emit_and_settle(self.env, payloads)
        return [Reply(result) for result, _ in pending]

    async def restart(self, *, pictures=False):
        old = self.bot
        await self.env.restart_bot(create_bot(self.url, rng=self.dice, pictures=pictures))
        await old.close()

    async def stored(self):
        """Every row of every table, with the notes on cards that the bot would have stored in time."""
        await self.bot.services.live_cards._rows.finish()
        return await self.bot.services.database.read(dump)


def dump(session):
    return {
        # As tuples, since a row's own repr cuts long text short.
        name: sorted(repr(tuple(row)) for row in session.execute(text(f"SELECT * FROM {name}")))
        for name in Base.metadata.tables
    }


@asynccontextmanager
async def open_table(url, dice=None):
    dice = dice or ScriptedDice()
    # Not simcord.run, which must end in the task that began it, as a fixture does not.
    env = simulator.Env(create_bot(url, rng=dice, pictures=False), settle_timeout=60)
    try:
        await env.start()
        limits.check_commands(env.bot)
        yield await Table(env, url, dice).open_server()
    finally:
        await env.shutdown()
        await env.bot.close()
    env.raise_errors()
    assert not (breaches := strict.watch(env.backend).breaches), "\n".join(breaches)
