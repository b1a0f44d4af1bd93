"""How things are drawn. Nothing here knows a table."""
