"""Files that are no data at all are refused quickly, and the stated limits hold."""

import gzip
import io
import subprocess
import sys
import zipfile

import polars as pl
import pytest

from inferdex import limits

TABLE = "model,output_tokens\na,1\n"
DEEP = "[" * 100_000 + "]" * 100_000


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def parquet(**columns):
    buffer = io.BytesIO()
    pl.DataFrame(columns).write_parquet(buffer)
    return buffer.getvalue()


BAD_FILES = {
    "empty": (b"", "it is empty"),
    "header only": ("model,output_tokens\n", "no rows to store"),
    "binary": (bytes(range(256)) * 9, "its format is not one"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(99), "its format is not one"),
    "cut gzip": (gzip.compress(TABLE.encode())[:-9], "cut short"),
    "cut zip": (zipped({"a.csv": TABLE})[:-30], "cut short"),
    "cut Parquet": (parquet(model=["a"], output_tokens=[1])[:-20], "cut short"),
    "cut JSON": ('[{"model": "a", "output_tokens": 1}, {"mod', "not valid JSON"),
    "a list as a count": (parquet(model=["a"], output_tokens=[[1]]), "not plain values"),
    "an object as a name": ('{"model": {"a": 1}, "output_tokens": 1}\n', "not a plain value"),
    "deep JSON": (f'{{"model": "a", "output_tokens": 1, "x": {DEEP}}}\n', "nested over 1024"),
    "too wide": ("model,output_tokens" + ",x" * 2000, "over 2,000 columns"),
    "a workbook that is none": (zipped({"xl/workbook.xml": "<"}), "Found nothing to import"),
    "a zip in a zip": (zipped({"a.zip": zipped({"a.csv": TABLE})}), "Found nothing to import"),
}


@pytest.mark.parametrize(("content", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(importer, content, cause):
    assert cause in importer.refusal(content, "bad")


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("MAX_LINE_BYTES", '{"model": "a", "output_tokens": 1}\n' * 120 + "{" + " " * 5000, "line"),
        ("MAX_DOCUMENT_BYTES", '[{"model": "a", "output_tokens": 1}]' + " " * 5000, "read whole"),
        ("MAX_ARCHIVE_MEMBERS", zipped({str(n): "" for n in range(101)}), "over 100 files"),
        ("FREE_EXPANSION_BYTES", gzip.compress(bytes(10**6)), "expands to over 250 times"),
        ("FREE_EXPANSION_BYTES", zipped({"a": bytes(10**6)}), "expands to over 250 times"),
        ("FREE_EXPANSION_BYTES", zipped({"a": gzip.compress(bytes(10**7))}), "expands to over"),
    ],
    ids=["line", "document", "members", "gzip", "zip", "gzip in zip"],
)
def test_each_limit_is_enforced(importer, monkeypatch, limit, content, cause):
    monkeypatch.setattr(limits, limit, 100)
    assert cause in importer.refusal(content, "large")


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux counts it")
def test_a_file_that_expands_to_16_gb_is_refused_in_little_time_and_memory(tmp_path):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(bytes(1 << 24)) * 1024)
    script = (
        "import atexit, re, pathlib; from inferdex.cli import main\n"
        "status = pathlib.Path('/proc/self/status')\n"
        "atexit.register(lambda: print(re.search(r'VmHWM:\\s*(\\d+)', status.read_text())[1]))\n"
        "main()"
    )
    command = [sys.executable, "-c", script, "-C", tmp_path, "import", tmp_path / "bomb.gz"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "expands to over" in done.stderr
    assert int(done.stdout) < 500_000
    assert [path.name for path in (tmp_path / ".inferdex").iterdir()] in ([], ["lock"])


def test_no_member_of_a_zip_lands_outside_the_workspace(importer):
    assert (
        importer.rows(zipped({"../../../../../a.csv": TABLE, "/b.csv": TABLE}), "z.zip").height == 1
    )
    assert not list(importer.workspace.root.parent.parent.rglob("[ab].csv"))
