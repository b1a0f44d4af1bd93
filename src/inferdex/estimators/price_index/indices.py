"""Fit every spec, and lay the results out as tables."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from inferdex.estimators.price_index.cells import tabulate
from inferdex.estimators.price_index.comparisons import divergence_rows, sensitivity_row
from inferdex.estimators.price_index.diagnostics import window_rows
from inferdex.estimators.price_index.fit import SpecFit, fit_spec, resample_chain
from inferdex.estimators.price_index.resampling import Resamples
from inferdex.estimators.price_index.schemas import SCHEMAS
from inferdex.estimators.price_index.segments import segment_series
from inferdex.estimators.price_index.series import Series
from inferdex.estimators.price_index.spec import Spec

Row = dict[str, Any]
CHAINS = ("jevons", "matched")
NO_SAMPLE = {
    "token": "no model has both a price and a measure of quality on this scale",
    "task": "too few priced models have tokens per task: "
    "import graded requests, or add tokens_per_task.csv to the workspace",
}


@dataclass(frozen=True)
class IndexSettings:
    draws: int
    seed: int
    min_endpoints: int
    min_segment_endpoints: int
    min_months: int
    min_overlap: float


@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def fit_indices(
    specs: pl.DataFrame,
    rows: pl.DataFrame,
    links: pl.DataFrame,
    plausible: pl.DataFrame,
    segments: pl.DataFrame,
    settings: IndexSettings,
) -> dict[str, pl.DataFrame]:
    """The arguments are the models index_specs, index_rows, matched_links, plausible_values and
    index_segments."""
    out: dict[str, list[Row]] = defaultdict(list)
    rolling: dict[str, tuple[Series, Row]] = {}
    token_fits: dict[str, SpecFit] = {}
    # Only a spec that is also fitted per task needs its per-token fit later.
    per_task = set(specs.filter(unit="task")["spec"])
    for spec, fit in _fits(specs, rows, links, plausible, settings):
        name, key = spec["spec"], {"spec": spec["spec"], "unit": spec["unit"]}
        out["rates"] += [key | row for row in _rate_rows(fit, spec)]
        if fit is None:
            continue
        for estimator, series in fit.series.items():
            out["series"] += [key | {"estimator": estimator} | row for row in _level_rows(series)]
        out["windows"] += [key | row for row in window_rows(fit)]
        if "rolling" not in fit.series:
            continue
        if spec["unit"] == "task":
            if name in token_fits:
                out["divergence"] += [key | row for row in divergence_rows(token_fits[name], fit)]
            continue
        rolling[name] = fit.series["rolling"], spec
        if name in per_task:
            token_fits[name] = fit
        for (segment,), members in segments.filter(spec=name).group_by("segment"):
            series = segment_series(
                fit,
                members["endpoint"],
                min_endpoints=settings.min_segment_endpoints,
                min_months=settings.min_months,
            )
            part = key | {"spec": segment, "estimator": "rolling"}
            out["rates"].append(part | _rate_row(series))
            out["series"] += [part | row for row in _level_rows(series)]
    for name, (series, spec) in rolling.items():
        if spec["based_on"] in rolling:
            reference, varied = rolling[spec["based_on"]]
            row = sensitivity_row(series, reference, is_joint=spec["market"] == varied["market"])
            out["sensitivity"].append({"spec": name} | row)
    return {name: _frame(out[name], schema) for name, schema in SCHEMAS.items()}


def _fits(
    specs: pl.DataFrame,
    rows: pl.DataFrame,
    links: pl.DataFrame,
    plausible: pl.DataFrame,
    settings: IndexSettings,
) -> Iterator[tuple[Row, SpecFit | None]]:
    samples = rows.partition_by("sample_id", as_dict=True)
    chains = links.partition_by("sample_id", "estimator", as_dict=True)
    # Specs on one market's endpoints share their resamples.
    for _, market in specs.sort("market").group_by("market", maintain_order=True):
        endpoints = rows.join(market, on="sample_id", how="semi")["endpoint"]
        resamples = Resamples(endpoints, draws=settings.draws, seed=settings.seed)
        for spec in market.sort("unit", "spec", descending=True).iter_rows(named=True):
            if (sample := samples.get((spec["sample_id"],))) is None:
                yield spec, None
                continue
            values = plausible.filter(variant=spec["theta_variant"])
            cells = tabulate(sample, spec["correction"], values)
            method = Spec(
                window_months=spec["window_months"],
                splice=spec["splice"],
                provider_effects=spec["provider_effects"],
                all_estimators=spec["all_estimators"],
                min_endpoints=settings.min_endpoints,
                min_months=settings.min_months,
                min_overlap=settings.min_overlap,
            )
            fit = fit_spec(cells, method, resamples.counts(cells.endpoints))
            for chain in CHAINS:
                own_links = chains.get((spec["sample_id"], chain), links.clear())
                fit.series[chain] = resample_chain(fit, own_links)
            yield spec, fit


def _rate_rows(fit: SpecFit | None, spec: Row) -> Iterator[Row]:
    if fit is None:
        for estimator in (*CHAINS, "pooled", "rolling", "wedge"):
            yield {"estimator": estimator, "reason": NO_SAMPLE[spec["unit"]]}
        return
    for estimator, series in fit.series.items():
        yield {"estimator": estimator} | _rate_row(series)
    if "rolling" not in fit.series:
        too_short = f"too few months have enough prices for windows of {spec['window_months']}"
        yield from ({"estimator": name, "reason": too_short} for name in ("rolling", "wedge"))
        return
    matched, adjusted = fit.series["matched"], fit.series["rolling"]
    wedge = matched.rate() - adjusted.rate()
    yield (
        _rate_row(adjusted)
        | wedge.columns()
        | {
            "estimator": "wedge",
            "n_dropped_draws": wedge.n_dropped,
            "reason": adjusted.reason() or matched.reason(),
        }
    )


def _rate_row(series: Series) -> Row:
    rate = series.rate()
    return rate.columns() | {
        "first_month": series.months[series.base],
        "last_month": series.months[-1],
        "n_dropped_draws": rate.n_dropped,
        "reason": series.reason(),
    }


def _level_rows(series: Series) -> Iterator[Row]:
    columns = zip(series.months, series.movements, *series.levels(), strict=True)
    for month, movement, level, low, high in columns:
        yield {
            "month": month,
            "level": level,
            "low": low,
            "high": high,
            "movement": movement,
            "base_month": series.months[series.base],
            "reason": f"not linked to the base: {series.why_missing}" if np.isnan(level) else None,
        }


def _frame(rows: list[Row], schema: pl.Schema) -> pl.DataFrame:
    frame = pl.DataFrame({name: [row.get(name) for row in rows] for name in schema}, schema)
    reals = pl.col(pl.Float64)
    return frame.with_columns(pl.when(reals.is_finite()).then(reals))
