"""Readers of public price catalogues."""
