"""What a release holds. A table is private unless it is listed here."""

_WHOLE = """
    anchor_agreement audit_evidence benchmark_battery benchmark_dif benchmark_saturation
    build_settings ceiling_proximity index_contributions index_divergence index_prices index_rates
    index_sample index_sensitivity index_series index_specs index_windows price_coverage
    price_cross_check price_events price_gaps price_panel price_sample rank_sensitivity
    unrevised_index validity_audit vintage
"""
_OF_FRONTIERS = """
    frontiers frontier_averages frontier_comparison frontier_corners frontier_parameters
    frontier_rates frontier_records frontier_since_debut
"""
_OWN_DATASETS = "(select dataset from frontiers where is_own)"

# The query behind each file. None lets out the user's requests, prices, scores or runs.
CONTENTS: dict[str, str] = {
    **{table: f"from {table}" for table in _WHOLE.split()},
    **{
        table: f"from {table} where dataset not in {_OWN_DATASETS}"
        for table in _OF_FRONTIERS.split()
    },
    **{
        table: f"from {table} where not is_own"
        for table in ("capability", "benchmark_parameters", "board_ratings", "composite_scores")
    },
    "headline": f"from headline where source is null or source not in {_OWN_DATASETS}",
    "price_quarantine": "from price_quarantine where scope = 'market'",
    "crosswalk": "from crosswalk semi join price_panel on crosswalk.name = price_panel.name "
    "and crosswalk.source = price_panel.source",
    "scores": "select * exclude (scope) from work.score_cells where scope = 'public'",
    # A hash proves which file was used. A local file's name could say more than that.
    "input_files": "select * replace (if(is_embedded, file_name, null) as file_name) "
    "from input_files",
}
