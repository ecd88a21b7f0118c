"""What every cog shares: answering in time, autocomplete and attachments."""
