"""A card as discord.py sends it, cut to Discord's limits."""

import secrets
from collections.abc import Mapping
from io import BytesIO
from itertools import accumulate
from typing import Any

import aiohttp
import discord

from bot.ui.card import Button, Card, File, Form, Row, Select
from bot.ui.controls import custom_id
from bot.ui.pictures.dice_pictures import with_pictures
from bot.ui.sizes import CONTENT, DESCRIPTION, FILE_BYTES, FORM_TEXT
from bot.ui.text import clip, length, unformatted

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # what any request may raise
FORM_FIELD = "stats"
_FRESH = "~"  # in a form's id, before the part that makes it unique
_ROW = 5  # buttons
_MOST_PINGS = 100


def new_message(card: Card, emojis: Mapping[str, str] | None = None) -> dict[str, Any]:
    if card.blocks:
        return {"view": _layout(card)}
    embed, files = _embed(card, emojis)
    parts = {"content": clip(card.content, CONTENT), "embed": embed, "view": _view(card), "files": files}
    return {part: value for part, value in parts.items() if value} | _pings(card)


def edited_message(card: Card, emojis: Mapping[str, str] | None = None) -> dict[str, Any]:
    if card.blocks:
        return {"view": _layout(card)}
    embed, files = _embed(card, emojis)
    content = clip(card.content, CONTENT) or None
    return {"content": content, "embed": embed, "view": _view(card), "attachments": files} | _pings(card)


def has_files(card: Card) -> bool:
    return bool(card.files) or (not card.overflow and length("\n".join(card.lines)) > DESCRIPTION)


def modal(form: Form) -> discord.ui.Modal:
    """Each has a new id, because a phone would show the text of the first form that it saw with that id."""
    fresh_id = f"{custom_id(form.action, form.ids)}{_FRESH}{secrets.token_urlsafe(6)}"
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=fresh_id)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=FORM_FIELD,
        style=discord.TextStyle.paragraph,
        default=form.text or None,
        placeholder=form.example,
        required=False,
        max_length=FORM_TEXT,
    )
    shown.add_item(discord.ui.Label(text=clip(form.label, 45), component=box)).stop()
    return shown


def control_id(interaction: discord.Interaction[Any]) -> str | None:
    """The id of the button, select or form that was used, as its `Control` wrote it."""
    sent = dict(interaction.data or {}).get("custom_id")
    if not isinstance(sent, str):
        return None
    return sent.rsplit(_FRESH, 1)[0] if interaction.type is discord.InteractionType.modal_submit else sent


def form_text(interaction: discord.Interaction[Any]) -> str:
    """Discord nests the box in a row or in a label, depending on its version."""
    data: Any = interaction.data
    outer = data["components"][0]
    return str((outer.get("component") or outer["components"][0]).get("value") or "")


def card_of(message: discord.Message) -> Card:
    """The words and buttons of a card that was sent."""
    if not message.embeds:
        return Card()
    embed = message.embeds[0]
    rows = (row.children for row in message.components if isinstance(row, discord.ActionRow))
    return Card(
        embed.title or "",
        (embed.description or "").split("\n"),
        embed.colour.value if embed.colour else 0,
        embed.footer.text or "",
        buttons=[
            Button(item.label or "", item.custom_id or "")
            for row in rows
            for item in row
            if isinstance(item, discord.Button)
        ],
    )


def _pings(card: Card) -> dict[str, Any]:
    """Without this the bot's own setting holds, and nothing pings."""
    if not card.pings:
        return {}
    users = [discord.Object(user_id) for user_id in dict.fromkeys(card.pings)][:_MOST_PINGS]
    return {"allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=False)}


def _view(card: Card) -> discord.ui.View | None:
    rows = [*card.rows, *(card.buttons[at : at + _ROW] for at in range(0, len(card.buttons), _ROW))]
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in _items(row):
            item.row = number
            view.add_item(item)
    view.stop()  # so that discord.py keeps nothing: a click is answered from its id alone
    return view


def _layout(card: Card) -> discord.ui.LayoutView:
    """Discord's Components V2."""
    parts = [
        discord.ui.TextDisplay[Any](block) if isinstance(block, str) else discord.ui.ActionRow(*_items(block))
        for block in card.blocks
    ]
    view = discord.ui.LayoutView(timeout=None).add_item(
        discord.ui.Container(*parts, accent_colour=card.colour)
    )
    view.stop()
    return view


def _items(row: Row) -> list[discord.ui.Item[Any]]:
    if not isinstance(row, Select):
        return [
            discord.ui.Button(
                label=clip(label, 80), custom_id=custom_id(action, ids), style=discord.ButtonStyle[style]
            )
            for label, action, ids, style in row
        ]
    options = [
        discord.SelectOption(
            label=clip(label, 100), value=value, description=clip(description, 100) or None, default=chosen
        )
        for label, value, description, chosen in row.options
    ]
    placeholder = clip(row.placeholder, 150)
    return [
        discord.ui.Select(custom_id=custom_id(row.action, row.ids), placeholder=placeholder, options=options)
    ]


def _head(text: str) -> bytes:
    """As many whole lines as one file holds."""
    data = text.encode()
    return data if len(data) <= FILE_BYTES else data[: data.rindex(b"\n", 0, FILE_BYTES - 4)] + "\n…".encode()


def _embed(card: Card, emojis: Mapping[str, str] | None) -> tuple[discord.Embed | None, list[discord.File]]:
    files, embed = list(card.files), None
    if card.title or card.lines:
        description = "\n".join(with_pictures(card.lines, emojis or {}))
        if length(description) > DESCRIPTION:
            description = "\n".join(card.lines)
        if length(description) > DESCRIPTION:
            if not card.overflow:
                files.append(File("card.txt", _head(unformatted(description))))
            ends = accumulate(length(line) + 1 for line in card.lines)
            kept = [line for line, end in zip(card.lines, ends, strict=True) if end < DESCRIPTION - 100]
            description = "\n".join([*kept, f"… {card.overflow or 'The attached file has it all.'}"])
        embed = discord.Embed(
            title=clip(card.title, 256) or None, description=description or None, colour=card.colour
        )
        if card.footer:
            embed.set_footer(text=clip(card.footer, 600))
        if picture := next((file for file in files if file.alt), None):
            embed.set_image(url=f"attachment://{picture.name}")
    return embed, [discord.File(BytesIO(data), name, description=alt) for name, data, alt in files]
