"""Readers of pairwise votes."""
