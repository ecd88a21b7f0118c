"""Sheets and campaigns going out to a file, and coming in from one."""
