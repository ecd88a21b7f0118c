"""`Card` and `Form`: a reply as plain data, which the cogs turn into a Discord message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.records.gms import NO_GMS, GmMentions
from bot.records.live import Live
from bot.ui.sizes import CONTENT, FORM_TEXT
from bot.ui.text import brief

# Blue against orange, because many readers can't tell red from green.
SUCCESS = 0x3B82F6
FAILURE = 0xE8710A
SACRIFICE = 0xF2C230
TRIUMPH = 0x9B59F6
NEUTRAL = 0x8A94A6

_MOST_PINGS = 80  # that fit in a message
_ROOM_FOR_UNDONE = 20  # letters that `content` gains if its entry is undone

Style = Literal["primary", "secondary", "danger"]


class Button(NamedTuple):
    """Describes a button. `Control.button` makes one, and `action` and `ids` become its id."""

    label: str
    action: str
    ids: tuple[int | str, ...] = ()
    style: Style = "secondary"


class Option(NamedTuple):
    """Describes one choice in a select."""

    label: str
    value: str
    description: str = ""
    chosen: bool = False


class Select(NamedTuple):
    """Describes a drop-down menu. `Control.select` makes one."""

    placeholder: str
    action: str
    ids: tuple[int | str, ...]
    options: Sequence[Option]
    most: int = 1  # that can be chosen at once


Row = Sequence[Button] | Select
Block = str | Row


class File(NamedTuple):
    """Holds an attachment."""

    name: str
    data: bytes
    alt: str | None = None  # given for a picture, which is then shown in the card


@dataclass(frozen=True)
class Card:
    """Describes one message: its words, controls and files, and how it is to be sent."""

    title: str = ""
    lines: Sequence[str] = ()
    colour: int = NEUTRAL
    footer: str = ""  # Discord formats nothing here
    # Plain words above the card, or instead of one. They are all that a phone's notification shows, and all
    # that someone with link previews off sees. Discord formats them, so escape what users typed.
    content: str = ""
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    private: bool = False
    replaces: bool = False  # edit the message whose button was pressed, instead of posting
    overflow: str | None = None  # if too long, end with these words instead of attaching the rest
    rows: Sequence[Row] = ()  # above `buttons`, which fill rows of their own
    live: Live | None = None  # for a card that keeps itself current once it is posted
    pings: Sequence[int] = ()  # the only users whom a mention in `content` notifies
    role_pings: Sequence[int] = ()  # and the only roles
    # Text between rows, in place of all of the above that shows. Only another such card can replace it.
    blocks: Sequence[Block] = ()


class Box(NamedTuple):
    """Describes a place to type in a form. It starts with `text`, or else shows `example`."""

    name: str  # by which its text comes back
    label: str
    text: str = ""
    example: str = ""
    required: bool = True
    longest: int = FORM_TEXT
    has_lines: bool = False
    hint: str = ""  # in small print, under the label


class FormSelect(NamedTuple):
    """Describes a select in a form."""

    name: str  # by which its value comes back
    label: str
    options: Sequence[Option]
    required: bool = True
    hint: str = ""  # in small print, under the label
    is_list: bool = False  # all of its two to ten options are in view, so that one touch picks


class Form(NamedTuple):
    """Describes a pop-up of up to five fields. `Control.form` makes one."""

    title: str
    action: str
    ids: tuple[int | str, ...]
    fields: Sequence[Box | FormSelect]
    reopen: Button  # sent in its place if the time for a pop-up has passed


def pinging(card: Card, user_ids: Iterable[int | None], gms: GmMentions = NO_GMS) -> Card:
    """Returns the card with a mention of each player, and of those GMs, after its `content`.

    None stands for an NPC, which has no player, and is skipped.
    """
    everyone = dict.fromkeys([*user_ids, *gms.user_ids])
    people = [user_id for user_id in everyone if user_id][: _MOST_PINGS - len(gms.role_ids)]
    mentions = [f"<@{user_id}>" for user_id in people] + [f"<@&{role_id}>" for role_id in gms.role_ids]
    if not mentions:
        return card
    ending = " ".join(mentions)
    line = brief(card.content, CONTENT - len(ending) - _ROOM_FOR_UNDONE)
    return replace(card, content=f"{line} {ending}".lstrip(), pings=people, role_pings=gms.role_ids)
