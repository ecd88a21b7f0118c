"""Importing 1,000 sheets should cost about ten times what 100 do, in every format."""

import csv
import io
from time import thread_time

from openpyxl import Workbook

from bot.files import open_upload, sheets_csv, sheets_json
from bot.parsing.pasting.reading import read_paste
from bot.records.transfer import CharacterData
from bot.rules.sheets import BLANK, EXAMPLES

ROUNDS = 5


def sheets_xlsx(party):
    book = Workbook()
    for row in csv.reader(io.StringIO(sheets_csv(party).decode("utf-8-sig"))):
        book.active.append([int(cell) if cell.lstrip("-").isdigit() else cell or None for cell in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def seconds(data, filename):
    start = thread_time()
    open_upload(data, filename, None, None)
    return thread_time() - start


def measure() -> list[tuple[str, str, str]]:
    sheets = [read_paste(BLANK[system], stats).sheet for system, stats in EXAMPLES.items()]
    party = [
        CharacterData(name=f"Zoë {number}", sheet=sheets[number % len(sheets)]) for number in range(1_000)
    ]
    rows = []
    for kind, export in (("CSV", sheets_csv), ("XLSX", sheets_xlsx), ("JSON", sheets_json)):
        files = export(party[:100]), export(party)
        # In turns, so that a busy moment slows both. The best round leaves out loading the libraries.
        rounds = [[seconds(data, f"party.{kind}") for data in files] for _ in range(ROUNDS)]
        few, many = map(min, zip(*rounds, strict=True))
        result = f"{many / few:.1f} times ({many * 1000:.0f} ms)"
        rows.append((f"Importing 1,000 sheets from {kind}, against 100", result, "at most about 10 times"))
    return rows


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=" | ")
