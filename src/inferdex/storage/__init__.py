"""Stored data: the embedded snapshot, imports and releases."""
