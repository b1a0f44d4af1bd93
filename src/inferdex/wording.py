"""How amounts are written, the same in every command and in the report."""

import math


def dollars(amount: float) -> str:
    """The size of an amount to three significant digits, and never fewer than cents."""
    size = abs(float(amount))
    places = max(2, 2 - math.floor(math.log10(size))) if size else 2
    return f"${size:,.{places}f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
