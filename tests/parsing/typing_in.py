"""Short ways to put stats on a sheet."""

from bot.files.upgrade import upgrade_heading
from bot.parsing.editing import read_text, with_stats
from bot.rules.sheets import Stat


def with_text(sheet, text):
    return read_text(sheet, text).sheet


def with_version_1_stats(sheet, stats):
    """Reads each heading as an import reads those of a version 1 export."""
    return with_stats(
        sheet, [Stat(upgrade_heading(sheet.system, heading), value) for heading, value in stats]
    )
