import json
from datetime import date

import numpy as np
import polars as pl
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

from inferdex.estimators.price_index.diagnostics import window_rows
from inferdex.estimators.price_index.resampling import moments
from inferdex.estimators.price_index.study import Method, run_study
from support.paths import CASES, outside

INDEX_CASES = {
    case["id"]: case for case in map(json.loads, (CASES / "faults.jsonl").read_text().splitlines())
}


def by_statsmodels(rows, formula):
    table = rows.with_columns(pl.col("month").cast(pl.String)).to_pandas()
    clusters = {"groups": table["endpoint"].factorize()[0], "use_correction": False}
    return smf.wls(formula, table, weights=table["weight"]).fit(
        cov_type="cluster", cov_kwds=clusters
    )


@pytest.fixture(scope="module")
def published_sample():
    path = outside("expected/index_litellm_estimation_sample.csv.gz")
    return (
        pl.read_csv(path, infer_schema_length=None)
        .with_columns(pl.col("month").str.to_date("%Y-%m"), quality="theta")
        .filter(pl.col("month").is_between(date(2024, 2, 1), date(2026, 8, 1)))
    )


def test_the_rolling_index_reproduces_the_reference_series(fit, published_sample):
    result = fit(published_sample)
    assert result.series["rolling"].rate().value == pytest.approx(-0.8895, abs=5e-5)
    expected = pl.read_csv(outside("expected/index_litellm_series_paper.csv")).drop_nulls(
        "E3b_beta"
    )
    windows = pl.DataFrame(window_rows(result))
    for ours, theirs in {"slope": "beta", "movement": "movement", "movement_se": "se_cr0"}.items():
        assert windows[ours].to_numpy() == pytest.approx(expected[f"E3b_{theirs}"].to_numpy())


@pytest.mark.parametrize("effects", ["", " + C(provider)"])
def test_coefficients_and_clustered_errors_agree_with_statsmodels(fit, simulated, effects):
    last = fit(simulated, provider_effects=bool(effects)).window_fits[-1]
    window = simulated.filter(pl.col("month") >= date(2025, 8, 1))
    theirs = by_statsmodels(window, "np.log(price) ~ C(month) + quality" + effects)
    assert last.levels[1:, 0] == pytest.approx(theirs.params.filter(like="month").to_numpy())
    influence = np.vstack([last.influence[1:, 0], last.slope_influence])
    names = [*theirs.params.filter(like="month").index, "quality"]
    assert influence @ influence.T == pytest.approx(
        theirs.cov_params().loc[names, names].to_numpy()
    )
    assert last.slope[0] == pytest.approx(theirs.params["quality"])


def test_the_time_product_dummy_agrees_with_statsmodels(fit, simulated):
    ours = fit(simulated, window_months=20, all_estimators=True).series["time_product_dummy"]
    theirs = by_statsmodels(simulated, "np.log(price) ~ C(month) + C(endpoint)")
    assert ours.movements[1:].cumsum() == pytest.approx(
        theirs.params.filter(like="month").to_numpy()
    )


def test_double_imputation_is_the_mean_of_two_imputed_indices(fit, simulated):
    months = [simulated.filter(month=date(2025, month, 1)) for month in (1, 2)]
    old, new = (by_statsmodels(rows, "np.log(price) ~ quality") for rows in months)
    imputed = [(new.predict(r.to_pandas()) - old.predict(r.to_pandas())).mean() for r in months]
    ours = fit(simulated, all_estimators=True).series["double_imputation"]
    assert ours.movements[1] == pytest.approx(np.mean(imputed))


@pytest.mark.parametrize("correction", ["none", "error_variance"])
def test_a_bootstrap_draw_equals_a_refit_on_the_resampled_rows(fit, simulated, correction):
    result = fit(simulated, correction, all_estimators=True)
    times = pl.DataFrame({"endpoint": result.cells.endpoints, "n": result.counts[:, 7].astype(int)})
    resampled = (
        simulated.join(times.filter(pl.col("n") > 0), on="endpoint")
        .with_columns(copy=pl.int_ranges("n"))
        .explode("copy")
        .with_columns(endpoint=pl.format("{}/{}", "endpoint", "copy"))
    )
    refit = fit(resampled, correction, all_estimators=True)
    for name in ("pooled", "rolling", "geks_jevons", "double_imputation"):
        assert result.series[name].rate().draws[7] == pytest.approx(refit.series[name].rate().value)


