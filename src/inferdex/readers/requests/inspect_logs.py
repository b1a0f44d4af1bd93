"""Inspect's evaluation logs, as `.eval` archives or JSON."""

from collections.abc import Iterator
from zipfile import ZipFile

from inferdex import limits
from inferdex.readers.protocol import Format, InputFile, Notice, Reading, ReadOptions, Skipped
from inferdex.readers.requests import records
from inferdex.readers.requests.fields import Json, blaming, child, children
from inferdex.readers.requests.inspect_samples import Run, sample_calls
from inferdex.readers.requests.usage import as_reading

HEADERS = ("header.json", "_journal/start.json")  # A run in progress has only the second.
ZIP_START = b"PK\x03\x04"
NAME_OFFSET = 30  # Of the first member's name, in a zip archive.

is_json_log = records.marked_by(rb'"eval"\s*:\s*\{', rb'"(task_id|run_id)"\s*:')


def read(file: InputFile, options: ReadOptions) -> Reading:
    found = list(_archive(file) if file.head.startswith(ZIP_START) else _document(file))
    calls = [call for call in found if isinstance(call, dict)]
    if not all(0 <= (call.get("score") or 0) <= 1 for call in calls):
        yield Notice("Scores that do not run from 0 to 1 were left out.")
        for call in calls:
            call["score"] = None
    yield from as_reading(found)


def _document(file: InputFile) -> Iterator[Json | Skipped]:
    log = records.read_document(file)
    with blaming(file.name):
        run, samples = Run.of(log), children(log, "samples")
        for sample in samples:
            yield from sample_calls(run, sample)
        if not samples:
            yield from run.sums(child(log, "stats"), "all")


def _archive(file: InputFile) -> Iterator[Json | Skipped]:
    with limits.open_zip(file.path, file.name) as archive, blaming(file.name):
        # A sample that is written again keeps its name, and the last copy stands.
        members = dict.fromkeys(archive.namelist())
        header_name = next((name for name in HEADERS if name in members), HEADERS[0])
        header = _member(archive, header_name, file)
        run = Run.of(header)
        samples = [m for m in members if m.startswith("samples/") and m.endswith(".json")]
        for member in samples:
            with blaming(f"{file.name}/{member}"):
                yield from sample_calls(run, _member(archive, member, file))
        if not samples:
            yield from run.sums(child(header, "stats"), "all")


def _member(archive: ZipFile, member: str, file: InputFile) -> Json:
    name = f"{file.name}/{member}"
    data = limits.read_member(archive, member, file.name)
    return records.require_object(records.parse(data, name), name)


def _recognises(file: InputFile) -> bool:
    if not file.head.startswith(ZIP_START):
        return is_json_log(file)
    # The first member's name gives away even an archive that is cut short.
    if file.head.startswith(b"_journal/", NAME_OFFSET):
        return True
    names = limits.zip_names(file.path)
    return HEADERS[1] in names or {HEADERS[0], "summaries.json"} <= set(names)


FORMAT = Format(
    name="inspect",
    description="Inspect evaluation logs (.eval and .json)",
    recognises=_recognises,
    read=read,
    rank=40,
)
