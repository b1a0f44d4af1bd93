"""Install Inferdex outside the checkout, and do what the docs show."""

import re
import shutil
import subprocess

import pytest
from polars import selectors
from polars.testing import assert_frame_equal

from support.paths import ROOT
from support.processes import query, user_environment

pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def shell(script, folder, tool=None):
    environment = user_environment(PYTHONPATH="")
    if tool:
        environment["PATH"] = f"{tool / 'bin'}:{environment['PATH']}"
    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(folder, requirement):
    shell(f"uv venv -q tool && uv pip install -q --python tool '{requirement}'", folder)
    (folder / "workspace").mkdir()
    return folder / "tool", folder / "workspace"


def package_files(tool):
    package = next(tool.glob("lib/*/site-packages/inferdex"))
    return {path for path in package.rglob("*") if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    shell(f"uv build -q --wheel --out-dir '{folder}'", ROOT)
    tool, workspace = install(folder, next(folder.glob("*.whl")))
    installed = package_files(tool)
    assert "quality adjusted" in shell("inferdex build && inferdex report", workspace, tool)
    assert (workspace / "report.html").is_file()
    assert package_files(tool) == installed
    return tool, workspace


def test_two_builds_give_the_same_numbers(from_wheel, built_workspace):
    listing = "select table_name from duckdb_tables() where schema_name = 'main'"
    for name in query(built_workspace, listing)["table_name"]:
        tables = [query(folder, f"from {name}") for folder in (from_wheel[1], built_workspace)]
        order = [~selectors.float(), selectors.float().round_sig_figs(6)]
        assert_frame_equal(*(table.sort(order) for table in tables), rel_tol=1e-6, abs_tol=1e-7)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.stem
)
def test_the_commands_in_the_docs_work(from_wheel, page, tmp_path):
    """Blocks marked `sh` run here. Those marked `bash` need a network or the reader's own files."""
    tool, workspace = from_wheel
    shutil.copytree(workspace, tmp_path, dirs_exist_ok=True)
    script = "".join(blocks(page, "sh"))
    script += "".join(f"python - <<'END'\n{code}END\n" for code in blocks(page, "python"))
    assert shell(script, tmp_path, tool) or set(tmp_path.iterdir()) != set(workspace.iterdir())


def test_a_git_url_installs_and_builds_as_of_a_date(tmp_path):
    tool, workspace = install(tmp_path, f"git+{ROOT.as_uri()}")
    installed = package_files(tool)
    said = shell("inferdex build --as-of 2025-12-31 && inferdex report", workspace, tool)
    assert package_files(tool) == installed
    assert "Approximate" in said
    assert "to December 2025" in said
    latest = """
        select max(day) < '2026-01-01' from (
            select month as day from price_panel
            union all select release_date from work.scored_models
            union all select timestamp from request_costs
        )
    """
    assert query(workspace, latest).item()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