def test_the_corrected_estimators_influence_is_its_derivative(fit, simulated):
    result = fit(simulated, "error_variance")
    nudged = moments(result.cells, 1 + 1e-6 * np.eye(len(result.counts))).levels(result.windows[0])
    change = (nudged - nudged[0] - result.window_fits[0].levels) / 1e-6
    assert change == pytest.approx(result.window_fits[0].influence[:, 0], abs=1e-6)


@pytest.mark.parametrize("estimator", ["rolling", "geks_jevons", "time_product_dummy"])
def test_a_known_rate_is_recovered(fit, simulated, estimator):
    rate = fit(simulated, all_estimators=True).series[estimator].rate().columns()
    assert rate["low"] < -0.8 < rate["high"] < rate["low"] + 0.3


def test_rubins_rules_add_the_spread_between_plausible_values(fit, simulated):
    models = simulated.unique("model_id").sort("model_id")
    noise = np.random.default_rng(0).normal(0, 0.3, (3, models.height))
    values = pl.concat(
        models.select("model_id", draw=draw, theta=pl.col("quality") + noise[draw])
        for draw in range(3)
    )
    alone = [
        next(window_rows(fit(simulated.join(part, on="model_id").with_columns(quality="theta"))))
        for part in values.partition_by("draw")
    ]
    movements, errors = (
        np.array([row[key] for row in alone]) for key in ("movement", "movement_se")
    )
    combined = next(window_rows(fit(simulated, "plausible_values", values)))
    assert combined["movement"] == pytest.approx(movements.mean())
    total = (errors**2).mean() + (1 + 1 / 3) * movements.var(ddof=1)
    assert combined["movement_se"] ** 2 == pytest.approx(total)
    assert combined["naive_movement_se"] > combined["movement_se"]


@settings(max_examples=10)
@given(
    stretch=st.floats(0.01, 400),
    shift=st.floats(-1500, 1500),
    currency=st.floats(1e-4, 1e4),
    order=st.integers(0, 99),
)
def test_units_and_row_order_change_no_rate(fit, simulated, stretch, shift, currency, order):
    changed = simulated.sample(fraction=1, shuffle=True, seed=order).with_columns(
        pl.col("quality") * stretch + shift, pl.col("se") * stretch, pl.col("price") * currency
    )
    one, other = (fit(rows, "error_variance", all_estimators=True) for rows in (simulated, changed))
    for name, series in one.series.items():
        assert other.series[name].rate().columns() == pytest.approx(series.rate().columns())


def test_an_interval_depends_on_the_seed_alone(fit, simulated):
    lows = [fit(simulated, seed=s).series["rolling"].rate().columns()["low"] for s in (1, 1, 2)]
    assert lows[0] == lows[1] != lows[2]


def geks(fit, case_id, **settings):
    rows = pl.DataFrame(INDEX_CASES[case_id]["records"]).select(
        "price",
        month=pl.col("period").str.to_date("%Y-%m"),
        endpoint="product",
        quality=0,
        weight=1,
    )
    return fit(rows, all_estimators=True, **settings).series


def index_levels(series):
    return np.exp(np.concatenate([[0], series.movements[1:].cumsum()]))


def test_a_product_that_returns_stays_in_geks(fit):
    levels = index_levels(geks(fit, "index-re-entry")["geks_jevons"])
    assert levels == pytest.approx(INDEX_CASES["index-re-entry"]["expected"]["index"], abs=1e-6)


@pytest.mark.parametrize("splice", ["movement", "window", "mean"])
def test_each_splice_gives_its_worked_answer(fit, splice):
    series = geks(fit, "index-splices", window_months=3, splice=splice)["geks_jevons"]
    expected = INDEX_CASES["index-splices"]["expected"]["index_by_splice"][splice]
    assert index_levels(series) == pytest.approx(expected, abs=1e-6)


def test_months_with_nothing_in_common_give_a_reason(fit):
    for series in geks(fit, "index-no-overlap").values():
        assert np.isnan(series.rate().value)
        assert series.reason()


def test_the_correction_removes_the_bias_that_plausible_values_add(replay):
    [sample] = replay.table("index_specs").filter(spec="evidence_all")["sample_id"]
    design = replay.table("index_rows").filter(sample_id=sample)
    methods = (Method("plausible_values"), Method("error_variance", 0.25))
    results = run_study(design, runs=15, draws=50, seed=1, cases=("independent",), methods=methods)
    theirs, ours = results["bias"]
    assert theirs < -0.15
    assert abs(ours) < 0.1
