"""Arena's Bradley-Terry ratings, with a tie as half a win, sandwich errors and style control."""

import numpy as np
import polars as pl
from scipy import sparse

from inferdex.estimators.capability.arrow_system import Codes, Floats
from inferdex.estimators.capability.eci_curve import logistic
from inferdex.estimators.capability.frames import stack_rows
from inferdex.estimators.capability.grid import NOT_CONVERGED, UnsupportedError
from inferdex.estimators.capability.vote_graph import find_support

MEAN_RATING, POINTS_PER_LOGIT = 1000.0, 400 / np.log(10)
A_SHARES = {"model_a": 1.0, "model_b": 0.0, "tie": 0.5, "both_bad": 0.5}
MAX_STEPS, MAX_MOVE, TOLERANCE = 100, 2.0, 1e-8
MAX_CONDITION = 1e11
CONFOUNDED = "the votes cannot tell style from strength"

_BOARD = {"board": pl.String(), "is_style_controlled": pl.Boolean()}
RATINGS_SCHEMA = pl.Schema(
    {"model": pl.String(), "rating": pl.Float64(), "se": pl.Float64(), "votes": pl.Int64()}
    | {"vote_group": pl.Int64(), "reason": pl.String()}
)
STYLE_SCHEMA = pl.Schema(
    {"style": pl.String(), "coefficient": pl.Float64(), "se": pl.Float64(), "reason": pl.String()}
)


