"""Readers of benchmark scores and published ratings."""
