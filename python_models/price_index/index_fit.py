from typing import Any

from inferdex.estimators.price_index.indices import IndexSettings, fit_indices
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    specs = dbt.ref("index_specs")
    rows = dbt.ref("index_rows")
    links = dbt.ref("matched_links")
    plausible = dbt.ref("plausible_values")
    segments = dbt.ref("index_segments")
    draws = dbt.config.meta_get("index_bootstrap_draws")
    seed = dbt.config.meta_get("seed")
    min_endpoints = dbt.config.meta_get("index_min_endpoints")
    min_segment_endpoints = dbt.config.meta_get("index_min_segment_endpoints")
    min_months = dbt.config.meta_get("index_min_months")
    min_overlap = dbt.config.meta_get("index_min_overlap")
    settings = IndexSettings(
        draws=int(draws),
        seed=int(seed),
        min_endpoints=int(min_endpoints),
        min_segment_endpoints=int(min_segment_endpoints),
        min_months=int(min_months),
        min_overlap=float(min_overlap),
    )
    frames = (specs.pl(), rows.pl(), links.pl(), plausible.pl(), segments.pl())
    return pack_tables(fit_indices(*frames, settings))
