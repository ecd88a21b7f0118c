"""The log is stored in few bytes, and reads back as it was written."""

import json
import random
from typing import Literal

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, TypeAdapter
from sqlalchemy import text

from bot.records.changes import Change, ConditionChange
from bot.rules.condition import Condition, Loss
from bot.store import log_format
from tests.harness.table import open_table
from tests.released import defaults
from tests.released.keep import HERE

ROLLS = 500
MIGRATED = {"unskilled"}  # a migration has written it out wherever it mattered


def test_no_phrase_or_default_that_a_release_relies_on_has_changed():
    today = defaults.of_the_log()
    assert today["bot.rules.condition.Loss"].items() >= {"lost": 0, "bleed": 0}.items()
    for kept in HERE.glob("[0-9]*/defaults.json"):
        for name, pinned in json.loads(kept.read_bytes()).items():
            relied_on = {key: value for key, value in pinned.items() if key not in MIGRATED}
            assert {key: today[name][key] for key in relied_on} == relied_on, name


def test_a_stored_change_reads_as_it_always_has():
    change = ConditionChange(before=Condition(), after=Condition(losses={"will": Loss(lost=3, bleed=1)}))
    stored = "\x15\x16\x17will\x133\x141}}}}"
    assert log_format.pack(TypeAdapter(Change), change) == stored
    assert TypeAdapter(Change).validate_json(log_format.as_json(stored)) == change


class Plain(BaseModel):
    words: dict[str, str] = {}


class Tagged(BaseModel):
    type: Literal["tagged"] = "tagged"
    count: int = 0
    parts: tuple[Plain, ...] = ()


class Lookalike(BaseModel):
    number: int = 0


_PIECES = st.sampled_from(
    [*log_format.PHRASES, *log_format.PHRASES.values(), "value", "name", "é", "\\", "\0"]
)
_WORDS = st.lists(_PIECES, max_size=4).map("".join)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(_WORDS, _WORDS, max_size=3))
def test_text_that_looks_like_the_format_stays_text(words):
    adapter, document = TypeAdapter(Tagged), Tagged(parts=(Plain(words=words),))
    stored = log_format.pack(adapter, document)
    assert adapter.validate_json(log_format.as_json(stored)) == document
    assert json.loads(log_format.as_json(stored)).keys() == {"type", "parts"}
    assert log_format.as_json(plain := document.model_dump_json()) == plain


def test_a_field_that_tells_two_kinds_apart_is_kept():
    adapter = TypeAdapter(Plain | Lookalike)
    assert adapter.validate_json(log_format.pack(adapter, Lookalike())) == Lookalike()


async def test_a_degree_test_takes_600_bytes_at_most_with_its_indexes(database_url, errors):
    """By a party that is hurt in every attribute, and fails about half of its tests."""
    size = text(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if database_url.startswith("sqlite")
        else "SELECT sum(pg_relation_size(t) + pg_indexes_size(t)) FROM unnest(ARRAY['entries', 'changes']) t"
    )
    async with open_table(database_url, random.Random(1)) as table:
        database, names = table.bot.services.database, [f"Hero {letter}" for letter in "ABCDEFGHIJ"]
        create = "/sheet create name:{} system:degree stats:Strength +1, Agility 0, Will -1"
        await table.deliver(*(table.gm.run_later(create.format(name)) for name in names))
        before = await database.read(lambda session: session.scalar(size))
        lines = [
            f"/degree test character:{n} attribute:{a}"
            for n in names
            for a in ("Strength", "Agility", "Will")
        ]
        replies = await table.deliver(*(table.gm.run_later(lines[at % len(lines)]) for at in range(ROLLS)))
        assert 0.4 < sum("Failure" in reply for reply in replies) / ROLLS < 0.8
        each = (await database.read(lambda session: session.scalar(size)) - before) / ROLLS
    assert each <= 600
