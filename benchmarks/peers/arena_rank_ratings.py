# /// script
# requires-python = ">=3.11"
# dependencies = ["arena-rank==0.1.1", "pyarrow"]
# ///
"""`VOTES.parquet`: time arena-rank from a frame of raw votes to ratings with intervals."""

import json
import sys
import time

import pandas as pd
from arena_rank.models.bradley_terry import BradleyTerry
from arena_rank.utils.data_utils import PairDataset

votes, runs = pd.read_parquet(sys.argv[1]), []
for _ in range(2):  # The first run compiles.
    start = time.perf_counter()
    dataset = PairDataset.from_pandas(votes)
    fit = BradleyTerry(n_competitors=len(dataset.competitors)).compute_ratings_and_cis(dataset)
    ratings = dict(zip(fit["competitors"], map(float, fit["ratings"]), strict=True))
    runs.append(time.perf_counter() - start)
print(json.dumps({"seconds": min(runs), "result": ratings}))
