"""The panel of /play. It holds no rules: each tap calls the use case of a command."""
