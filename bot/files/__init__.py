"""Sheets and campaigns as files: bytes in, values out, and back."""
