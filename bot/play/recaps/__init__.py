"""The recap of a session, which is read from the log."""
