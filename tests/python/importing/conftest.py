import itertools

import polars as pl
import pytest

from inferdex.errors import InferdexError
from inferdex.importing import ImportOptions, import_paths
from inferdex.storage.imports import verified_parts
from inferdex.workspace import Workspace


class Importer:
    """Imports content as a file, each time into a new workspace."""

    def __init__(self, folder):
        self._folders = (folder / str(number) for number in itertools.count())

    def rows(self, content, name="data.csv", **options):
        """The stored rows. `content` is text, bytes, or a function that writes a path."""
        folder = next(self._folders)
        folder.mkdir()
        if callable(content):
            content(folder / name)
        else:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        self.workspace = Workspace(folder / "workspace")
        self.report = import_paths(self.workspace, [folder / name], ImportOptions(**options))
        return pl.read_parquet([path for _, path in verified_parts(self.workspace)])

    def refusal(self, content, name="data.csv", **options):
        with pytest.raises(InferdexError) as refused:
            self.rows(content, name, **options)
        assert not self.workspace.imports.exists()
        assert name in str(refused.value)
        return str(refused.value)


@pytest.fixture(scope="module")
def importer(tmp_path_factory):
    return Importer(tmp_path_factory.mktemp("importing"))
