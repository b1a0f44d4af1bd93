"""The two-parameter logistic model of single answers, within each workload."""

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.eci_curve import logistic
from inferdex.estimators.capability.evidence import spearman
from inferdex.estimators.capability.frames import reason_unless, stack_rows, where_known
from inferdex.estimators.capability.grid import (
    MIN_LINKS,
    NOT_CONVERGED,
    Grid,
    UnsupportedError,
    linked,
)
from inferdex.estimators.capability.latent_trait import Mask, Misfit, Prior, minimise

PRIOR = Prior(ability=1.0, difficulty=2.0**-2, log_slope=0.5**-2)
CURVE_ABILITIES = np.linspace(-4, 4, 81)
NO_SHARED_TASKS = f"no tasks are shared by {MIN_LINKS} configurations"
UNLINKED = "too few shared tasks link it to the other configurations"

_KEY = {"workload": pl.String(), "is_example": pl.Boolean()}
_FLOAT = pl.Float64()
SCHEMAS = {
    "abilities": pl.Schema(
        _KEY
        | {"configuration": pl.String(), "model_id": pl.String(), "n_tasks": pl.Int64()}
        | {"accuracy": _FLOAT, "theta": _FLOAT, "ability": _FLOAT, "se": _FLOAT}
        | {"is_extreme": pl.Boolean(), "reason": pl.String()}
    ),
    "items": pl.Schema(
        _KEY
        | {"task": pl.String(), "n_configurations": pl.Int64(), "accuracy": _FLOAT}
        | {"difficulty": _FLOAT, "slope": _FLOAT}
    ),
    "information": pl.Schema(
        _KEY | {"ability": _FLOAT, "information": _FLOAT, "share_of_peak": _FLOAT}
    ),
    "agreement": pl.Schema(
        _KEY
        | dict.fromkeys(["n_configurations", "n_tasks", "n_with_theta"], pl.Int64())
        | dict.fromkeys(["peak_ability", "top_decile_ability"], _FLOAT)
        | {"spearman": _FLOAT, "accuracy_spearman": _FLOAT, "reason": pl.String()}
    ),
}


def fit_item_responses(responses: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The posterior mode for each workload, and how it agrees with theta.

    `responses` has one row per workload, configuration and task, with the mean `score` of its
    trials, and is_example, model_id and theta. Slopes are positive, so higher is always better.
    """
    parts: dict[str, list[pl.DataFrame]] = {name: [] for name in SCHEMAS}
    for (workload, is_example), rows in sorted(
        responses.partition_by("workload", "is_example", as_dict=True).items()
    ):
        tables = _fit_workload(Grid.of(rows, "configuration", "task"))
        tables["agreement"] = _summarise(tables)
        for name, table in tables.items():
            parts[name].append(
                table.with_columns(workload=pl.lit(workload), is_example=pl.lit(is_example))
            )
    return {name: stack_rows(schema, parts[name]) for name, schema in SCHEMAS.items()}


def _fit_workload(grid: Grid) -> dict[str, pl.DataFrame]:
    score = pl.col("score")
    observed = grid.cells.group_by("configuration", maintain_order=True).agg(
        pl.first("model_id", "theta"),
        n_tasks=pl.len(),
        accuracy=score.mean(),
        is_extreme=(score.min() == 1) | (score.max() == 0),
    )
    try:
        models, items, values = _solve(grid)
    except UnsupportedError as error:
        return {"abilities": observed.with_columns(reason=pl.lit(str(error)))}
    layout = grid.layout.keep(items[grid.layout.item])
    ability, log_slope, difficulty = layout.split(values)
    slope, chance = np.exp(log_slope), logistic(layout.predict(values))
    precision = layout.by_model(slope[layout.item] ** 2 * chance * (1 - chance)) + PRIOR.ability
    counts = np.bincount(grid.layout.item)
    information = np.array(
        [_information(x, slope[items], difficulty[items]) for x in CURVE_ABILITIES]
    )
    item_columns = {
        "task": grid.items,
        "n_configurations": counts,
        "accuracy": grid.layout.by_item(grid.column("score")) / counts,
        "difficulty": difficulty,
        "slope": slope,
    }
    curve_columns = {
        "ability": CURVE_ABILITIES.round(6),
        "information": information,
        "share_of_peak": information / information.max(),
    }
    return {
        "abilities": observed.with_columns(
            ability=where_known(ability, models),
            se=where_known(precision**-0.5, models),
            reason=reason_unless(models, UNLINKED),
        ),
        "items": pl.DataFrame(item_columns).filter(items),
        "information": pl.DataFrame(curve_columns),
    }


def _solve(grid: Grid) -> tuple[Mask, Mask, Floats]:
    counts = np.bincount(grid.layout.item)
    if counts.max() < MIN_LINKS:
        raise UnsupportedError(NO_SHARED_TASKS)
    models, items = linked(grid.layout, np.arange(len(counts)) == counts.argmax())
    kept = items[grid.layout.item]
    layout, score = grid.layout.keep(kept), grid.column("score")[kept]
    means = layout.by_item(score) / counts
    if np.allclose(score, means[layout.item]):
        raise UnsupportedError("no task tells the configurations apart")

    def loss(predictor: Floats) -> Misfit:
        chance = logistic(predictor)
        value = float(np.sum(np.logaddexp(0, predictor) - score * predictor))
        curvature = chance * (1 - chance)
        return Misfit(value, chance - score, curvature, curvature)

    free = layout.join(models, items, items) > 0
    solution = minimise(layout, loss, PRIOR, layout.join(0, 0, 0), free, tolerance=1e-6)
    if not solution.converged:
        raise UnsupportedError(NOT_CONVERGED)
    return models, items, solution.values


def _information(ability: float, slope: Floats, difficulty: Floats) -> float:
    chance = logistic(slope * (ability - difficulty))
    return float(slope**2 @ (chance * (1 - chance)))


def _summarise(tables: dict[str, pl.DataFrame]) -> pl.DataFrame:
    abilities = tables["abilities"]
    if "information" not in tables:
        return abilities.select(pl.first("reason"))
    abilities = abilities.drop_nulls("ability")
    agreement = spearman(abilities["ability", "theta"])
    summary = {
        "n_configurations": abilities.height,
        "n_tasks": tables["items"].height,
        "peak_ability": tables["information"].sort("information", "ability")["ability"][-1],
        "top_decile_ability": abilities["ability"].quantile(0.9, interpolation="linear"),
        "n_with_theta": agreement.n,
        "spearman": agreement.value,
        "accuracy_spearman": spearman(abilities["accuracy", "theta"]).value,
        "reason": agreement.reason,
    }
    return pl.DataFrame([summary])
