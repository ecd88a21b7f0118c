"""A card as discord.py sends it, cut to Discord's limits."""

from io import BytesIO
from itertools import accumulate
from typing import Any

import discord

from bot.ui.card import Action, Card, File, Form
from bot.ui.sizes import CONTENT, DESCRIPTION, FILE_BYTES, FORM_TEXT
from bot.ui.text import clip, length, unformatted

FORM_FIELD = "stats"


def new_message(card: Card) -> dict[str, Any]:
    embed, files = _embed(card)
    parts = {"content": clip(card.content, CONTENT), "embed": embed, "view": _view(card), "files": files}
    return {part: value for part, value in parts.items() if value}


def edited_message(card: Card) -> dict[str, Any]:
    embed, files = _embed(card)
    content = clip(card.content, CONTENT) or None
    return {"content": content, "embed": embed, "view": _view(card), "attachments": files}


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=_custom_id("form", form.ids))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        label="Stats, one a line",
        custom_id=FORM_FIELD,
        style=discord.TextStyle.paragraph,
        default=form.text or None,
        placeholder=form.example,
        required=False,
        max_length=FORM_TEXT,
    )
    shown.add_item(box).stop()
    return shown


def form_text(interaction: discord.Interaction[Any]) -> str:
    """Discord nests the box in a row or in a label, depending on its version."""
    data: Any = interaction.data
    outer = data["components"][0]
    return str((outer.get("component") or outer["components"][0]).get("value") or "")


def card_of(message: discord.Message) -> Card:
    """The words of a card that was sent."""
    if not message.embeds:
        return Card()
    embed = message.embeds[0]
    lines = (embed.description or "").split("\n")
    return Card(embed.title or "", lines, embed.colour.value if embed.colour else 0, embed.footer.text or "")


def _custom_id(action: Action, ids: tuple[int, ...]) -> str:
    return ":".join([action, *map(str, ids)])


def _view(card: Card) -> discord.ui.View | None:
    if not card.buttons:
        return None
    view = discord.ui.View(timeout=None)
    for label, action, ids, style in card.buttons:
        view.add_item(
            discord.ui.Button(
                label=label, custom_id=_custom_id(action, ids), style=discord.ButtonStyle[style]
            )
        )
    view.stop()  # so that discord.py keeps nothing: a click is answered from its id alone
    return view


def _head(text: str) -> bytes:
    """As many whole lines as one file holds."""
    data = text.encode()
    return data if len(data) <= FILE_BYTES else data[: data.rindex(b"\n", 0, FILE_BYTES - 4)] + "\n…".encode()


def _embed(card: Card) -> tuple[discord.Embed | None, list[discord.File]]:
    files, embed = list(card.files), None
    if card.title or card.lines:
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
