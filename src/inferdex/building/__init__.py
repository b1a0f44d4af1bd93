"""Safe builds: dbt writes a new database, which replaces the old only if every test passes."""
