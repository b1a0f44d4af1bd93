"""The report's sections. Each reads finished tables, and words what it finds in them."""

from duckdb import DuckDBPyConnection

from inferdex.report.blocks import Report
from inferdex.report.sections.capability import capability_section
from inferdex.report.sections.data import data_section
from inferdex.report.sections.frontiers import frontiers_section
from inferdex.report.sections.prices import prices_section
from inferdex.report.sections.summary import dateline, summary_section
from inferdex.report.sections.workloads import has_own_requests, workloads_section


def compose_report(db: DuckDBPyConnection) -> Report:
    sections = [prices_section(db), frontiers_section(db), capability_section(db)]
    sections.insert(0 if has_own_requests(db) else len(sections), workloads_section(db))
    return Report(dateline(db), [summary_section(db), *sections, data_section(db)])
