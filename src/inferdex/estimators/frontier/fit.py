"""Every fit of every frontier, as tables."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from typing import Any

import numpy as np
import polars as pl

from inferdex.estimators.frontier.debut import rates_since_debut
from inferdex.estimators.frontier.fitting import Fit
from inferdex.estimators.frontier.forms import BoxTidwell
from inferdex.estimators.frontier.models import FORM_SIZES, MODELS, Estimate, estimate_side
from inferdex.estimators.frontier.sensitivity import grid_variants, left_out_variants
from inferdex.estimators.frontier.sides import Side, accuracy_side, cost_points, cost_side
from inferdex.estimators.frontier.surfaces import with_fitted_values

TEXT, COUNT, REAL = pl.String(), pl.Int64(), pl.Float64()
FIT_KEY = {"frontier_id": COUNT, "estimator": TEXT, "form": TEXT}
COEFFICIENTS = {
    "linear": ["intercept", "b_x", "b_t"],
    "quadratic": ["intercept", "b_x", "b_t", "b_xx", "b_tt", "b_xt"],
    "box_tidwell": ["intercept", "b_x", "b_t", "b_xt"],
}
OTHER_PARAMETERS = [
    *["x_exponent", "t_exponent", "t_centre"],
    *["inefficiency_scale", "inefficiency_trend", "noise_sd", "loss"],
]
SURFACE_VALUES = ["accuracy", "cost_usd", "fitted_accuracy", "fitted_cost_usd", "rate"]
SCHEMAS = {
    "rates": pl.Schema({**FIT_KEY, "rate": REAL, "n_points": COUNT, "reason": TEXT}),
    "parameters": pl.Schema(
        {
            **FIT_KEY,
            **dict.fromkeys(COEFFICIENTS["quadratic"] + OTHER_PARAMETERS, REAL),
            "note": TEXT,
        }
    ),
    "variants": pl.Schema(
        {**FIT_KEY, "variant_kind": TEXT, "variant": TEXT, "rate": REAL, "n_points": COUNT}
    ),
    "since_debut": pl.Schema(
        {"frontier_id": COUNT, "quarters": COUNT, "rate": REAL, "n_levels": COUNT}
    ),
    "surfaces": pl.Schema(
        {
            "frontier_id": COUNT,
            "side": TEXT,
            "form": TEXT,
            "day": pl.Date(),
            "level_step": COUNT,
            **dict.fromkeys(SURFACE_VALUES, REAL),
        }
    ),
}
# Model 1's forms that the paper reports, with the one that it prefers first.
HEADLINE_FORMS = ["box_tidwell", "linear"]

Row = dict[str, Any]
Estimates = dict[tuple[str, str], Estimate | str]


def fit_frontiers(
    frontiers: pl.DataFrame, runs: pl.DataFrame, fit_nodes: pl.DataFrame, rate_nodes: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """The tables of `SCHEMAS`. Each argument has the columns of the dbt model of its name.

    Every frontier gets a row of `rates` for each estimator and form, with a rate or a reason.
    """
    runs = runs.sort(runs.columns).with_columns(curve=pl.struct("model", "effort").rle_id())
    runs_of = _split(runs.cast({"curve": COUNT}), "frontier_id")
    nodes_of = _split(fit_nodes.sort("years", "level_step"), "frontier_id", "side", "is_for_charts")
    grid_names = rate_nodes["grid"].unique().sort()
    rate_nodes = rate_nodes.filter(pl.col("accuracy") < 1).sort("date_step", "level_step")
    grid_of = _split(rate_nodes, "frontier_id", "grid")

    rows: dict[str, list[Row]] = defaultdict(list)
    surfaces = [pl.DataFrame(schema=SCHEMAS["surfaces"])]
    in_order = frontiers.sort("frontier_id").select("frontier_id", "default_grid", "reason")
    for key, default_grid, reason in in_order.iter_rows():
        if reason is not None:
            rows["rates"] += _without_rates(key, reason)
            continue
        own_runs, cost_nodes = runs_of[key,], nodes_of[key, "cost", False]
        cost = cost_side(own_runs, cost_nodes, grid_of[key, default_grid])
        for side in (cost, accuracy_side(own_runs, nodes_of[key, "accuracy", False])):
            estimates = {(name, form): found for name, form, found in estimate_side(side)}
            for table, row in _estimate_rows(side, estimates):
                rows[table].append({"frontier_id": key, **row})
            headline = _headline_fits(side, estimates)
            if form := next(iter(headline), None):
                fitted = with_fitted_values(headline[form], side, nodes_of[key, side.name, True])
                surfaces.append(fitted.with_columns(form=pl.lit(form)))
            if side.is_cost:
                grids = {name: grid_of[key, name] for name in grid_names}
                for table, row in _headline_rows(side, headline, own_runs, cost_nodes, grids):
                    rows[table].append({"frontier_id": key, **row})

    tables = {name: pl.DataFrame(rows[name], schema) for name, schema in SCHEMAS.items()}
    return tables | {"surfaces": pl.concat(surfaces, how="diagonal").select(*SCHEMAS["surfaces"])}


def _split(rows: pl.DataFrame, *keys: str) -> dict[tuple[Any, ...], pl.DataFrame]:
    return defaultdict(rows.clear, rows.partition_by(*keys, as_dict=True))


def _without_rates(key: int, reason: str) -> Iterator[Row]:
    for side, model, form in product(("cost", "accuracy"), MODELS, FORM_SIZES):
        yield {"frontier_id": key, "estimator": f"{side}_{model}", "form": form, "reason": reason}


def _estimate_rows(side: Side, estimates: Estimates) -> Iterator[tuple[str, Row]]:
    for (estimator, form), estimate in estimates.items():
        names = {"estimator": estimator, "form": form}
        if isinstance(estimate, str):
            yield "rates", {**names, "reason": estimate}
        else:
            yield "rates", {**names, "rate": estimate.rate, "n_points": estimate.n_points}
            yield "parameters", names | _parameters(side, form, estimate.fit)


def _parameters(side: Side, form: str, fit: Fit) -> Row:
    row: Row = dict(zip(COEFFICIENTS[form], fit.form.reported(fit.coefficients), strict=True))
    if isinstance(fit.form, BoxTidwell):
        row |= {"x_exponent": fit.form.x_exponent, "t_exponent": fit.form.t_exponent}
    if own := list(fit.parameters[: -fit.n_terms]):
        row["noise_sd"] = np.exp(own.pop()) if side.is_cost else None
        row["inefficiency_scale"] = np.exp(own.pop(0))
        row["inefficiency_trend"] = own[0] if own else None
    return row | {"t_centre": side.t_centre, "loss": fit.loss, "note": fit.note}


def _headline_fits(side: Side, estimates: Estimates) -> dict[str, Fit]:
    found = {form: estimates[f"{side.name}_grid", form] for form in HEADLINE_FORMS}
    return {form: each.fit for form, each in found.items() if isinstance(each, Estimate)}


def _headline_rows(
    side: Side,
    fits: dict[str, Fit],
    runs: pl.DataFrame,
    nodes: pl.DataFrame,
    grids: dict[str, pl.DataFrame],
) -> Iterator[tuple[str, Row]]:
    points = {name: cost_points(grid) for name, grid in grids.items() if grid.height}
    for form, fit in fits.items():
        for variant in chain(grid_variants(fit, points), left_out_variants(fit, side, nodes)):
            values = ("cost_grid", form, *variant)
            yield "variants", dict(zip(SCHEMAS["variants"].names()[1:], values, strict=True))
    if "box_tidwell" in fits:
        for quarters, rate, n_levels in rates_since_debut(fits["box_tidwell"], side, runs):
            yield "since_debut", {"quarters": quarters, "rate": rate, "n_levels": n_levels}
