"""Capability scales from benchmark scores, and the audit of them."""
