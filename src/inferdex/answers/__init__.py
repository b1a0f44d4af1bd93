"""The wording of the read-only commands. They query finished tables, and import nothing heavy."""
