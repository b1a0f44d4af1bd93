from datetime import date, datetime

import polars as pl
import pytest

from inferdex.importing import import_paths
from support.paths import outside


def only_specs(replay, *names):
    """Fewer specs and draws, so that a replay is quick."""
    replay.settings["index_bootstrap_draws"] = 200
    variants = replay.table("index_variants")
    return replay.replace("index_variants", variants.filter(pl.col("spec").is_in(names)))


def rate(replay, estimator="rolling", unit="token"):
    rates = replay.table("index_rates").filter(spec="headline", estimator=estimator, unit=unit)
    return rates.row(0, named=True)


def test_the_headline_bridges_on_one_period(replay):
    rows = {row["measure"]: row for row in replay.table("headline").to_dicts()}
    steps = [row for row in rows.values() if row["step"] and not row["reason"]]
    assert len(steps) == 4
    assert {(row["first_month"], row["last_month"]) for row in steps} == {
        (steps[0]["first_month"], date(2026, 8, 1))
    }
    assert all(row["low"] <= row["rate"] <= row["high"] for row in steps)
    assert rows["wedge"]["rate"] == pytest.approx(-rows["quality adjusted"]["change_from_previous"])
    assert "import" in rows["cheapest per task"]["reason"]
    assert "tokens_per_task.csv" in rows["quality adjusted per task"]["reason"]


def test_another_reseller_of_a_maker_priced_model_moves_nothing(new_replay):
    before, after = (only_specs(new_replay(), "headline", "every_endpoint") for _ in range(2))
    resold = [
        {"model": "reseller/gpt-4o-2024-08-06", "provider": "reseller", "source": "litellm"}
        | {
            "scope": "market",
            "captured_at": day,
            "input_usd_per_mtok": 9,
            "output_usd_per_mtok": 30,
        }
        for day in before.table("stored.prices").filter(source="litellm")["captured_at"].unique()
        if day > datetime(2025, 6, 1)
    ]
    stored = pl.concat(
        [before.table("stored.prices"), pl.DataFrame(resold)], how="diagonal_relaxed"
    )
    after.replace("stored.prices", stored)
    assert after.table("index_sample").equals(before.table("index_sample"))
    assert rate(after) == pytest.approx(rate(before))
    old, new = (r.table("index_sensitivity")["rate"].item() for r in (before, after))
    assert old != pytest.approx(new)


def offers(histories, thetas=None):
    prices = [
        {"source": "litellm", "month": date(2026, month, 1), "provider": "p", "endpoint": name}
        | {"model_id": name, "model_key": name, "is_makers_price": True}
        | {"input_usd_per_mtok": price, "output_usd_per_mtok": price}
        for name, history in histories.items()
        for month, price in enumerate(history, 1)
        if price
    ]
    thetas = [
        {"variant": "published", "model_id": name, "theta": theta, "se": 0.0}
        for name, theta in zip(histories, thetas or range(len(histories)), strict=True)
    ]
    return prices, thetas


def with_market(replay, histories, thetas=None):
    prices, thetas = offers(histories, thetas)
    return (
        only_specs(replay, "headline")
        .replace("scored_prices", prices)
        .replace("theta_variants", thetas)
    )


def test_the_matched_chain_bridges_a_gap_that_jevons_skips(replay):
    with_market(replay, {"a": [8, 8, 8], "b": [8, None, 2]})
    assert rate(replay, "jevons")["rate"] == 0
    assert rate(replay, "matched")["rate"] == pytest.approx(-0.693147 * 6)


@pytest.mark.parametrize(
    ("histories", "thetas"),
    [
        ({}, None),
        ({"a": [1] * 12}, None),
        ({name: [1] for name in "abcdefghijkl"}, None),
        ({name: [1, 1] for name in "abcdefghijkl"}, [1] * 12),
        ({"a": [8, None], "b": [None, 2]}, None),
    ],
    ids=["nothing", "one model", "one month", "all ties", "nothing in common"],
)
def test_degenerate_markets_give_reasons(replay, histories, thetas):
    with_market(replay, histories, thetas)
    for estimator in ("pooled", "rolling", "wedge"):
        assert rate(replay, estimator)["reason"]
    assert replay.table("headline").filter(measure="quality adjusted")["reason"].item()


