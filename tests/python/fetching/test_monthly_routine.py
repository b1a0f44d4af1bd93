"""Fetch, build, publish, fetch a newer month, build, and read the revisions."""

import io
import zipfile

import polars as pl
import pytest

from inferdex.workspace import EMBEDDED_DIR
from support.processes import query, run


def serve_month(services, today, cut):
    """An embedded map and the GPQA scores, with one price and one score times `cut`."""
    services.today = today
    listed = pl.read_parquet(EMBEDDED_DIR / "litellm" / "prices.parquet").filter(
        pl.col("captured_at").dt.strftime("%Y-%m") == "2026-09",
        pl.col("service_tier").is_null() & pl.col("min_prompt_tokens").is_null(),
        pl.col("provider").is_in(["openai", "anthropic", "gemini"]),
        pl.col("input_usd_per_mtok") > 0,
        pl.col("output_usd_per_mtok") > 0,
    )
    services.replies[services.litellm] = {
        row["model"]: {
            "litellm_provider": row["provider"],
            "mode": row["mode"],
            "input_cost_per_token": row["input_usd_per_mtok"] / 1e6,
            "output_cost_per_token": row["output_usd_per_mtok"]
            / 1e6
            * (cut if row["model"] == "gpt-5.5" else 1),
        }
        for row in listed.to_dicts()
    }
    scores = pl.read_parquet(EMBEDDED_DIR / "epoch_scores" / "scores.parquet")
    table = scores.filter(benchmark="gpqa_diamond").select(
        pl.col("model").alias("Model version"),
        (pl.col("score") * pl.when(model="gpt-4-0613").then(cut).otherwise(1)).alias("mean_score"),
        pl.col("release_date").alias("Release date"),
        pl.lit(None).alias("Training compute (FLOP)"),
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as hub:
        hub.writestr("gpqa_diamond.csv", table.write_csv())
    services.replies["/data/benchmark_data.zip"] = content.getvalue()


def test_a_newer_month_shows_as_revisions_with_their_causes(services):
    workspace = services.workspace
    serve_month(services, "Fri, 29 Jan 2027 12:00:00 GMT", cut=1)
    for command in ("fetch litellm epoch", "build", "publish 2027-01"):
        run(workspace, *command.split())
    released = pl.read_parquet(workspace / "releases" / "2027-01" / "unrevised_index.parquet")

    serve_month(services, "Fri, 26 Feb 2027 12:00:00 GMT", cut=0.5)
    run(workspace, "fetch", "litellm", "epoch")
    assert "inferdex build" in run(workspace, "publish", "2027-02", succeeds=False)
    assert "February 2027" in run(workspace, "build")

    moved = query(workspace, "from revisions where release = '2027-01' and table_name = 'headline'")
    assert "quality adjusted, per token" in moved["figure"]
    causes = query(workspace, "select cause, subject from revision_causes").rows()
    assert ("new price", "litellm, 2027-02, openai/gpt-5-5") in causes
    assert ("corrected score", "gpt-4-0613, gpqa_diamond") in causes
    assert {cause for cause, _ in causes} == {"new price", "corrected score"}

    unrevised = query(workspace, "from unrevised_index where estimator = 'rolling' order by month")
    assert unrevised["level"][:-1].equals(released.filter(estimator="rolling")["level"])
    [newest] = query(
        workspace,
        "from index_windows where spec = 'headline' and unit = 'token' and month = '2027-02-01'",
    )["movement"]
    assert unrevised["level"].log().diff()[-1] == pytest.approx(newest)
    assert newest < 0
