"""Records in, cards and charts out."""
