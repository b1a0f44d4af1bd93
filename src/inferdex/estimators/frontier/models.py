"""The paper's models on one side of one frontier, and the rate that each implies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from inferdex.estimators.frontier.fitting import Envelope, Fit, Points, Problem
from inferdex.estimators.frontier.forms import BoxTidwell, Form, Polynomial
from inferdex.estimators.frontier.losses import FractionalLogit, SquaredError
from inferdex.estimators.frontier.sides import Side
from inferdex.estimators.frontier.solver import NoFitError
from inferdex.estimators.frontier.stochastic import AccuracyLikelihood, CostLikelihood

# The parameters of each form, exponents included. A fit needs at least as many models.
FORM_SIZES = {"linear": 3, "quadratic": 6, "box_tidwell": 6}
MODELS = ["grid", "envelope", "all", "sfa", "sfa_varying"]
MIN_LOGIT_RISE = 0.05  # From the cheapest run to the dearest. The rate divides by this slope.
MAX_RATE = 40.0  # Log points a year: a factor of 20,000 a quarter.
MIN_LIKELIHOOD_GAIN = 1e-7
MIN_NOISE = 1e-3  # In log cost.
NO_INEFFICIENCY = "no inefficiency is found, so this is the fit to all runs"


@dataclass(frozen=True)
class Estimate:
    fit: Fit
    rate: float  # Of log cost at a fixed accuracy, per year.
    n_points: int


def estimate_side(side: Side) -> Iterator[tuple[str, str, Estimate | str]]:
    """Each model in each form, with its estimate or the reason that it has none."""
    for form_name in FORM_SIZES:
        with np.errstate(all="ignore"):  # A wild trial step overflows, and is then rejected.
            fits = _fit_models(side, form_name)
            estimates = {
                model: fit if isinstance(fit, str) else _estimate(side, model, fit)
                for model, fit in fits.items()
            }
        for model, estimate in estimates.items():
            yield f"{side.name}_{model}", form_name, estimate


def _fit_models(side: Side, form_name: str) -> dict[str, Fit | str]:
    try:
        form = _identified_form(side, form_name)
    except NoFitError as error:
        return dict.fromkeys(MODELS, str(error))
    loss = SquaredError if side.is_cost else FractionalLogit
    on_grid = Problem(loss(side.node_responses), side.nodes)
    on_runs = Problem(loss(side.run_responses), side.runs)
    fits = {"grid": _attempt(on_grid.fit, form), "all": _attempt(on_runs.fit, form)}
    # Each harder model starts from the simpler one that it extends, and shares its failure.
    extensions: list[tuple[str, str, Callable[[Fit], Fit]]] = [
        ("envelope", "grid", replace(on_grid, envelope=_envelope(side)).refit),
        ("sfa", "all", partial(_stochastic_frontier, side)),
        ("sfa_varying", "sfa", partial(_with_varying_spread, side)),
    ]
    for model, simpler, extend in extensions:
        base = fits[simpler]
        fits[model] = base if isinstance(base, str) else _attempt(extend, base)
    return {model: fits[model] for model in MODELS}


def _attempt(fit: Callable[..., Fit], start: Form | Fit) -> Fit | str:
    try:
        return fit(start)
    except NoFitError as error:
        return str(error)


def _identified_form(side: Side, form_name: str) -> Form:
    """The form, if the runs can pin it down. A grid alone would always seem to."""
    x, t = side.runs
    if side.n_models < FORM_SIZES[form_name]:
        raise NoFitError(f"fewer than {FORM_SIZES[form_name]} models score between 0 and 1")
    probe = Polynomial(side.t_centre, is_quadratic=form_name != "linear")
    for points in (side.interior, side.nodes):
        terms = probe.terms(*points)
        if np.linalg.matrix_rank(terms @ terms.T, rtol=1e-13, hermitian=True) < len(terms):
            varied = "accuracy" if side.is_cost else "cost"
            raise NoFitError(f"the runs vary too little in date or {varied}")
    if form_name != "box_tidwell":
        return probe
    if min(t.min(), side.rate_nodes.t.min()) <= 0:
        raise NoFitError("a run is older than the time origin")
    return BoxTidwell(float(x.mean()), side.t_centre)


def _envelope(side: Side) -> Envelope:
    x, t = side.runs.x, side.nodes.t
    rectangle = Points(np.repeat([x.min(), x.max()], 2), np.tile([t.min(), t.max()], 2))
    return Envelope(side.corners, side.corner_heights, rectangle, -1 if side.is_cost else 1)


def _likelihood(side: Side, n_drivers: int) -> CostLikelihood | AccuracyLikelihood:
    times = side.curves.means(side.runs.t) - side.t_centre
    drivers = np.array([np.ones_like(times), times])[:n_drivers]
    likelihood = CostLikelihood if side.is_cost else AccuracyLikelihood
    return likelihood(side.run_responses, side.curves, drivers)


def _stochastic_frontier(side: Side, plain: Fit) -> Fit:
    if side.is_cost and plain.loss < MIN_NOISE**2:
        raise NoFitError("the runs lie on one surface, with no noise to split")
    likelihood = _likelihood(side, 1)
    note = "; ".join(filter(None, [NO_INEFFICIENCY, plain.note]))
    collapsed = replace(plain, loss=likelihood.loss_without_inefficiency(plain.loss), note=note)
    start = likelihood.start(plain.form.terms(*side.runs), plain.coefficients)
    if start is None:
        return collapsed
    fit = _with_noise(side, Problem(likelihood, side.runs).fit(plain.form, start))
    return fit if fit.loss < collapsed.loss - MIN_LIKELIHOOD_GAIN else collapsed


def _with_varying_spread(side: Side, base: Fit) -> Fit:
    if NO_INEFFICIENCY in (base.note or ""):
        return base
    problem = Problem(_likelihood(side, 2), side.runs)
    return _with_noise(side, problem.fit(base.form, np.insert(base.parameters, 1, 0.0)))


def _with_noise(side: Side, fit: Fit) -> Fit:
    if side.is_cost and fit.parameters[-fit.n_terms - 1] < np.log(MIN_NOISE):
        raise NoFitError("noise cannot be told from inefficiency")
    return fit


def _estimate(side: Side, model: str, fit: Fit) -> Estimate | str:
    is_on_grid = model in ("grid", "envelope")
    points = side.rate_nodes if is_on_grid else side.runs
    rate = float(fit.t_slope(points).mean())
    if not side.is_cost:
        cost_slope = float(fit.x_slope(points).mean())
        if cost_slope * np.ptp(side.runs.x) < MIN_LOGIT_RISE:
            return "fitted accuracy does not rise with cost"
        rate = -rate / cost_slope
    if not abs(rate) < MAX_RATE:
        return "the fitted rate is too steep to be identified"
    return Estimate(fit, rate, len(side.nodes.x if is_on_grid else side.runs.x))
