"""One small catalogue with every trap in it, captured monthly but for April."""

from datetime import date, datetime

import polars as pl
import pytest

MONTHS = [1, 2, 3, 5, 6]


def listed(model, prices, provider="a", **columns):
    return [
        {"model": model, "provider": provider, "source": "litellm", "scope": "market"}
        | {"captured_at": datetime(2026, month, 28), "mode": "chat", "file_name": f"{month}.json"}
        | {
            "input_usd_per_mtok": price and float(price),
            "output_usd_per_mtok": price and 4.0 * price,
        }
        | columns
        for month, price in zip(MONTHS, prices, strict=True)
        if price != "-"
    ]


CATALOGUE = [
    *listed("steady", [1] * 5),
    *listed("other", [1] * 5, "b"),
    *listed("late", ["-", 1, 1, 1, 1], "c"),
    *listed("cut", [10, 10, 2, 2, 2]),
    *listed("jumpy", [1, 16, 1, 1, 1]),
    *listed("slipped", [1, 1, 1e6, 1, 1]),
    *listed("retiring", [1, 1, "-", "-", "-"]),
    *listed("returning", [1, "-", 1, 1, 1]),
    *listed("blank", [1, None, 1, 1, 1]),
    *listed("a/eu/steady", [9] * 5),
    *listed("us.acme.steady", [9] * 5),
    *listed("steady:free", [0] * 5),
    *listed("steady", [0.5] * 5, service_tier="batch"),
    *listed("steady", [2] * 5, min_prompt_tokens=200_000),
    *listed("ft:steady", [9] * 5),
    *listed("steady-latest", [9] * 5),
    *listed("vectors", [9] * 5, mode="embedding"),
    *listed("steady-audio", [9] * 5),
    *listed("mine", [9] * 5, scope="own"),
]


@pytest.fixture(scope="module")
def market(new_replay):
    return new_replay().replace("stored.prices", CATALOGUE)


def history(market, model):
    months = pl.concat([market.table("price_panel"), market.table("price_gaps")], how="diagonal")
    rows = months.filter(endpoint=f"a/{model}").sort("month")
    return [row["reason"] or row["input_usd_per_mtok"] for row in rows.to_dicts()]


@pytest.mark.parametrize(
    ("model", "expected"),
    {
        "steady": [1, 1, 1, "no capture", 1, 1],
        "cut": [10, 10, 2, "no capture", 2, 2],
        "jumpy": [1, "quarantined", 1, "no capture", 1, 1],
        "slipped": [1, 1, "quarantined", "no capture", 1, 1],
        "retiring": [1, 1, "retired", "retired", "retired", "retired"],
        "blank": [1, "no posted price", 1, "no capture", 1, 1],
    }.items(),
)
def test_each_month_is_a_price_or_a_gap_with_its_reason(market, model, expected):
    assert history(market, model) == expected


def test_only_each_providers_own_channel_enters(market):
    assert market.table("price_panel")["input_usd_per_mtok"].is_in([1.0, 2.0, 10.0]).all()


def test_other_tiers_are_kept_for_pricing_requests(market):
    spells = market.table("price_spells").filter(name="steady")
    assert sorted(spells["input_usd_per_mtok"]) == [0.5, 1, 2]


def test_a_quarantine_gives_its_evidence(market):
    evidence = dict(market.table("price_quarantine")["name", "evidence"].rows())
    assert evidence.keys() == {"jumpy", "slipped"}
    assert "$5 to $80 and then to $5" in evidence["jumpy"]


def test_months_before_the_third_provider_are_a_prologue(market):
    prologue = market.table("price_panel").filter("is_prologue")
    assert set(prologue["month"]) == {date(2026, 1, 1)}


def test_entries_exits_and_returns_are_recorded(market):
    events = market.table("price_events").filter(endpoint="a/returning")
    assert events["event"].to_list() == ["entry", "exit", "return"]


def test_the_known_slips_and_jumps_stay_out_of_the_real_panel(replay):
    assert replay.table("price_panel")["input_usd_per_mtok"].max() < 1000
    names = replay.table("price_quarantine")["name"]
    assert names.str.starts_with("wandb/").any()
    assert (names == "gemini-1.5-pro").any()


def test_the_checking_sample_is_a_twentieth_with_origins(replay):
    sample = replay.table("price_sample")
    assert sample.height / replay.table("price_panel").height == pytest.approx(0.05, abs=0.002)
    assert sample["origin"].str.contains("sha256").all()


def test_a_ruling_replaces_the_rule_for_a_divergence(replay, tmp_path):
    first = replay.table("price_cross_check").filter(rule="unexplained").row(0, named=True)
    (tmp_path / "divergence_rulings.csv").write_text(
        f"endpoint,ruling\n{first['endpoint']},promo\n"
    )
    ruled = replay.use_workspace(tmp_path, kinds=[]).table("price_cross_check")
    assert ruled.filter(endpoint=first["endpoint"], month=first["month"])["verdict"][0] == "promo"


def test_a_lost_month_fails_the_build(replay):
    replay.replace("price_gaps", replay.table("price_gaps").slice(1))
    assert replay.failures("assert_every_endpoint_month_is_observed_or_a_gap").height


def test_a_doubled_listing_fails_the_build(replay):
    replay.replace("price_listings", [{"model": "m"}, {"model": "m"}])
    assert replay.failures("assert_each_listing_has_one_identity").height == 1
