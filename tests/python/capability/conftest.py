import pytest


@pytest.fixture(scope="session")
def built(new_replay):
    """A table of the default build."""
    return new_replay().table


@pytest.fixture(scope="session")
def figure(built):
    evidence = built("audit_evidence")
    return lambda measure, subject: evidence.filter(measure=measure, subject=subject)[
        "value"
    ].item()
