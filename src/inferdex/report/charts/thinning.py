"""Drawing a few items in place of many."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def evenly(items: Sequence[T], most: int) -> list[T]:
    """Evenly spaced items, from the first to the last."""
    count = min(len(items), most)
    return [items[round(n * (len(items) - 1) / max(count - 1, 1))] for n in range(count)]
