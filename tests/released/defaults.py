"""What the log's stored rows leave out or shorten, and so rely on for good."""

from typing import get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from bot.records.changes import Change
from bot.store import log_format
from bot.store.models import StoredDetail


def of_the_log():
    found, shapes = {"phrases": log_format.PHRASES}, [StoredDetail, Change]
    for shape in shapes:
        if not (isinstance(shape, type) and issubclass(shape, BaseModel)):
            shapes += get_args(shape)
        elif (name := f"{shape.__module__}.{shape.__name__}") not in found:
            fields = shape.model_fields.items()
            given = {n: f.get_default(call_default_factory=True) for n, f in fields if not f.is_required()}
            # A default that is a document is listed under its own name.
            found[name] = to_jsonable_python({n: d for n, d in given.items() if not isinstance(d, BaseModel)})
            shapes += [field.annotation for _, field in fields]
    return found