def rate_boards(battles: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Each board alone, and again under style control where its votes have style counts.

    `battles` has board, model_a, model_b, winner, votes and style, a list of (name, a, b).
    """
    ratings, styles = [], []
    for (board,), rows in sorted(battles.partition_by("board", as_dict=True).items()):
        styled = _with_style_gaps(rows)
        fits = [fit_bradley_terry(rows)[0]]
        if names := [name for name in styled.columns if name not in rows.columns]:
            controlled, effects = fit_bradley_terry(styled, styles=names)
            fits.append(controlled)
            styles.append(
                effects.with_columns(pl.col("style").str.strip_prefix("gap:"), board=pl.lit(board))
            )
        ratings += [
            fit.with_columns(board=pl.lit(board), is_style_controlled=bool(position))
            for position, fit in enumerate(fits)
        ]
    return {
        "ratings": stack_rows(pl.Schema({**_BOARD, **RATINGS_SCHEMA}), ratings),
        "styles": stack_rows(pl.Schema({"board": pl.String(), **STYLE_SCHEMA}), styles),
    }


def fit_bradley_terry(
    battles: pl.DataFrame, *, styles: list[str] | None = None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One board's ratings, with mean 1000, and each style's effect in logits per deviation.

    `battles` has model_a, model_b, winner and perhaps votes. Each column in `styles` says how far
    the first answer has more of that style.
    """
    styles = sorted(styles or [])
    key = ["model_a", "model_b", "winner", *styles]
    votes = pl.col("votes").fill_null(1).sum() if "votes" in battles.columns else pl.len()
    counts = (
        battles.group_by(key)
        .agg(votes=votes.cast(pl.Float64))
        .filter(pl.col("model_a") != pl.col("model_b"), pl.col("votes") > 0)
        .sort(key)
    )
    if unknown := set(counts["winner"].unique()) - set(A_SHARES):
        raise ValueError(f"A winner must be one of {', '.join(A_SHARES)}, not {unknown.pop()!r}")
    if counts.is_empty():
        return RATINGS_SCHEMA.to_frame(), STYLE_SCHEMA.to_frame()
    models = pl.concat([counts["model_a"], counts["model_b"]]).unique().sort()
    a, b = (models.search_sorted(counts[side]).to_numpy().astype(np.intp) for side in key[:2])
    share, weight = counts["winner"].replace_strict(A_SHARES).to_numpy(), counts["votes"].to_numpy()
    support = find_support(a, b, share, len(models))
    used = support.is_fitted[a] & support.is_fitted[b]
    varying = [name for name in styles if counts[name].filter(used).n_unique() > 1]

    n_fitted, failure = int(support.is_fitted.sum()), None
    estimate = se = np.full(n_fitted + len(varying), np.nan)
    if n_fitted:
        place = np.cumsum(support.is_fitted) - 1
        gaps = counts.filter(used).select(varying).to_numpy().reshape(used.sum(), len(varying))
        design = _design(place[a[used]], place[b[used]], n_fitted, gaps, weight[used])
        try:
            estimate, se = _solve(design, share[used], weight[used], n_fitted)
        except UnsupportedError as error:
            failure = str(error)

    points = np.full((2, len(models)), np.nan)
    points[:, support.is_fitted] = POINTS_PER_LOGIT * np.array([estimate, se])[:, :n_fitted]
    ratings = pl.DataFrame(
        {
            "model": models,
            "rating": MEAN_RATING + points[0],
            "se": points[1],
            "votes": np.bincount(np.concatenate([a, b]), np.tile(weight, 2)),
            "vote_group": support.group,
            "reason": pl.Series([reason or failure for reason in support.reason], dtype=pl.String),
        }
    ).with_columns(pl.when(pl.col("reason").is_null()).then(pl.col("rating", "se")))
    fitted = dict(zip(varying, zip(estimate[n_fitted:], se[n_fitted:], strict=True), strict=True))
    effects = [
        (name, *fitted[name], failure)
        if name in fitted
        else (name, None, None, "it never varies among the votes that count")
        for name in styles
    ]
    return (
        stack_rows(RATINGS_SCHEMA, [ratings]),
        pl.DataFrame(effects, STYLE_SCHEMA, orient="row").fill_nan(None),
    )


def _with_style_gaps(battles: pl.DataFrame) -> pl.DataFrame:
    """The votes that have every one of the board's counts, with (a - b) / (a + b) for each."""
    a, b = pl.col("a"), pl.col("b")
    numbered = battles.with_row_index("row")
    gaps = (
        numbered.select("row", "style")
        .drop_nulls()
        .explode("style")
        .unnest("style")
        .drop_nulls()
        .select("row", name="gap:" + pl.col("name"), gap=((a - b) / (a + b)).fill_nan(0))
    )
    if gaps.is_empty():
        return battles
    wide = gaps.pivot("name", index="row", values="gap", aggregate_function="first").drop_nulls()
    return numbered.join(wide, on="row").drop("row")


def _design(a: Codes, b: Codes, n_models: int, gaps: Floats, weight: Floats) -> sparse.csr_array:
    """A column per model, +1 on one side and -1 on the other, then each style as a z-score."""
    centred = gaps - weight @ gaps / weight.sum()
    ones = np.ones(len(a))
    values = np.column_stack([ones, -ones, centred / np.sqrt(weight @ centred**2 / weight.sum())])
    size = n_models + gaps.shape[1]
    columns = np.column_stack([a, b, np.tile(np.arange(n_models, size), (len(a), 1))])
    starts = np.arange(len(a) + 1) * values.shape[1]
    return sparse.csr_array((values.ravel(), columns.ravel(), starts), shape=(len(a), size))


def _solve(
    design: sparse.csr_array, share: Floats, weight: Floats, n_models: int
) -> tuple[Floats, Floats]:
    """The maximum-likelihood estimates, with strengths that sum to zero, and their errors."""
    transposed = design.T.tocsr()

    def gram(per_vote: Floats) -> Floats:
        return np.asarray((transposed @ design.multiply((weight * per_vote)[:, None])).toarray())

    def loss(values: Floats) -> float:
        predictor = design @ values
        return float(weight @ (np.logaddexp(0, predictor) - share * predictor))

    estimate = np.zeros(design.shape[1])
    for _ in range(MAX_STEPS):
        chance = logistic(design @ estimate)
        hessian = gram(chance * (1 - chance))
        # Only differences are identified. This term pins the sum, and cancels in the sandwich.
        hessian[:n_models, :n_models] += hessian.diagonal().mean() / n_models
        try:
            step = np.linalg.solve(hessian, transposed @ (weight * (share - chance)))
        except np.linalg.LinAlgError:
            break
        if np.abs(step).max() < TOLERANCE:
            bread = np.linalg.inv(hessian)
            if np.linalg.norm(hessian, 1) * np.linalg.norm(bread, 1) > MAX_CONDITION:
                break
            variance = ((bread @ gram((share - chance) ** 2)) * bread).sum(axis=1)
            return estimate, np.sqrt(variance.clip(0))
        step *= min(1.0, MAX_MOVE / np.abs(step).max())
        ceiling = loss(estimate) * (1 + 1e-13)
        while loss(estimate + step) > ceiling:
            step /= 2
        estimate = estimate + step
    raise UnsupportedError(CONFOUNDED if design.shape[1] > n_models else NOT_CONVERGED)
