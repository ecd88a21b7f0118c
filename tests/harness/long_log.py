"""The database in tests/released/0001, with the log of its main campaign repeated to any length."""

import json
from math import ceil
from pathlib import Path

from tests.harness import loading

RELEASE = Path(__file__).parents[1] / "released" / "0001"
_CAMPAIGN, _LAST_NUMBER, _LAST_ID = 3, 41, 47
_NUMBERS = ("number", "refers_to", "revealed_in", "undone_by")


def released_rows(entries):
    """Returns each table's rows. The repeats come first, and the log as it was stored comes last."""
    rows = loading.rows_of(RELEASE / "stored.db")
    log = [entry for entry in rows["entries"] if entry["campaign_id"] == _CAMPAIGN]
    ids = {entry["id"] for entry in log}
    changes = [change for change in rows["changes"] if change["entry_id"] in ids]
    repeats = ceil((entries - len(rows["entries"])) / len(log))
    for repeat in range(repeats):
        rows["entries"] += [_moved_entry(entry, repeat) | {"interaction_id": None} for entry in log]
        rows["changes"] += [_moved_change(change, repeat) for change in changes]
    for entry in log:
        entry.update(_moved_entry(entry, repeats))
    for change in changes:
        change.update(_moved_change(change, repeats))
    [campaign] = [row for row in rows["campaigns"] if row["id"] == _CAMPAIGN]
    campaign["last_number"] += repeats * _LAST_NUMBER
    _entry_counter(rows)["seq"] += repeats * _LAST_ID
    return rows


def posted_buttons(rows):
    """Returns the id of each button that the release posted, by label, for its entry's id in those rows."""
    buttons = json.loads((RELEASE / "buttons.json").read_bytes())
    moved_by = _entry_counter(rows)["seq"] - _LAST_ID
    for label in buttons.keys() - {"Next turn"}:  # which names a campaign and a turn
        word, entry_id = buttons[label].split(":")
        buttons[label] = f"{word}:{int(entry_id) + moved_by}"
    return buttons


def _moved_entry(entry, repeats):
    numbers = {column: entry[column] + repeats * _LAST_NUMBER for column in _NUMBERS if entry[column]}
    return entry | numbers | {"id": entry["id"] + repeats * _LAST_ID}


def _moved_change(change, repeats):
    return change | {"entry_id": change["entry_id"] + repeats * _LAST_ID}


def _entry_counter(rows):
    [counter] = [row for row in rows["sqlite_sequence"] if row["name"] == "entries"]
    return counter
