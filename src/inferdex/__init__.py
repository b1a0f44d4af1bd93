"""Inferdex: what AI costs, and how fast that is changing."""

from inferdex.database import connect
from inferdex.errors import InferdexError

__all__ = ["InferdexError", "connect"]
