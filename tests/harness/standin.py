"""simcord's Discord behind real HTTP and a real gateway on loopback, for bots in processes of their own."""

import json
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import chain, count
from types import SimpleNamespace

from aiohttp import web
from aiohttp.test_utils import TestServer
from discord import File
from discord.utils import time_snowflake, utcnow
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError

from tests.harness import simulator
from tests.harness.reply import text_of
from tests.harness.strict import dispatch
from tests.harness.waiting import until

TOKEN = "a-token.that-only.the-stand-in-takes"
_IDENTIFY, _HELLO = 2, 10


class StandIn:
    def __init__(self):
        self.backend = Backend()
        self.url = None
        self.sockets = []  # one for each shard that has connected
        self.shards = []  # and each one's [id, count]
        self.connections, self.greets = 0, True
        self.refuse_with = None  # a gateway close code
        self.refuse_commands = None  # the body of a 400
        self.logins = 0
        self.network = None  # may delay or fail a request: `await network(method, path, carry_out)`
        self.logins_left = 1000
        self.application = {}  # its settings in the developer portal, where they differ from simcord's
        self.requests = []  # each as its method and path
        # The bot reads an interaction's age from its id, and simcord's clock stands still.
        ids = count()
        self.backend.snowflake = lambda: time_snowflake(utcnow()) + next(ids) % 2**22
        server = self.backend.create_guild("Ashfall")
        self.channel = SimpleNamespace(id=self.backend.create_channel(server.id, "table").id, guild=server)
        self.owner = SimpleNamespace(id=server.owner_id, guild=server)

    @property
    def registrations(self):
        return sum(request.method == "PUT" for request in self.backend.http_requests)

    def prepare(self, name, /, **options):
        """Any option may end in an underscore, since the simulator keeps `name` for the command's."""
        result, payload = simulator.command(self, self.owner, self.channel, name, **options)
        for option in chain(*(each.get("options", []) for each in payload["data"]["options"])):
            option["name"] = option["name"].removesuffix("_")
        return result, payload

    async def send(self, pending, to=-1):
        result, payload = pending
        await _dispatch(self.sockets[to], "INTERACTION_CREATE", payload)
        return result

    async def run(self, name, /, *, to=-1, **options):
        """Returns the words of the finished answer."""
        return await self.answer(await self.send(self.prepare(name, **options), to))

    async def answer(self, result):
        await until(lambda: words(result))
        return words(result)

    async def rest(self, request):
        path = "/" + request.match_info["path"]
        self.requests.append((request.method, path))
        if path == "/users/@me":
            self.logins += 1
            if request.headers["Authorization"] != f"Bot {TOKEN}":
                return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if path == "/gateway/bot":
            limit = {
                "total": 1000,
                "remaining": self.logins_left,
                "reset_after": 86_400_000,
                "max_concurrency": 1,
            }
            return _json({"url": self.url, "shards": 1, "session_start_limit": limit})
        if path == "/oauth2/applications/@me":
            return _json(dispatch(self.backend, "GET", path) | self.application)
        if request.method == "PUT" and self.refuse_commands:
            return _json(self.refuse_commands, 400)
        body, files = await _read(request)
        carry_out = partial(self._carry_out, request, path, body, files)
        return await self.network(request.method, path, carry_out) if self.network else carry_out()

    def _carry_out(self, request, path, body, files):
        try:
            return _json(
                dispatch(
                    self.backend, request.method, path, json=body, files=files, params=dict(request.query)
                )
            )
        except BackendError as error:
            return _json(error.to_json(), error.status)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.connections += 1
        if self.greets:
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 600_000}})
        async for frame in socket:
            if (said := frame.json())["op"] == _IDENTIFY:
                await self._identify(socket, said["d"]["shard"])
        return socket

    async def hang_up(self, shard, code):
        """`close` would not wait for the bot's reply, and the bot might then miss the code."""
        await self.sockets[shard].send_frame(code.to_bytes(2), web.WSMsgType.CLOSE)

    async def _identify(self, socket, shard):
        self.logins_left -= 1
        if self.refuse_with:
            await socket.close(code=self.refuse_with)
            return
        server = self.owner.guild
        ready = {
            "user": serializers.user_payload(self.backend.bot_user),
            "guilds": [{"id": str(server.id), "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": self.url,
            "shard": shard,
        }
        await _dispatch(socket, "READY", ready)
        available = serializers.guild_create_payload(self.backend, server) | {"unavailable": False}
        await _dispatch(socket, "GUILD_CREATE", available)
        self.shards.append(shard)
        self.sockets.append(socket)


def words(result):
    """Empty until the answer proper has come."""
    said = (text_of(message) for message in (result.response, *result.followups) if message)
    return "".join(text for text in said if text != "The answer follows.")


@asynccontextmanager
async def serve():
    discord, app = StandIn(), web.Application()
    app.add_routes([web.get("/", discord.gateway), web.route("*", "/api/{path:.*}", discord.rest)])
    async with TestServer(app, host="127.0.0.1") as server:
        discord.url = f"http://127.0.0.1:{server.port}"
        yield discord


async def _read(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None, []
    form = dict(await request.post())
    return json.loads(form.pop("payload_json")), [File(part.file, part.filename) for part in form.values()]


async def _dispatch(socket, event, payload):
    with suppress(ConnectionError):  # a test has killed the bot
        await socket.send_json({"op": 0, "t": event, "s": 1, "d": payload})


def _json(body, status=200):
    """Without a charset, as discord.py requires."""
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")
