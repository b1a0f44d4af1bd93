"""A simulated market whose cost at a fixed accuracy falls at a known rate."""

from datetime import date, timedelta

import numpy as np
import polars as pl
from scipy.special import expit

FIRST_DAY, DAYS = date(2023, 3, 1), 1200


def simulate_runs(
    *,
    models: int,
    budgets: int = 12,
    rate: float = -2.5,
    inefficiency: float = 0.8,
    noise: float = 0.3,
    benchmark: str = "simulated",
    seed: int = 0,
) -> pl.DataFrame:
    """ln cost = logit(accuracy) + rate * years + a model's half-normal inefficiency + noise.

    Each model has one run per budget, from near guessing up to a best score that rises over time.
    """
    rng = np.random.default_rng(seed)
    days = np.sort(rng.integers(DAYS, size=models)).repeat(budgets)
    years = days / 365.25
    best = 0.9 * years - rng.exponential(0.4, models).repeat(budgets)
    logits = -3 + (best + 3) * rng.uniform(size=len(days))
    waste = inefficiency * np.abs(rng.normal(size=models)).repeat(budgets)
    return pl.DataFrame(
        {
            "model": [f"model-{number}" for number in np.arange(models).repeat(budgets)],
            "release_date": [FIRST_DAY + timedelta(int(day)) for day in days],
            "accuracy": expit(logits),
            "cost_usd": np.exp(logits + rate * years + waste + rng.normal(0, noise, len(days))),
        }
    ).with_columns(dataset=pl.lit("simulated"), benchmark=pl.lit(benchmark))
