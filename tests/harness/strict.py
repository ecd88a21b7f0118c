"""What the real Discord does and simcord does not. test_strict.py breaks each rule."""

import re
from collections import defaultdict
from fnmatch import fnmatch
from functools import partial
from weakref import WeakKeyDictionary

import discord
from simcord.backend.errors import BackendError
from simcord.http import router

_EPHEMERAL, _FORM, _LABEL = 64, 9, 18
_ROLL_REQUEST_OR_TURN = re.compile(r"'custom_id': '(again|again_here|defend|rest|act|turn):")  # by buttons
_LINK = re.compile(r"https?://|discord\.gg/")
_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_plain_dispatch = router.dispatch
_watched = WeakKeyDictionary()


class Watch:
    """What one simulated Discord has seen."""

    def __init__(self):
        self.breaches = []  # of what Discord takes, but its clients or its clock would punish
        self.lose_reply_to = []  # each (method, path) is carried out once, and answered with a 502
        self.hold_back = []  # each is answered once with a 502, and carried out only by `land_late`
        self.archived_status = 400  # Discord tells of an archived thread in a 403 too
        self.form_ids = set()
        self.posts = {}  # by nonce
        self.could_not_post = defaultdict(bool)  # by channel
        self.held = []

    def land_late(self):
        """Carries out the requests that were held back."""
        assert self.held
        while self.held:
            self.held.pop(0)()


def watch(backend):
    return _watched.setdefault(backend, Watch())


def dispatch(backend, method, path, **request):
    seen, body = watch(backend), request.get("json")
    if _take(seen.hold_back, method, path):
        seen.held.append(partial(dispatch, backend, method, path, **request))
        raise BackendError(502, 0, "Bad Gateway")
    if method == "POST" and (posting := re.fullmatch(r"/channels/(\d+)/messages", path)):
        seen.could_not_post[int(posting[1])] = True
        _check_thread(backend, int(posting[1]))
        reply = _post(backend, seen, path, request)
        seen.could_not_post[int(posting[1])] = False
    else:
        if method == "POST" and path.endswith("/callback"):
            _check_first_response(seen, body, request.get("files"))
        elif method == "POST" and (following := re.fullmatch(r"/webhooks/\d+/([^/]+)", path)):
            _check_follow_up(backend, seen, following[1], body, request.get("files"))
        elif method == "PATCH" and (editing := re.fullmatch(r"/channels/(\d+)/messages/\d+", path)):
            _check_edit(backend, seen, int(editing[1]))
        elif method == "PATCH" and (editing := re.fullmatch(r"/webhooks/\d+/([^/]+)/messages/.+", path)):
            _check_edit_by_token(backend, seen, editing[1])
        elif method == "GET" and (reading := re.fullmatch(r"/channels/(\d+)/messages", path)):
            _check_thread(backend, int(reading[1]))
        reply = _plain_dispatch(backend, method, path, **request)
    _check_text(seen, body)
    if _take(seen.lose_reply_to, method, path):
        raise BackendError(502, 0, "Bad Gateway")
    return reply


def _take(faults, method, path):
    """Uses up the first of those faults that matches the request, and says whether there was one."""
    for fault in faults:
        if fault[0] == method and fnmatch(path, fault[1]):
            faults.remove(fault)
            return True
    return False


def _post(backend, seen, path, request):
    """A nonce posts once. One that names an interaction makes the message part of that one's reply."""
    nonce = request["json"].get("nonce")
    if request["json"].get("enforce_nonce") and nonce in seen.posts:
        return seen.posts[nonce]
    reply = _plain_dispatch(backend, "POST", path, **request)
    seen.posts[nonce] = reply
    if "-" not in (nonce or ""):
        return reply
    interaction = backend.interactions.get(int(nonce.partition("-")[0]))
    if interaction and interaction.channel_id == int(reply["channel_id"]):
        interaction.followup_ids.append(int(reply["id"]))
    return reply


def _check_text(seen, body):
    """Checks the plain text of a message that was posted or edited."""
    if not isinstance(body, dict):
        return
    message = body.get("data") or body
    text = message.get("content") or ""
    needs_text = message.get("embeds") and _ROLL_REQUEST_OR_TURN.search(str(message.get("components")))
    if needs_text and not re.sub(r"<@\d+>", "", text).strip():
        seen.breaches.append("With link previews off, a roll, a request or a turn with no text is blank")
    if _LINK.search(_CODE_BLOCK.sub("", text)):
        seen.breaches.append("A link in a message's text gets a preview")


def _check_first_response(seen, body, files):
    if files:
        seen.breaches.append("An upload counts toward the three seconds, so defer first")
    if body["type"] == _FORM:
        form = body["data"]
        if form["custom_id"] in seen.form_ids:
            seen.breaches.append("A phone shows the old text of a form whose id it has seen")
        seen.form_ids.add(form["custom_id"])
        if any(component["type"] != _LABEL for component in form["components"]):
            seen.breaches.append("A text input in an action row is deprecated")


def _check_follow_up(backend, seen, token, body, files):
    interaction = backend.interactions.get(backend.interaction_tokens.get(token))
    if not (interaction and interaction.guild_id) or (body.get("flags") or 0) & _EPHEMERAL:
        return
    first = backend.messages[interaction.channel_id].get(
        interaction.message_id or interaction.source_message_id
    )
    allowed = _allowed(backend, interaction.channel_id)
    in_thread = backend.get_channel(interaction.channel_id).is_thread
    may_post = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    may_post = (
        may_post and allowed.view_channel and allowed.embed_links and (allowed.attach_files or not files)
    )
    if first and first.flags & _EPHEMERAL and may_post and not seen.could_not_post[interaction.channel_id]:
        seen.breaches.append(
            "Others see a public follow-up to a private answer as a reply to a missing message"
        )


def _check_edit(backend, seen, channel_id):
    if not _allowed(backend, channel_id).view_channel:
        raise BackendError(403, 50001, "Missing Access")
    _check_thread(backend, channel_id)
    _check_open(backend, seen, channel_id)


def _check_edit_by_token(backend, seen, token):
    interaction = backend.interactions.get(backend.interaction_tokens.get(token))
    if interaction:
        _check_open(backend, seen, interaction.channel_id)


def _check_open(backend, seen, channel_id):
    channel = backend.get_channel(channel_id)
    if channel.is_thread and channel.thread_metadata.archived:
        raise BackendError(seen.archived_status, 50083, "Thread is archived")
    if channel.is_thread and channel.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")


def _check_thread(backend, channel_id):
    """A private thread is closed to a bot that is not in it, whatever its permissions."""
    channel = backend.get_channel(channel_id)
    is_private = channel.type == discord.ChannelType.private_thread.value
    if is_private and backend.bot_user.id not in channel.thread_members:
        raise BackendError(403, 50001, "Missing Access")


def _allowed(backend, channel_id):
    if not (guild_id := backend.get_channel(channel_id).guild_id):
        return discord.Permissions.all()
    return discord.Permissions(backend.compute_permissions(guild_id, backend.bot_user.id, channel_id))


router.dispatch = dispatch
