"""Every use of simcord's private parts, so that an upgrade touches one file."""

import asyncio
import math
from contextlib import contextmanager
from copy import deepcopy
from itertools import count
from types import SimpleNamespace

import discord
import simcord
from simcord import components, gateway, results
from simcord._dpy_internals import real_monotonic
from simcord._settlement import _run_due_virtual_callbacks
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.http import router
from simcord.interactions import base_payload

_COMMAND, _CLICK, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5, simcord.MemberActor: 6}


class Env(simcord.Env):
    """Settles as simcord does, in less time and with less work."""

    async def _settle_internal(self, **options):
        await self._wait_for_work_in_hand()
        # No timeout but `settle_timeout`: a busy machine can miss the five seconds that a start is given.
        await super()._settle_internal(**options | {"idle": 0.001, "timeout": None})

    async def _wait_for_work_in_hand(self):
        """Sleeps while the bot answers or its threads work. simcord would inspect every task, over and over.

        What this does not recognise, or takes long, is left to simcord.
        """
        give_up_at = real_monotonic() + 5
        while real_monotonic() < give_up_at:
            _run_due_virtual_callbacks(self._settlement_state(), math.inf)  # a test may have moved the clock
            await asyncio.sleep(0)
            answers = [task for task in self._work.tasks if _is_answer(task) and not task.done()]
            jobs = answers or list(self._work.executors)
            if jobs:
                _, unfinished = await asyncio.wait(jobs, timeout=0.05)
                if unfinished and not self._work.executors:
                    return
            elif all(callback.when is not None for callback in self._work.callbacks):
                return  # only timers are left


def _is_answer(task):
    return task.get_name() in ("CommandTree-invoker", "discord.py: on_interaction")


def _copy_payload(value):
    """Copies as `deepcopy` does, several times as fast for what JSON can hold."""
    kind = type(value)
    if kind is dict:
        return {key: _copy_payload(item) for key, item in value.items()}
    if kind is list:
        return [_copy_payload(item) for item in value]
    if value is None or kind in (str, int, bool):
        return value
    return deepcopy(value)


# simcord copies each payload whenever it is sent or looked at.
results.deepcopy = components.deepcopy = _copy_payload
router.copy = gateway.copy = SimpleNamespace(deepcopy=_copy_payload)


def command(env, member, channel, name, /, focused=None, **options):
    """A result to watch, and the payload to deliver. With `focused`, an autocomplete."""
    root, *sub = name.split()
    given = []
    users = {}
    for option, value in options.items():
        typed = {
            "name": option,
            "type": _OPTION_TYPES[type(value)],
            "value": value,
            "focused": option == focused,
        }
        if isinstance(value, simcord.MemberActor):
            typed["value"] = str(value.id)
            users[str(value.id)] = serializers.user_payload(env.backend.get_user(value.id))
        given.append(typed)
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    data = {"id": "1", "name": root, "type": 1, "options": nested, "resolved": {"users": users}}
    return _interaction(env, member, channel, _AUTOCOMPLETE if focused else _COMMAND, data)


def click(env, member, channel, message, custom_id, value=None):
    """Unlike simcord's own, this can press what is no longer on the message. `value` is a select's."""
    used = {"component_type": 2} if value is None else {"component_type": 3, "values": [value]}
    result, payload = _interaction(env, member, channel, _CLICK, {"custom_id": custom_id} | used)
    stored = env.backend.get_message(message.channel_id, message.id)
    payload["message"] = dict(serializers.message_payload(env.backend, stored))
    result._interaction.source_message_id = message.id
    return result, payload


def as_posted(env, message):
    """What Discord keeps of a message, as plain data."""
    stored = env.backend.get_message(message.channel_id, message.id)
    return {part: getattr(stored, part) for part in ("id", "content", "embeds", "components", "flags")}


def post_again(env, channel, posted):
    """Puts back what `as_posted` gave, as the bot's own message."""
    parts = {part: value for part, value in posted.items() if part != "id"}
    with ids_from(env, posted["id"]):
        return env.backend.create_message(channel.id, env.backend.bot_user.id, **parts, broadcast=False)


def has_files(message):
    """Answers without building a whole discord.py message, as `message.attachments` does."""
    return bool(message._message.attachments)


def first_file(env, message):
    return env.backend.cdn.get(message._message.attachments[0]["url"])


def updated_its_message(result):
    return result._interaction.message_id == result._interaction.source_message_id


def was_deferred_silently(result):
    """Its response is then the card that was tapped, and what is new is in its follow-ups."""
    return result._interaction.response_kind == "deferred_update"


