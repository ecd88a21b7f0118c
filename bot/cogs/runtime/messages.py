"""Turns a card into what discord.py sends, cut to Discord's limits, and reads back what Discord returns."""

import secrets
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import discord

from bot.cogs.runtime import components
from bot.records.panel import Selection
from bot.ui.card import Button, Card, File, Form
from bot.ui.controls import custom_id
from bot.ui.pictures.dice_pictures import with_pictures
from bot.ui.sizes import CONTENT, DESCRIPTION, FILE_BYTES
from bot.ui.text import clip, length, unformatted

_BEFORE_RANDOM_PART = "~"  # of a form's id
_MOST_PINGS = 100
# In characters.
_TITLE = 256
_FOOTER = 600
_FORM_HEADING = 45
_ROOM_FOR_LAST_LINE = 100  # of a description that is cut short


def new_message(card: Card, emojis: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Returns the arguments with which discord.py posts the card. Without `emojis`, dice are text."""
    if card.blocks:
        return {"view": components.layout_view(card)}
    embed, files = _embed_and_files(card, emojis)
    parts = {
        "content": clip(card.content, CONTENT),
        "embed": embed,
        "view": components.view(card),
        "files": files,
    }
    return {name: value for name, value in parts.items() if value} | _allowed_mentions(card)


def edited_message(card: Card, emojis: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Returns the arguments with which discord.py makes a message show the card, and nothing else."""
    if card.blocks:
        return {"view": components.layout_view(card)}
    embed, files = _embed_and_files(card, emojis)
    parts = {
        "content": clip(card.content, CONTENT) or None,
        "embed": embed,
        "view": components.view(card),
        "attachments": files,
    }
    return parts | _allowed_mentions(card)


def has_files(card: Card) -> bool:
    """Says whether sending the card uploads anything, which its own text is if it is too long."""
    if card.files:
        return True
    return not card.overflow and length("\n".join(card.lines)) > DESCRIPTION


def modal(form: Form) -> discord.ui.Modal:
    """Returns the form as discord.py shows it.

    Each has a new id, because a phone would show the text of the first form that it saw with that id.
    """
    fresh_id = f"{custom_id(form.action, form.ids)}{_BEFORE_RANDOM_PART}{secrets.token_urlsafe(6)}"
    shown = discord.ui.Modal(title=clip(form.title, _FORM_HEADING), custom_id=fresh_id)
    for field in form.fields:
        label = clip(field.label, _FORM_HEADING)
        shown.add_item(
            discord.ui.Label(
                text=label, description=field.hint or None, component=components.form_field(field)
            )
        )
    shown.stop()  # so that discord.py keeps nothing: a form is answered from its id alone
    return shown


def control_id(interaction: discord.Interaction[Any]) -> str | None:
    """Returns the id of the button, select or form that was used, as its `Control` wrote it."""
    sent = dict(interaction.data or {}).get("custom_id")
    if not isinstance(sent, str):
        return None
    if interaction.type is discord.InteractionType.modal_submit:
        return sent.rsplit(_BEFORE_RANDOM_PART, 1)[0]
    return sent


def form_values(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """Returns what was typed or picked in each field of a form, by the field's name."""
    data: Any = interaction.data
    values = {}
    for outer in data["components"]:
        # Discord nests a field in a label or in a row, depending on its version.
        field = outer.get("component") or outer["components"][0]
        picked = field.get("values") or [""]
        values[field["custom_id"]] = str(field.get("value") or picked[0])
    return values


def selection(interaction: discord.Interaction[Any]) -> Selection:
    """Returns what was picked in a select, with all that its message offered there."""
    data: Any = interaction.data
    picked = [str(value) for value in data["values"]]
    assert interaction.message
    for item in discord.ui.LayoutView.from_message(interaction.message).walk_children():
        if isinstance(item, discord.ui.Select) and item.custom_id == data["custom_id"]:
            return Selection(picked, [option.value for option in item.options], item.max_values > 1)
    # The message has been drawn again since the pick was made.
    return Selection(picked, page=[], takes_several=False)


def card_of(message: discord.Message) -> Card:
    """Returns the words and buttons of a card that was sent."""
    if not message.embeds:
        return Card()
    embed = message.embeds[0]
    lines = (embed.description or "").split("\n")
    colour = embed.colour.value if embed.colour else 0
    footer = embed.footer.text or ""
    return Card(embed.title or "", lines, colour, footer, message.content, _buttons_of(message))


def is_headed_like(message: discord.Message, card: Card) -> bool:
    """Says whether the message has the card's title and footer, or its text if the card is only that."""
    if not (card.title or card.lines):
        return not message.embeds and message.content == clip(card.content, CONTENT).strip()
    shown = card_of(message)
    # Discord trims the spaces around each part.
    has_its_title = shown.title.strip() == clip(card.title, _TITLE).strip()
    return has_its_title and shown.footer.strip() == clip(card.footer, _FOOTER).strip()


def _buttons_of(message: discord.Message) -> list[Button]:
    buttons = []
    for row in message.components:
        if not isinstance(row, discord.ActionRow):
            continue
        for item in row.children:
            if isinstance(item, discord.Button):
                buttons.append(Button(item.label or "", item.custom_id or ""))
    return buttons


def _allowed_mentions(card: Card) -> dict[str, Any]:
    """Returns the argument that lets the card ping. Without it the bot's own setting lets nothing ping."""
    if not (card.pings or card.role_pings):
        return {}
    users = [discord.Object(user_id) for user_id in dict.fromkeys(card.pings)][:_MOST_PINGS]
    roles = [discord.Object(role_id) for role_id in card.role_pings]
    return {"allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=roles)}


def _embed_and_files(
    card: Card, emojis: Mapping[str, str] | None
) -> tuple[discord.Embed | None, list[discord.File]]:
    """Returns the card's embed and uploads. Text that is too long is cut short, and attached whole."""
    files = list(card.files)
    embed = None
    if card.title or card.lines:
        description = _description(card, emojis or {})
        if length(description) > DESCRIPTION:
            if not card.overflow:
                files.append(File("card.txt", _cut_to_file_size(unformatted(description))))
            description = _shortened_description(card)
        embed = _embed(card, description)
    return embed, [discord.File(BytesIO(file.data), file.name, description=file.alt) for file in files]


def _embed(card: Card, description: str) -> discord.Embed:
    title = clip(card.title, _TITLE)
    embed = discord.Embed(title=title or None, description=description or None, colour=card.colour)
    if card.footer:
        embed.set_footer(text=clip(card.footer, _FOOTER))
    pictures = [file for file in card.files if file.alt]
    if pictures:
        embed.set_image(url=f"attachment://{pictures[0].name}")
    return embed


def _description(card: Card, emojis: Mapping[str, str]) -> str:
    """Returns the card's lines, with dice as pictures if there is room. An emoji takes about 30 letters."""
    pictured = "\n".join(with_pictures(card.lines, emojis))
    if length(pictured) <= DESCRIPTION:
        return pictured
    return "\n".join(card.lines)


def _shortened_description(card: Card) -> str:
    """Returns as many of the card's lines as fit, and a last one that says where the rest is."""
    kept = []
    used = 0
    for line in card.lines:
        used += length(line) + 1
        if used >= DESCRIPTION - _ROOM_FOR_LAST_LINE:
            break
        kept.append(line)
    last_line = card.overflow or "The attached file has it all."
    return "\n".join([*kept, f"… {last_line}"])


def _cut_to_file_size(text: str) -> bytes:
    """Returns as many whole lines as one file holds."""
    data = text.encode()
    if len(data) <= FILE_BYTES:
        return data
    ending = "\n…".encode()
    last_break = data.rindex(b"\n", 0, FILE_BYTES - len(ending))
    return data[:last_break] + ending
