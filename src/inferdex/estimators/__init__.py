"""Estimators: typed, pure functions over polars frames. They know nothing of files or dbt."""
