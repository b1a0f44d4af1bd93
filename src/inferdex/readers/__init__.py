"""Readers translate one file format into one of the five kinds, and judge nothing."""