def test_a_workspace_row_adds_a_spec_or_changes_one(replay, tmp_path):
    (tmp_path / "index_variants.csv").write_text(
        "spec,based_on,window_months,input_ratio\nmine,paper,9,\nheadline,,,5\n"
    )
    specs = replay.use_workspace(tmp_path, kinds=[]).table("index_specs").filter(spec="mine")
    assert specs["sample", "window_months", "input_ratio"].rows() == [("endpoint", 9, 5)]


def test_an_imported_table_of_tokens_gives_the_per_task_index(replay, tmp_path):
    derived = pl.read_csv(outside("prices/artificial_analysis/derived_tokens_2026-08-09.csv"))
    derived.select(
        suite=pl.lit("gpqa"), model="name", input_tokens="gpqa_in", output_tokens="gpqa_out"
    ).drop_nulls().write_csv(tmp_path / "tokens_per_task.csv")
    only_specs(replay, "headline", "window_7", "window_25").use_workspace(tmp_path, kinds=[])
    assert rate(replay, unit="task")["low"] < rate(replay, unit="task")["high"]
    chosen = replay.table("index_divergence").filter("is_selected")
    assert sorted(chosen["route"]) == ["bootstrap", "contrast_first", "marginal"]
    assert (chosen["n_months"] >= 12).all()
    assert chosen["divergence"].to_list() == pytest.approx(
        chosen["task_rate"] - chosen["token_rate"]
    )


def test_graded_requests_give_the_per_task_index(replay, tmp_path):
    import_paths(tmp_path, [outside("requests/epoch_attempts.parquet")])
    only_specs(replay, "headline").use_workspace(tmp_path, kinds=["requests"])
    assert replay.table("suite_tokens").height >= 20
    assert rate(replay, "pooled", "task")["rate"] is not None
    assert "too few months" in rate(replay, "rolling", "task")["reason"]
    priced = replay.table("request_costs")
    assert priced["list_cost_usd"].count() / priced.height >= 0.85
    assert (priced["list_cost_usd"].is_null() == priced["unpriced_reason"].is_not_null()).all()


def test_the_buyers_index_weights_price_changes_by_spend(replay):
    spend = [("a", 1, 100, 1), ("b", 1, 100, 3), ("a", 2, 200, 1), ("b", 2, 100, 3), ("c", 3, 1, 1)]
    replay.replace(
        "spend_by_quarter_hour",
        [
            {"model": model, "starts_at": datetime(2026, month, 1), "is_example": False}
            | {"output_tokens": tokens, "output_usd": usd}
            for model, month, tokens, usd in spend
        ],
    )
    index = replay.table("buyer_index")
    assert index["level"].to_list() == pytest.approx([100, 100 * 0.5**0.25, None])
    assert "no model in common" in index["reason"][2]
    assert index["market_adjusted_level"][0] == 100


def test_a_nominal_series_is_deflated_by_the_index(replay):
    levels = replay.table("index_series").filter(spec="headline", estimator="rolling")
    first, last = replay.table("deflated_spending").filter(estimator="rolling").to_dicts()
    old, new = (levels.filter(month=row["month"])["level"].item() for row in (first, last))
    assert last["real_usd"] == pytest.approx(last["nominal_usd"] * old / new)


def test_a_lost_contribution_fails_the_build(replay):
    replay.replace("index_contributions", replay.table("index_contributions").slice(1))
    assert replay.failures("assert_contributions_sum_to_the_movement").height == 1


def test_a_price_counted_twice_fails_the_build(replay):
    replay.replace("index_sample", [{"endpoint": "a", "weight": 1.0}] * 2)
    assert replay.failures("assert_each_price_counts_once_in_the_headline").height == 1
