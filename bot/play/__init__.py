"""One function for each thing a user does: rights, rules, log entry. Each takes a `Table` first."""
