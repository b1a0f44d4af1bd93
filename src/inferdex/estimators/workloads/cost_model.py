"""A factor model of log cost, which predicts a configuration's cost on a task it has not run.

Log cost is a configuration's level plus its loadings on a few traits of the task. A two-way fit
is the case of one trait with all loadings equal; real models differ in how much more they think
on a hard task, and families differ in which tasks they find hard.
"""

from dataclasses import dataclass

import numpy as np

from inferdex.estimators.workloads.bootstrap import Floats, Ints

LEVELS = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
MAX_TRAITS = 6
EM_STEPS = 15
# Strengths of the pulls toward the typical configuration or task, in observations.
LOADING_PRIOR = 2.0
TASK_SPREAD_PRIOR = 4.0
SHAPE_PRIOR = 50.0
MIN_VARIANCE = 1e-8


@dataclass(frozen=True)
class Trials:
    """Log costs, with the row (task) and column (configuration) of each."""

    task: Ints
    configuration: Ints
    log_cost: Floats
    shape: tuple[int, int]

    def where(self, keep: np.typing.NDArray[np.bool_]) -> "Trials":
        return Trials(self.task[keep], self.configuration[keep], self.log_cost[keep], self.shape)

    def cell_sums(self, values: Floats | None = None) -> Floats:
        cell = self.task * self.shape[1] + self.configuration
        sums = np.bincount(cell, values, self.shape[0] * self.shape[1])
        return sums.reshape(self.shape).astype(np.float64)

    def quantiles_by_configuration(self, values: Floats) -> Floats:
        """Configurations by LEVELS; one with no trials takes the quantiles of all."""
        ends = np.bincount(self.configuration, minlength=self.shape[1]).cumsum()
        parts = np.split(values[np.argsort(self.configuration, kind="stable")], ends[:-1])
        # These plotting positions are unbiased for the coverage of a further draw.
        return np.array(
            [np.quantile(part if len(part) else values, LEVELS, method="weibull") for part in parts]
        )


@dataclass(frozen=True)
class CostModel:
    """Predictions for cells that the fit did not see. Matrices are tasks by configurations."""

    centre: Floats
    spread: Floats
    shape: Floats  # Each configuration's standardised errors at LEVELS.

    def log_quantiles(self, task: Ints, configuration: Ints) -> Floats:
        cell = (task, configuration, None)
        return np.asarray(self.centre[cell] + self.spread[cell] * self.shape[configuration])


def fit_cost_model(trials: Trials) -> CostModel:
    """Fit the traits, then learn the errors' size and shape from leave-one-cell-out predictions."""
    counts = trials.cell_sums()
    seen = np.minimum(counts, 1)
    n_cells = seen.sum(axis=0)
    means = trials.cell_sums(trials.log_cost) / np.maximum(counts, 1)
    centre, variance = _predict_cell_means(means, seen)

    cell = (trials.task, trials.configuration)
    within = trials.cell_sums((trials.log_cost - means[cell]) ** 2).sum(axis=0)
    spread = np.sqrt(variance + within / np.maximum(counts.sum(axis=0), 1))
    errors = trials.log_cost - centre[cell]

    # Some tasks are erratic for every model. A cell's own errors are left out of its spread.
    sizes = trials.cell_sums(np.abs(errors)) / np.maximum(counts, 1) / spread
    sizes /= np.maximum(sizes.sum(axis=0) / np.maximum(n_cells, 1), MIN_VARIANCE)
    spread *= (sizes.sum(axis=1, keepdims=True) - sizes + TASK_SPREAD_PRIOR) / (
        seen.sum(axis=1, keepdims=True) - seen + TASK_SPREAD_PRIOR
    )

    standardised = errors / spread[cell]
    own_share = (n_cells / (n_cells + SHAPE_PRIOR))[:, None]
    shape = own_share * trials.quantiles_by_configuration(standardised)
    shape += (1 - own_share) * np.quantile(standardised, LEVELS, method="weibull")
    return CostModel(centre, spread, shape)


def _outer(rows: Floats) -> Floats:
    return (rows[:, :, None] * rows[:, None, :]).reshape(len(rows), -1)


def _predict_cell_means(means: Floats, seen: Floats) -> tuple[Floats, Floats]:
    """Factor analysis with missing cells, by EM. Each cell is predicted without its own value."""
    n_tasks, n_configurations = seen.shape
    n_cells = np.maximum(seen.sum(axis=0), 1)
    n_traits = int(np.clip(min(n_configurations // 4, np.median(n_cells) // 15), 1, MAX_TRAITS))
    level = means.sum(axis=0) / n_cells
    centred = (means - level) * seen
    strengths, axes = np.linalg.eigh(centred.T @ centred / np.sqrt(np.outer(n_cells, n_cells)))
    loadings = axes[:, -n_traits:] * np.sqrt(np.maximum(strengths[-n_traits:], 0))
    noise = np.maximum((centred**2).sum(axis=0) / n_cells / 2, MIN_VARIANCE)
    prior = np.diag([MIN_VARIANCE] + [LOADING_PRIOR] * n_traits)

    for _ in range(EM_STEPS):
        precision = ((seen / noise) @ _outer(loadings)).reshape(n_tasks, n_traits, n_traits)
        doubt = np.linalg.inv(precision + np.eye(n_traits))
        traits = np.einsum("tij,tj->ti", doubt, ((means - level) * seen / noise) @ loadings)
        fitted = level + traits @ loadings.T
        doubt_of_fit = doubt.reshape(n_tasks, -1) @ _outer(loadings).T
        fitted_noise = noise

        design = np.column_stack([np.ones(n_tasks), traits])
        moments = (seen.T @ _outer(design)).reshape(-1, n_traits + 1, n_traits + 1)
        moments[:, 1:, 1:] += (seen.T @ doubt.reshape(n_tasks, -1)).reshape(-1, n_traits, n_traits)
        inverse = np.linalg.inv(moments + prior)
        typical = np.concatenate([[level.mean()], loadings.mean(axis=0)])
        coefficients = np.einsum("cij,cj->ci", inverse, means.T @ design + prior @ typical)
        level, loadings = coefficients[:, 0], coefficients[:, 1:]
        squares = (seen * ((means - fitted) ** 2 + doubt_of_fit)).sum(axis=0)
        typical_noise = squares.sum() / n_cells.sum()
        noise = (squares + LOADING_PRIOR * typical_noise) / (n_cells + LOADING_PRIOR) + MIN_VARIANCE

    # A cell pulls the fit toward itself through its task's traits and its model's coefficients.
    task_leverage = np.minimum(doubt_of_fit / fitted_noise, 0.99)
    own_leverage = np.minimum(_outer(design) @ inverse.reshape(n_configurations, -1).T, 0.9)
    kept = (1 - task_leverage) * (1 - own_leverage)
    return (
        np.where(seen, means - (means - fitted) / kept, fitted),
        np.where(seen, fitted_noise / kept, (fitted_noise + doubt_of_fit) * (1 + own_leverage)),
    )
