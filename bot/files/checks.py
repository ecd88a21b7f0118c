"""What holds for the characters of every kind of file, and how a refusal says where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot import limits
from bot.errors import Refusal
from bot.records.transfer import FORMAT_VERSION, CharacterData
from bot.rules.sheets import System
from bot.text.names import fold, quoted


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


@contextmanager
def noting(problems: list[str]) -> Iterator[None]:
    """Adds a refusal to `problems`, and carries on after the block."""
    try:
        yield
    except Refusal as refusal:
        problems.append(str(refusal))


def shown(text: str) -> str:
    """A file's own text for a message, without the control characters it may hold."""
    return quoted("".join(letter if letter.isprintable() else " " for letter in text[:100]))


def check_count(sheets: int) -> None:
    if sheets > limits.UPLOAD_SHEETS:
        raise Refusal(f"An upload holds at most {limits.UPLOAD_SHEETS:,} sheets. Split the file.")


def check_system(found: System, chosen: System | None) -> None:
    if chosen and found != chosen:
        raise Refusal(
            f"The file says {found}, but the system option says {chosen}. Leave the option out, "
            "or change the file."
        )


def check_distinct(characters: Iterable[tuple[str, CharacterData]]) -> None:
    """An NPC may share a name with a player's sheet, but not with another NPC."""
    places: dict[tuple[str, bool], str] = {}
    for place, character in characters:
        key = (fold(character.name), character.npc)
        if key in places:
            raise Refusal(
                f"{places[key]} and {place} are both called {quoted(character.name)}. Rename or delete one."
            )
        places[key] = place


def check_version(version: object, newest: int = FORMAT_VERSION) -> None:
    if isinstance(version, int) and version > newest:
        raise Refusal(
            f"That file is in a newer format version than this bot reads, which is version {FORMAT_VERSION}. "
            "Ask whoever hosts the bot to update it."
        )
