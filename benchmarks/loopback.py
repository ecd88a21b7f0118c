"""Bots in processes of their own, against the tests' stand-in for Discord, which here times each answer."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace

import psutil
from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.backend import serializers

from tests.harness import simulator
from tests.harness.host import CHECKOUT, clean_environment
from tests.harness.limits import ANSWER_SECONDS
from tests.harness.reply import buttons_of
from tests.harness.standin import TOKEN, StandIn
from tests.harness.waiting import until

_DEFERRALS = (5, 6)
_TOKEN_IN_PATH = re.compile(r"/(?:interactions|webhooks)/\d+/([^/]+)")


@dataclass
class Sent:
    result: object
    payload: dict
    at: float = 0
    acknowledged: float | None = None  # this and the next are seconds after it was sent
    seconds: float | None = None
    body: dict | None = None  # of its first card, or its choices
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def expired(self):
        return self.acknowledged > ANSWER_SECONDS

    @property
    def words(self):
        return self.body["embeds"][0]["description"]


class Discord(StandIn):
    def __init__(self):
        super().__init__()
        self.uploads = {}
        self._waiting = {}  # by token

    def _carry_out(self, request, path, body, files):
        response = super()._carry_out(request, path, body, files)
        if in_path := _TOKEN_IN_PATH.match(path):
            token = in_path[1]
        else:  # a public card after a private deferral is posted with the interaction's id in its nonce
            nonce = body.get("nonce", "") if isinstance(body, dict) else ""
            token = nonce and self.backend.interactions[int(nonce.partition("-")[0])].token
        if body and (sent := self._waiting.get(token)):
            sent.acknowledged = sent.acknowledged or perf_counter() - sent.at
            if body.get("type") not in _DEFERRALS and body.get("content") != "The answer follows.":
                sent.seconds, sent.body = perf_counter() - sent.at, body.get("data", body)
                self._waiting.pop(token).done.set()
        return response

    async def deliver(self, socket, *pending):
        for sent in pending:
            self._waiting[sent.payload["token"]], sent.at = sent, perf_counter()
            await socket.send_json({"op": 0, "t": "INTERACTION_CREATE", "s": 1, "d": sent.payload})
        async with asyncio.timeout(300):
            for sent in pending:
                await sent.done.wait()
        return pending

    async def download(self, request):
        return web.Response(body=self.uploads[request.match_info["name"]])


class Server:
    """One server of one bot. Its owner sends every command. `like` is a table whose ids it takes."""

    def __init__(self, bot, like=None):
        self.bot, self.discord, self.backend = bot, bot.discord, bot.discord.backend
        self.guild = self.backend.create_guild("Bench", id=like and like.guild.id)
        usual = self.backend.snowflake
        self.backend.snowflake = (lambda: like.channel.id) if like else usual
        self.channel = SimpleNamespace(
            id=self.backend.create_channel(self.guild.id, "table").id, guild=self.guild
        )
        self.backend.snowflake = (lambda: like.gm.id) if like else usual
        self.guild.owner_id = self.backend.make_user("gm").id
        self.backend.snowflake = usual
        self.backend.add_member(self.guild.id, self.guild.owner_id)
        self.owner = SimpleNamespace(id=self.guild.owner_id, guild=self.guild)

    def command(self, name, /, file=None, **options):
        """With `focused`, an autocomplete. `file` is a name and its bytes."""
        sent = Sent(*simulator.command(self, self.owner, self.channel, name, **options))
        if file:
            filename, self.discord.uploads[filename] = file[0], file[1]
            url, data = f"{self.discord.url}/uploads/{filename}", sent.payload["data"]
            data["options"][0]["options"].append({"name": "file", "type": 11, "value": "1"})
            upload = {"id": "1", "filename": filename, "size": len(file[1]), "url": url, "proxy_url": url}
            data["resolved"] = {"attachments": {"1": upload}}
        return sent

    def tap(self, sent, label):
        card = sent.result.response
        return Sent(*simulator.click(self, self.owner, self.channel, card, buttons_of(card)[label]))

    def first_file(self, sent):
        """Returns the bytes of the first file that a command was answered with."""
        return simulator.first_file(self, sent.result.response)

    async def send(self, *pending):
        """All at once. Returns when each has its first card."""
        return await self.discord.deliver(self.bot.socket, *pending)

    async def does(self, name, /, **options):
        [sent] = await self.send(self.command(name, **options))
        is_refusal = sent.body.get("content") and not sent.body.get("embeds")
        assert not is_refusal, f"/{name} was refused: {sent.body['content']}"
        return sent


class Bot:
    def __init__(self, discord, process):
        self.discord, self.process, self.socket = discord, process, discord.sockets[-1]

    async def server(self, like=None):
        server = Server(self, like)
        joined = serializers.guild_create_payload(server.backend, server.guild)
        await self.socket.send_json({"op": 0, "t": "GUILD_CREATE", "s": 1, "d": joined})
        return server

    @property
    def cpu(self):
        """Seconds so far, on all its threads."""
        return sum(self.process.cpu_times()[:2])

    @property
    def megabytes(self):
        """Resident now, with its children."""
        try:
            return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 1e6
        except psutil.NoSuchProcess:  # a child has just ended
            return self.megabytes


@asynccontextmanager
async def running(url, *arguments, module="benchmarks.threefold"):
    """A new interpreter, which has none of the simulator in it, and a stand-in of its own."""
    discord, app = Discord(), web.Application(client_max_size=2**26)
    app.router.add_get("/", discord.gateway)
    app.router.add_get("/uploads/{name}", discord.download)
    app.router.add_route("*", "/api/{path:.*}", discord.rest)
    settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": url, "DICE_PICTURES": "false", "LOG_LEVEL": "ERROR"}
    environment = clean_environment() | settings | {"PYTHONPATH": str(CHECKOUT)}
    async with TestServer(app, host="127.0.0.1") as listening:
        discord.url = f"http://127.0.0.1:{listening.port}"
        command = [sys.executable, "-m", module, discord.url, *map(str, arguments)]
        with TemporaryDirectory() as folder, psutil.Popen(command, cwd=folder, env=environment) as process:
            try:
                await until(lambda: discord.sockets or process.poll() is not None)
                yield Bot(discord, process)
            finally:
                for each in (*process.children(), process):
                    each.kill()
