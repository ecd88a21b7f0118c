"""Names and numbers, read as people type them and written as cards show them."""
