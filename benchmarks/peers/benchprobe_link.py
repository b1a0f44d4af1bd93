# /// script
# requires-python = ">=3.12"
# dependencies = ["benchprobe==0.1.1"]
# ///
"""`SCORES.parquet`: time benchprobe's two-stage fit, with its own anchors and priors."""

import json
import sys
import time

import pandas as pd
from benchprobe import irt

scores, spec = pd.read_parquet(sys.argv[1]), irt.estimation_spec()
start = time.perf_counter()
panel = irt.panel_from_long(scores, model="model_id", item="benchmark")
table = irt.ability_table(irt.two_stage_link(panel, spec))
seconds = time.perf_counter() - start
thetas = dict(zip(table["model_id"], table["theta"], strict=True))
print(json.dumps({"seconds": seconds, "result": {"anchors": spec["anchors"], "thetas": thetas}}))
