"""Readers of benchmark runs with a cost per task."""
