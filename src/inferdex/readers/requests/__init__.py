"""Usage logs. Each reader names the counts it finds, and `usage` makes them disjoint."""
