"""Price indices on plain data frames. `fit_indices` makes every table; `fit_spec` fits one spec."""
