"""The settings that make one index differ from another."""

from dataclasses import dataclass
from typing import Literal

Splice = Literal["movement", "window", "half", "mean"]
Correction = Literal["none", "plausible_values", "error_variance"]


@dataclass(frozen=True)
class Spec:
    window_months: int = 13
    splice: Splice = "movement"
    provider_effects: bool = False
    all_estimators: bool = False  # Adds GEKS, the time-product dummy and double imputation.
    min_endpoints: int = 2  # In a window, for its regression to count.
    min_months: int = 1  # That a rolling index must cover beyond its base.
    min_overlap: float = 0.0  # Of two adjacent months' ranges of quality.
