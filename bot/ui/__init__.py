"""Results in, cards and charts out. Nothing here touches the database or changes state."""
