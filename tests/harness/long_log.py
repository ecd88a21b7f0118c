"""The database in tests/released/0001, with the log of its main campaign repeated to any length."""

from math import ceil
from pathlib import Path

from tests.harness import loading

RELEASE = Path(__file__).parents[1] / "released" / "0001"
_CAMPAIGN, _LAST_NUMBER, _LAST_ID = 3, 41, 47
_NUMBERS = ("number", "refers_to", "revealed_in", "undone_by")


def released_rows(entries):
    """Returns each table's rows. The repeats come earlier in the log, so posted buttons keep their ids."""
    rows = loading.rows_of(RELEASE / "stored.db")
    log = [entry for entry in rows["entries"] if entry["campaign_id"] == _CAMPAIGN]
    ids = {entry["id"] for entry in log}
    changes = [change for change in rows["changes"] if change["entry_id"] in ids]
    repeats = ceil((entries - len(rows["entries"])) / len(log))
    for repeat in range(repeats):
        back = (repeat + 1) * _LAST_ID + 1
        for entry in log:
            keys = {"id": entry["id"] - back, "interaction_id": None}
            rows["entries"].append(_renumbered(entry, (repeats - 1 - repeat) * _LAST_NUMBER) | keys)
        rows["changes"] += [change | {"entry_id": change["entry_id"] - back} for change in changes]
    for entry in log:
        entry.update(_renumbered(entry, repeats * _LAST_NUMBER))
    next(row for row in rows["campaigns"] if row["id"] == _CAMPAIGN)["last_number"] += repeats * _LAST_NUMBER
    return rows


def _renumbered(entry, by):
    return entry | {column: entry[column] and entry[column] + by for column in _NUMBERS}
