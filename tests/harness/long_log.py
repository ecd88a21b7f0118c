"""A database in tests/released, with the log of its main campaign repeated to any length."""

import json
import re
from math import ceil
from pathlib import Path

from tests.harness import loading

SCHEMAS = ("0001", "0002")  # the released ones that this version has to upgrade

_RELEASED = Path(__file__).parents[1] / "released"
_MAIN_CAMPAIGN = "Ashfall"
# The columns that hold an entry's number, and the fields of documents that do.
_NUMBERS = ("number", "refers_to", "revealed_in", "undone_by", "stands_since", "chosen_in", "last_number")
_DOCUMENTS = ("change", "scene")
_NUMBER_IN_A_DOCUMENT = re.compile(r'("(?:started_in|last_next|chosen_in)":)([1-9]\d*)')


def released_rows(schema, entries):
    """Returns each table's rows. The repeats come first, and the log as it was stored comes last."""
    rows = _stored_rows(schema)
    [campaign] = [row for row in rows["campaigns"] if row["name"] == _MAIN_CAMPAIGN]
    log = [entry for entry in rows["entries"] if entry["campaign_id"] == campaign["id"]]
    ids = {entry["id"] for entry in log}
    changes = [change for change in rows["changes"] if change["entry_id"] in ids]
    ids_apart, numbers_apart = max(ids) - min(ids) + 1, campaign["last_number"]

    def moved(row, repeats):
        return _moved(row, repeats * ids_apart, repeats * numbers_apart)

    repeats = ceil((entries - len(rows["entries"])) / len(log))
    for repeat in range(repeats):
        rows["entries"] += [moved(entry, repeat) | {"interaction_id": None} for entry in log]
        rows["changes"] += [moved(change, repeat) for change in changes]
    for row in (*log, *changes):
        row.update(moved(row, repeats))
    for row in (campaign, *rows["standings"], *rows.get("live_cards", ())):
        if row is campaign or row["campaign_id"] == campaign["id"]:
            row.update(_moved(row, 0, repeats * numbers_apart))
    _entry_counter(rows)["seq"] += repeats * ids_apart
    return rows


def posted_buttons(schema, rows):
    """Returns the id of each button that the release posted, by label, for its entry's id in those rows."""
    buttons = json.loads((_RELEASED / schema / "buttons.json").read_bytes())
    moved_by = _entry_counter(rows)["seq"] - _entry_counter(_stored_rows(schema))["seq"]
    for label in buttons.keys() - {"Next turn"}:  # which names a campaign and a turn
        word, entry_id = buttons[label].split(":")
        buttons[label] = f"{word}:{int(entry_id) + moved_by}"
    return buttons


def _stored_rows(schema):
    return loading.rows_of(_RELEASED / schema / "stored.db")


def _moved(row, ids, numbers):
    """Returns the row with its entry's id, and each entry's number in it, that much higher."""

    def raised(field):
        return f"{field[1]}{int(field[2]) + numbers}"

    moved = dict(row)
    for column, value in row.items():
        if not value:
            continue
        if column in ("id", "entry_id"):
            moved[column] = value + ids
        elif column in _NUMBERS:
            moved[column] = value + numbers
        elif column in _DOCUMENTS:
            moved[column] = _NUMBER_IN_A_DOCUMENT.sub(raised, value)
    return moved


def _entry_counter(rows):
    [counter] = [row for row in rows["sqlite_sequence"] if row["name"] == "entries"]
    return counter
