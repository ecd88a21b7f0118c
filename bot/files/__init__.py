"""Sheets and campaigns as files: bytes in, values out, and back."""

from bot.files.exports import campaign_json, sheets_csv, sheets_json, table_csv
from bot.files.uploads import check_size, read_campaign, read_rosters, read_sheets

__all__ = [
    "campaign_json",
    "check_size",
    "read_campaign",
    "read_rosters",
    "read_sheets",
    "sheets_csv",
    "sheets_json",
    "table_csv",
]
