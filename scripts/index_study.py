"""Run the simulation study behind the headline's estimator, on a built workspace's panel."""

import argparse

import polars as pl
from threadpoolctl import threadpool_limits

import inferdex
from inferdex.estimators.price_index.study import run_study

DESIGN = """
select month, endpoint, model_id, quality, se, relative_se
from work.index_rows
where sample_id = (select sample_id from index_specs where spec = 'evidence_all' and unit = 'token')
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", nargs="?", default=".")
    parser.add_argument("--runs", type=int, default=300)
    arguments = parser.parse_args()
    with inferdex.connect(arguments.workspace) as connection:
        design = connection.sql(DESIGN).pl()
    with threadpool_limits(1):
        results = run_study(design, runs=arguments.runs, draws=1000, seed=20270102)
    print(results.with_columns(pl.col(pl.Float64).round(3)).write_csv(), end="")
