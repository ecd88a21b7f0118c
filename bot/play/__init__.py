"""One function per thing a user does: rights, rules, log entry."""
