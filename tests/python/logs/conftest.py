import pytest

from inferdex.readers.requests import body_blocks, responses
from support.logs import read_log, write_lines


@pytest.fixture(scope="module")
def read_records(tmp_path_factory):
    """Write records as JSON Lines, and read them back."""
    path = tmp_path_factory.mktemp("logs") / "log.jsonl"
    return lambda records, format_name=None: read_log(write_lines(path, records), format_name)


@pytest.fixture
def in_blocks(monkeypatch):
    """From the call on, read even small files of responses as large ones are read."""

    def start(block_bytes=body_blocks.BLOCK_BYTES):
        monkeypatch.setattr(responses, "SMALL_FILE_BYTES", 0)
        monkeypatch.setattr(body_blocks, "BLOCK_BYTES", block_bytes)

    return start
