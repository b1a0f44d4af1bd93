"""The frontier fits written the plain way: statsmodels, SLSQP, Nelder-Mead and L-BFGS-B.

It shares no code with Inferdex's estimators, so the tests use it as an independent check too.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
import statsmodels.api as sm
from scipy.optimize import minimize
from scipy.special import boxcox, expit, log_ndtr, logit, logsumexp, ndtri

BOUNDS = [(-1, 2), (-8, 8)]
STEP = 1e-5
ROOTS, WEIGHTS = np.polynomial.legendre.leggauss(64)


def design(x, t, *, form, exponents, centre):
    if form == "box_tidwell":
        p, q = boxcox(np.exp(x - centre[0]), exponents[0]), boxcox(t / centre[1], exponents[1])
        return np.column_stack([np.ones_like(x), p, q, p * q])
    t = t - centre[1]
    extra = [x * x, t * t, x * t] if form == "quadratic" else []
    return np.column_stack([np.ones_like(x), x, t, *extra])


def slopes(terms, x, t):
    return (
        (terms(x + STEP, t) - terms(x - STEP, t)) / (2 * STEP),
        (terms(x, t + STEP) - terms(x, t - STEP)) / (2 * STEP),
    )


@dataclass
class PlainSide:
    is_cost: bool
    runs: pl.DataFrame
    nodes: pl.DataFrame
    rate_nodes: pl.DataFrame

    def __post_init__(self):
        self.centre = [values.mean() for values in self.xty(self.runs)[:2]]
        self.curve = self.runs.select(pl.struct("model", "effort").rank("dense") - 1)
        self.curve = self.curve.to_numpy().ravel().astype(int)

    def xty(self, rows):
        accuracy, t = rows["accuracy"].to_numpy(), rows["years"].to_numpy()
        log_cost = np.log(rows["cost_usd"].to_numpy()) if "cost_usd" in rows.columns else None
        return (logit(accuracy), t, log_cost) if self.is_cost else (log_cost, t, accuracy)

    def terms(self, form, exponents):
        return partial(design, form=form, exponents=exponents, centre=self.centre)

    def loss(self, b, matrix, y):
        """The mean loss and its gradient."""
        z = matrix @ b
        if self.is_cost:
            return np.mean((z - y) ** 2), 2 * (z - y) @ matrix / len(y)
        return np.mean(np.logaddexp(0, z) - y * z), (expit(z) - y) @ matrix / len(y)

    def regress(self, model, terms):
        x, t, y = self.xty(self.runs if model == "all" else self.nodes)
        matrix = terms(x, t)
        plain = sm.OLS(y, matrix) if self.is_cost else sm.GLM(y, matrix, sm.families.Binomial())
        b = plain.fit().params
        if model == "envelope":
            limits = self.envelope(terms)
            options = {"maxiter": 500, "ftol": 1e-12}
            b = minimize(
                self.loss, b, (matrix, y), "SLSQP", jac=True, constraints=limits, options=options
            ).x
            if limits["fun"](b).min() < -1e-6:
                return b, np.inf
        return b, self.loss(b, matrix, y)[0]

    def envelope(self, terms):
        name, sign = ("is_cost_corner", -1) if self.is_cost else ("is_accuracy_corner", 1)
        corners = self.runs.filter(pl.col(name), pl.col("accuracy") > 0)
        x, t, y = self.xty(corners)
        if not self.is_cost:
            y = logit(np.where(y < 1, y, 1 - 0.5 / corners["n_samples"].to_numpy()))
        all_x, all_t = self.xty(self.runs)[0], self.xty(self.nodes)[1]
        box = np.repeat([all_x.min(), all_x.max()], 2), np.tile([all_t.min(), all_t.max()], 2)
        in_x, in_t = slopes(terms, *box)
        rows = np.vstack([sign * terms(x, t), in_x, sign * in_t])
        floors = np.append(sign * y, np.zeros(8))
        return {"type": "ineq", "fun": lambda b: rows @ b - floors, "jac": lambda _: rows}

    def fit_regression(self, model, form):
        def profile(exponents):
            return self.regress(model, self.terms(form, exponents))[1]

        exponents = None
        if form == "box_tidwell":
            simplex = {"initial_simplex": [[0, 1], [0.3, 1], [0, 0]], "xatol": 1e-3, "fatol": 1e-7}
            exponents = minimize(
                profile, [0, 1], method="Nelder-Mead", bounds=BOUNDS, options=simplex
            ).x
            if abs(exponents[1]) > 7.95:
                alone = minimize(
                    lambda e: profile([e[0], 1]), [0.1], method="Nelder-Mead", bounds=BOUNDS[:1]
                )
                exponents = [alone.x[0], 1]
        return exponents, *self.regress(model, self.terms(form, exponents))

    def sfa_loss(self, z, y, scale, noise):
        sizes = np.bincount(self.curve)
        if self.is_cost:
            means = np.bincount(self.curve, y - z) / sizes
            within = np.bincount(self.curve, (y - z - means[self.curve]) ** 2)
            total = np.sqrt(noise**2 / sizes + scale**2)
            likelihood = (
                -(sizes - 1) / 2 * np.log(2 * np.pi * noise**2)
                - within / (2 * noise**2)
                + np.log(2 / (total * np.sqrt(2 * np.pi * sizes)))
                - (means / total) ** 2 / 2
                + log_ndtr(means * scale * np.sqrt(sizes) / (noise * total))
            )
            return -likelihood.sum() / len(y)
        z = z - np.outer(ndtri((3 + ROOTS) / 4), scale[self.curve])
        by_node = np.array([np.bincount(self.curve, row) for row in y * z - np.logaddexp(0, z)])
        return -logsumexp(by_node, axis=0, b=WEIGHTS[:, None] / 2).sum() / len(y)

    def fit_sfa(self, model, form, exponents, b):
        x, t, y = self.xty(self.runs)
        times = np.bincount(self.curve, t) / np.bincount(self.curve) - self.centre[1]
        free = [] if exponents is None else list(exponents)

        def loss(values):
            log_scale, trend, log_noise = values[:3]
            z = self.terms(form, values[3:5])(x, t) @ values[-len(b) :]
            scale = np.exp(log_scale + (model == "sfa_varying") * trend * times)
            return self.sfa_loss(z, y, scale, np.exp(log_noise))

        bounds = [(None, None)] * 3 + BOUNDS[: len(free)] + [(None, None)] * len(b)
        options = {"ftol": 1e-12, "gtol": 1e-7}
        found = minimize(loss, [0, 0, 0, *free, *b], bounds=bounds, options=options)
        return found.x[3:5], found.x[-len(b) :], found.fun

    def rates(self, models, forms):
        for form in forms:
            fits = {}
            for model in models:
                if model.startswith("sfa"):
                    fits[model] = self.fit_sfa(model, form, *fits["all"][:2])
                else:
                    fits[model] = self.fit_regression(model, form)
                exponents, b, loss = fits[model]
                rows = self.rate_nodes if model in ("grid", "envelope") else self.runs
                in_x, in_t = slopes(self.terms(form, exponents), *self.xty(rows)[:2])
                rate = (in_t @ b).mean() / (1 if self.is_cost else -(in_x @ b).mean())
                yield f"{'cost' if self.is_cost else 'accuracy'}_{model}", form, rate, loss


def plain_fits(
    frontiers,
    runs,
    fit_nodes,
    rate_nodes,
    *,
    models=("grid", "envelope", "all", "sfa", "sfa_varying"),
    forms=("linear", "quadratic", "box_tidwell"),
):
    """One row per frontier, estimator and form, from the same frames as `fit_frontiers`."""
    rows = []
    for key, grid in frontiers.select("frontier_id", "default_grid").iter_rows():
        own = runs.filter(frontier_id=key)
        nodes = fit_nodes.filter(frontier_id=key, is_for_charts=False)
        by_cost = nodes.filter(side="accuracy")
        for side in (
            PlainSide(
                True,
                own.filter(pl.col("accuracy") > 0, pl.col("accuracy") < 1),
                nodes.filter(side="cost"),
                rate_nodes.filter(frontier_id=key, grid=grid),
            ),
            PlainSide(False, own, by_cost, by_cost),
        ):
            with np.errstate(all="ignore"):
                rows += [(key, *row) for row in side.rates(models, forms)]
    columns = ["frontier_id", "estimator", "form", "plain_rate", "plain_loss"]
    return pl.DataFrame(rows, columns, orient="row")


def disagreements(fitted, plain):
    """Fits whose quarterly declines are over half a point apart, unless ours has the lower loss.

    A fit that fell back to a time exponent of 1 solves another problem, and is not compared.
    """
    keys = ["frontier_id", "estimator", "form"]
    both = plain.join(fitted["rates"], keys).join(fitted["parameters"], keys, how="left")
    gap = ((pl.col("rate") / 4).exp() - (pl.col("plain_rate") / 4).exp()).abs()
    agrees = (gap < 0.005) | (pl.col("loss") < pl.col("plain_loss"))
    is_other = pl.col("note").str.contains("time exponent").fill_null(False)
    return both.filter(~agrees.fill_null(False) & ~is_other)