async def deny(env, channel, **permissions):
    """Takes permissions from the bot in that channel."""
    backend, (_, denied) = env.backend, discord.PermissionOverwrite(**permissions).pair()
    backend.get_channel(channel.id).overwrites.append(Overwrite(backend.bot_user.id, 1, 0, denied.value))
    await env.settle()


async def let_the_bot_in(env, channel):
    backend, allowed = env.backend, discord.Permissions(view_channel=True)
    backend.get_channel(channel.id).overwrites.append(Overwrite(backend.bot_user.id, 1, allowed.value, 0))
    await env.settle()


async def open_thread(env, channel, *, only_for=()):
    """With `only_for` it is private, and the bot is neither in it nor told of it."""
    backend = env.backend
    if only_for:
        private = discord.ChannelType.private_thread.value
        thread = backend.create_thread(channel.id, "scene", only_for[0].id, type=private, broadcast=False)
    else:
        thread = backend.create_thread(channel.id, "scene", backend.bot_user.id)
    for person in only_for:
        backend.add_thread_member(thread.id, person.id)
    await env.settle()
    return simcord.ChannelHandle(env, channel.guild, thread)


async def add_the_bot_to(env, thread):
    """As a mention of the bot does, in a private thread."""
    stored = env.backend.get_channel(thread.id)
    env.backend.emit("THREAD_CREATE", serializers.thread_payload(env.backend, stored))
    env.backend.add_thread_member(thread.id, env.backend.bot_user.id)
    await env.settle()


async def archive(env, thread, *, archived, locked=False):
    stored = env.backend.get_channel(thread.id)
    stored.thread_metadata.archived = archived
    stored.thread_metadata.locked = locked
    env.backend.emit("THREAD_UPDATE", serializers.thread_payload(env.backend, stored))
    await env.settle()


def form(env, member, channel, custom_id, text, **others):
    boxes = [
        {"type": 4, "custom_id": name, "value": value} for name, value in {"stats": text, **others}.items()
    ]
    data = {"custom_id": custom_id, "components": [{"type": 1, "components": [box]} for box in boxes]}
    return _interaction(env, member, channel, _FORM, data)


def forget_traffic(env):
    """simcord keeps all that passes through it, which would count as the bot's memory."""
    backend = env.backend
    for kept in (backend.interactions, backend.interaction_tokens, backend.http_requests, backend.transcript):
        kept.clear()
    for kept in (*backend.messages.values(), backend._reserved_ids):
        kept.clear()


@contextmanager
def real_time(env):
    """simcord holds every timer until the bot is idle, so a long queue would never be deferred."""
    loop, real = asyncio.get_running_loop(), env._runtime
    simulated = loop.time, loop.call_at, loop.call_later
    loop.time, loop.call_at, loop.call_later = real_monotonic, real.call_at, real.call_later
    try:
        yield
    finally:
        loop.time, loop.call_at, loop.call_later = simulated


@contextmanager
def ids_from(env, first):
    """What is made meanwhile gets these ids, however many the start of this version has used up."""
    env.backend.snowflake = count(first).__next__
    try:
        yield
    finally:
        del env.backend.snowflake


def emit(env, payloads):
    for payload in payloads:
        env.backend.emit("INTERACTION_CREATE", payload)


async def emit_and_settle(env, payloads):
    """Delivers them all at once on simcord's clock, so the answers are the same on the slowest machine."""
    emit(env, payloads)
    await env.settle()


async def deliver(env, payloads):
    """Delivers them all at once in real time, so an answer that is slow to come is deferred."""
    with real_time(env):
        emit(env, payloads)
        await drain()
    await env.settle()


async def deliver_one(env, payload):
    """Waits for this command alone, whatever else is in hand."""
    tasks, loop = [], asyncio.get_running_loop()
    usual = loop.get_task_factory()

    def noting(loop, coroutine, **options):
        tasks.append(usual(loop, coroutine, **options) if usual else asyncio.Task(coroutine, **options))
        return tasks[-1]

    loop.set_task_factory(noting)
    emit(env, [payload])
    loop.set_task_factory(usual)
    await asyncio.gather(*tasks)


async def drain():
    """Settling a burst directly takes three times as long."""
    await asyncio.sleep(0)
    await asyncio.gather(*filter(_is_answer, asyncio.all_tasks()))


def _interaction(env, member, channel, kind, data):
    guild_id = member.guild.id if channel.guild else None
    record, payload = base_payload(
        env.backend, type=kind, channel_id=channel.id, guild_id=guild_id, user_id=member.id, data=data
    )
    return simcord.InteractionResult(env, record), payload
