import csv
import io
import json
import re
import subprocess
import sys

import pytest

from inferdex.answers.catalogue import analyses
from support.paths import ROOT
from support.processes import query


@pytest.fixture
def ask(built_workspace, run_cli):
    return lambda *arguments: run_cli("-C", built_workspace, *arguments)


@pytest.mark.parametrize("name", analyses())
def test_every_analysis_answers_its_question(ask, name):
    assert analyses()[name].question.endswith("?")
    result = ask("sql", name, "--format", "csv")
    assert (result.returncode, result.stderr) == (0, "")
    assert "," in result.stdout.splitlines()[0]


def test_every_public_table_and_column_is_described_in_the_database(built_workspace):
    for listing in ("duckdb_tables()", "duckdb_columns()"):
        described = query(
            built_workspace, f"from {listing} where schema_name = 'main' and not internal"
        )
        assert described.height > 12
        assert all(described["comment"])


def test_every_dbt_test_is_shown_to_fail_somewhere():
    python = "".join(path.read_text() for path in (ROOT / "tests" / "python").rglob("test_*.py"))
    names = {path.stem for path in (ROOT / "tests").rglob("*.sql")}
    assert names - set(re.findall(r"assert_\w+", python)) == set()


def test_sql_lists_describes_and_suggests(ask):
    assert "price_panel" in ask("sql", "--tables").stdout
    assert "Log points a year" in ask("sql", "--describe", "headline").stdout
    assert "Did you mean headline" in ask("sql", "headlin").stderr
    assert "read-only" in ask("sql", "drop table headline").stderr


def test_a_formula_stays_text_in_csv(ask):
    shown = ask("sql", "select '=1+1' as name, -1 as number", "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(shown)))[1] == ["'=1+1", "-1"]


def test_price_shows_the_days_price_with_its_origin(ask):
    arguments = ["gpt-4o-2024-08-06", "--on", "2025-01-15", "--provider", "openai"]
    rows = json.loads(ask("price", *arguments, "--format", "json").stdout)
    assert {row["input_usd_per_mtok"] for row in rows if row["service_tier"] == "standard"} == {2.5}
    assert "sha256" in rows[0]["origin"]
    assert "[1] litellm" in ask("price", *arguments).stdout


@pytest.mark.parametrize("name", ["gpt4o-min", "gpt-4o-mini'$a"])
def test_price_suggests_near_names_on_a_miss(ask, name):
    assert re.search(r"Did you mean .*gpt-4o-mini", ask("price", name).stderr)


@pytest.mark.parametrize(
    "command", ["price gpt-4o", "spend", "sql headline", "choose --workload gsm8k"]
)
def test_read_only_commands_import_nothing_heavy(built_workspace, command):
    arguments = ["-X", "importtime", "-m", "inferdex", "-C", built_workspace, *command.split()]
    result = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=True
    )
    assert not re.findall(r"\| +(dbt|scipy|pandas|polars)$", result.stderr, re.MULTILINE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nsead = 1", "line 2: there is no setting 'sead'"),
        ('seed = "1; drop table x"', "whole number"),
        ('task_suite = "{{ env_var(1) }}"', "plain text"),
    ],
)
def test_a_bad_setting_is_refused(tmp_path, run_cli, text, cause):
    (tmp_path / "inferdex.toml").write_text(text)
    assert cause in run_cli("-C", tmp_path, "build").stderr
