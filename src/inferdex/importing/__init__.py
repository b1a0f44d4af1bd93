"""Store users' files in a workspace."""

from inferdex.importing.importer import import_paths
from inferdex.importing.options import ImportOptions
from inferdex.importing.report import ImportReport

__all__ = ["ImportOptions", "ImportReport", "import_paths"]
