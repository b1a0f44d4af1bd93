"""Plain tables of the five kinds, as people and spreadsheets save them."""
