import pytest

from support.reports import copy_tables, report_on


@pytest.fixture(scope="session")
def embedded_report(built_workspace):
    return report_on(built_workspace)


@pytest.fixture(scope="session")
def _tables(built_workspace):
    with copy_tables(built_workspace) as db:
        yield db


@pytest.fixture
def tables(_tables):
    """The built tables, to edit. The edits end with the test."""
    _tables.begin()
    yield _tables
    _tables.rollback()
