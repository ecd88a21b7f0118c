"""Reads sheets and campaigns from uploaded files, and writes them as files."""

from bot.files.exports import campaign_json, sheets_csv, sheets_json, table_csv
from bot.files.uploads import check_size, open_upload, read_campaign, read_upload

__all__ = [
    "campaign_json",
    "check_size",
    "open_upload",
    "read_campaign",
    "read_upload",
    "sheets_csv",
    "sheets_json",
    "table_csv",
]
