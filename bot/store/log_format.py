"""How the log's documents are stored, since they are most of a database.

They are JSON without the fields that hold their default, and with one control character for each common
phrase. JSON never holds those characters raw, so plain JSON reads too. People's own text stays as it is.
"""

import re
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

# Stored rows depend on these, and on every default, for good.
PHRASES = {
    "\x01": '{"type":"degree","plan":{"rules":{',
    "\x02": '{"type":"flux","plan":{"rules":{',
    "\x03": '{"type":"effort","plan":{"rules":{',
    "\x04": '"attribute":{"value":',
    "\x05": '{"value":',
    "\x06": ',"name":"',
    "\x07": '},"result":{"added":[',
    "\x08": '],"subtracted":[',
    "\x0b": '],"uncapped":',
    "\x0c": ',"degree":',
    "\x0e": '},"chance":',
    "\x0f": ',"reserve":[',
    "\x10": '{"attribute":"',
    "\x11": '","maximum":',
    "\x12": ',"lost":',
    "\x13": '":{"lost":',
    "\x14": ',"bleed":',
    "\x15": '{"type":"condition","before":{"version":1',
    "\x16": '},"after":{"version":1',
    "\x17": ',"losses":{"',
    "\x18": '},"reserves":[[',
    "\x19": '},"result":{',
    "\x1c": '"unskilled":"minus_ten"',
    "\x1d": '"},"skill":{"value":',
    "\x1e": '},{"attribute":"',
}
_EXPAND = str.maketrans(PHRASES)
_CODES = {phrase: code for code, phrase in PHRASES.items()}
_ANY_PHRASE = re.compile("|".join(map(re.escape, sorted(_CODES, key=len, reverse=True))))


def pack(adapter: TypeAdapter[object], document: object) -> str:
    text = to_json(_with_tags(document, adapter.dump_python(document, mode="json", exclude_defaults=True)))
    if adapter.validate_json(text) != document:  # a union might tell its members apart by a field left out
        text = adapter.dump_json(document)
    return _ANY_PHRASE.sub(lambda found: _CODES[found[0]], text.decode())


def as_json(stored: str) -> str:
    return stored.translate(_EXPAND)


def _with_tags(value: Any, dumped: object) -> object:  # noqa: ANN401
    """Puts back the fields, such as `type` and `version`, that say what a document is."""
    if isinstance(dumped, list):
        return list(map(_with_tags, value, dumped))
    if not isinstance(dumped, dict):
        return dumped
    if isinstance(value, dict):
        return dict(zip(dumped, map(_with_tags, value.values(), dumped.values()), strict=True))
    kind: type = type(value)
    return _tags(kind) | {name: _with_tags(getattr(value, name), part) for name, part in dumped.items()}


@cache
def _tags(kind: type) -> dict[str, object]:
    fields = kind.model_fields if issubclass(kind, BaseModel) else {}
    choices = {
        name: get_args(f.annotation) for name, f in fields.items() if get_origin(f.annotation) is Literal
    }
    return {name: values[0] for name, values in choices.items() if len(values) == 1}
