# /// script
# requires-python = ">=3.11"
# dependencies = ["pyfixest", "pyarrow", "statsmodels"]
# ///
"""Refit the rolling index on each given resample, with pyfixest or statsmodels."""

import json
import sys
import time

import numpy as np
import pandas as pd
import pyfixest
import statsmodels.api as sm

WINDOW = 13


def movement_by_statsmodels(rows):
    design = pd.get_dummies(rows["month"], dtype=float).assign(quality=rows["quality"])
    effects = sm.WLS(rows["y"].to_numpy(), design.to_numpy(), rows["w"].to_numpy()).fit().params
    return effects[-2] - effects[-3]


def movement_by_pyfixest(rows):
    slope = pyfixest.feols("y ~ quality | month", rows, weights="w", vcov="iid").coef().iloc[0]
    adjusted = ((rows["y"] - slope * rows["quality"]) * rows["w"]).groupby(rows["month"]).sum()
    return (adjusted / rows["w"].groupby(rows["month"]).sum()).diff().iloc[-1]


sample, counts = pd.read_parquet(sys.argv[1]), np.load(sys.argv[2])
movement = {"statsmodels": movement_by_statsmodels, "pyfixest": movement_by_pyfixest}[sys.argv[3]]
sample["y"], sample["w"] = np.log(sample["price"]), sample["weight"]
sample["month"] = sample["month"].rank(method="dense").astype(int)
endpoint = sample["endpoint"].rank(method="dense").astype(int) - 1
movement(sample)  # Compiles whatever it compiles.
start, rates = time.perf_counter(), []
for times in counts.T:
    drawn = sample.assign(w=sample["weight"] * times[endpoint]).query("w > 0")
    ends = range(WINDOW, sample["month"].max() + 1)
    windows = (drawn[drawn["month"].between(end - WINDOW + 1, end)] for end in ends)
    rates.append(12 * np.mean([movement(rows) for rows in windows]))
print(json.dumps({"seconds": time.perf_counter() - start, "result": rates}))
