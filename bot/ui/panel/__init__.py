"""The cards and controls of /play."""
