"""Reference data that lives beside the checkout. Tests that need it skip when it is absent."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
CASES = ROOT / "tests" / "python" / "cases"


def shared(relative):
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        pytest.skip(f"needs the reference data in ../shared/{relative}")
    return path


def outside(relative):
    return shared(f"outside/{relative}")
