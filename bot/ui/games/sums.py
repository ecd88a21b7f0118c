"""Writes the sums that show how a roll's result came about."""


def term(value: int) -> str:
    """Returns a number as it follows another in a sum: "+ 2" or "− 2"."""
    if value < 0:
        return f"− {-value}"
    return f"+ {value}"
