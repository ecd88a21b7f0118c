"""What every cog shares: answering in time, autocomplete, attachments and cards that stay current."""
