"""What the `threefold` command does for whoever hosts the bot."""
