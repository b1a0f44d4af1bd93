# /// script
# requires-python = "==3.11.*"
# dependencies = [
#   "PriceIndexCalc", "pandas<2", "numpy<2", "pyarrow<15", "scikit-learn", "seaborn",
#   "statsmodels",
# ]
# ///
"""GEKS-Jevons and the time-product dummy by PriceIndexCalc, in rolling windows with its splices."""

import json
import sys
import time

import numpy as np
import pandas as pd
from PriceIndexCalc.pandas_modules import extension_methods
from PriceIndexCalc.pandas_modules.index_methods import multilateral_methods

SPLICES = {"movement": "movement_splice", "window": "wisp", "half": "hasp", "mean": "mean_pub"}
LAGS = 12

rows = pd.read_parquet(sys.argv[1]).rename(columns={"endpoint": "id"}).sort_values("month")
rows["quantity"] = 1 / rows["price"]  # Equal spending, so that its weights are equal.
months = list(rows["month"].unique())
start, result = time.perf_counter(), {}
for name, method in {"geks_jevons": "geks", "time_product_dummy": "tpd"}.items():
    revisions = pd.DataFrame(np.nan, index=range(len(months)), columns=range(len(months)))
    for end in range(LAGS, len(months)):
        window = rows[rows["month"].isin(months[end - LAGS : end + 1])].copy()
        bilateral = "jevons" if method == "geks" else "tornqvist"
        levels = multilateral_methods(window, method=method, bilateral_method=bilateral)
        revisions.iloc[end - LAGS : end + 1, end] = levels.to_numpy().ravel()
    for splice, function in SPLICES.items():
        spliced = getattr(extension_methods, function)(revisions, LAGS)
        result[f"{name} {splice}"] = np.log(spliced.to_numpy().ravel()).tolist()
print(json.dumps({"seconds": time.perf_counter() - start, "result": result}))
