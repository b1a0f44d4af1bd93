import os
import subprocess
import sys

import pytest
from filelock import FileLock
from hypothesis import settings

from support.paths import ROOT

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25)
settings.load_profile("seeded")

# The tests' own build of the embedded data, apart from anything imported into the checkout.
TEST_WORKSPACE = ROOT / "target" / "check"
TEST_TARGET = TEST_WORKSPACE / "dbt"
BUILD_INPUTS = ["data", "macros", "models", "python_models", "seeds", "src", "tests"]


def _is_built():
    results = TEST_TARGET / "run_results.json"
    if not results.exists():
        return False
    inputs = [ROOT / "dbt_project.yml"]
    inputs += [path for folder in BUILD_INPUTS for path in (ROOT / folder).rglob("*.*")]
    return "INFERDEX_TEST_AS_BUILT" in os.environ or all(
        path.stat().st_mtime <= results.stat().st_mtime
        for path in inputs
        if path.suffix != ".pyc" and ROOT / "tests" / "python" not in path.parents
    )


@pytest.fixture(scope="session")
def built_workspace():
    """The folder of a default build, made again if the project has changed since."""
    TEST_WORKSPACE.mkdir(parents=True, exist_ok=True)
    with FileLock(TEST_WORKSPACE / "lock"):
        if not _is_built():
            subprocess.run(
                [sys.executable, "-m", "dbt.cli.main", "build", "--target-path", TEST_TARGET],
                cwd=ROOT,
                env=os.environ | {"INFERDEX_WORKSPACE": str(TEST_WORKSPACE)},
                check=True,
            )
    return TEST_WORKSPACE


@pytest.fixture(scope="session")
def new_replay(built_workspace):
    """Makes replays; for property tests, and for fixtures that several tests share."""
    from support.replay import Replay

    return lambda: Replay(built_workspace / "inferdex.duckdb", TEST_TARGET)


@pytest.fixture
def replay(new_replay):
    return new_replay()


@pytest.fixture
def run_cli(capsys, monkeypatch):
    """Run `inferdex ARGS...` in this process. Returns the exit code, output and errors."""
    from inferdex.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["inferdex", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        code = stopped.value.code or 0
        if isinstance(code, str):
            code, err = 1, err + code
        return subprocess.CompletedProcess(arguments, code, out, err)

    return run
