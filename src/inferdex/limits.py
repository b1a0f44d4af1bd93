"""The stated limits on input, and the ways of reading JSON and archives that keep to them."""

import codecs
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

import orjson
import zstandard

from inferdex.errors import InputError

MIB = 1 << 20
MAX_DOCUMENT_BYTES = 256 * MIB  # Parsed whole: a JSON document, a spreadsheet, a zip member.
MAX_LINE_BYTES = 64 * MIB  # One record of a file that is streamed.
MAX_JSON_DEPTH = 1024  # Enforced by orjson.
MAX_COLUMNS = 2_000
MAX_ARCHIVE_MEMBERS = 200_000
# Logs shrink 5 to 50 times. A file may expand to the larger of these two allowances.
MAX_EXPANSION_RATIO = 250
FREE_EXPANSION_BYTES = 64 * MIB

ZIP_ZSTANDARD = 93
DECOMPRESSION_ERRORS = (
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    zstandard.ZstdError,
)


def expansion_allowance(compressed_bytes: int) -> int:
    return max(FREE_EXPANSION_BYTES, MAX_EXPANSION_RATIO * compressed_bytes)


def too_expansive(name: str) -> InputError:
    return InputError(
        name,
        f"it expands to over {MAX_EXPANSION_RATIO} times its size, which is the limit. "
        "If you trust it, unpack it and import the result.",
    )


def require_document_size(size: int, name: str) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(
            name,
            f"it is over {MAX_DOCUMENT_BYTES // MIB} MiB, the limit for a file that is read whole. "
            "Split it, or save it as JSON Lines, CSV or Parquet, which have no limit.",
        )


def parse_json(data: bytes | str, name: str, *, line: int | None = None) -> Any:
    """Parse one JSON value. `line` is where it starts, if it is part of a file."""
    try:
        return orjson.loads(data.removeprefix(codecs.BOM_UTF8) if isinstance(data, bytes) else data)
    except orjson.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg})"
        if "recursion" in error.msg or "depth" in error.msg:
            cause = f"JSON nested over {MAX_JSON_DEPTH} levels deep, which is the limit"
        raise InputError(name, cause, line=line or error.lineno) from None


def read_json(path: Path, name: str) -> Any:
    """Parse a file that holds one JSON document."""
    require_document_size(path.stat().st_size, name)
    return parse_json(path.read_bytes(), name)


def bounded_lines(path: Path, name: str) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number from 1."""
    with path.open("rb", buffering=MIB) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1):
            if len(line) > MAX_LINE_BYTES:
                raise line_too_long(name, number)
            if not line.isspace():
                yield number, line


def line_too_long(name: str, line: int) -> InputError:
    return InputError(name, f"the line is over the limit of {MAX_LINE_BYTES // MIB} MiB", line=line)


@contextmanager
def open_zip(path: Path, name: str) -> Iterator[zipfile.ZipFile]:
    """Open an archive whose members are few enough, and small enough in sum."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError(name, f"the zip archive is damaged or cut short ({error})") from None
    with archive:
        members = archive.infolist()
        if len(members) > MAX_ARCHIVE_MEMBERS:
            raise InputError(name, f"it holds over {MAX_ARCHIVE_MEMBERS:,} files, the limit")
        if sum(member.file_size for member in members) > expansion_allowance(path.stat().st_size):
            raise too_expansive(name)
        yield archive


def zip_names(path: Path) -> list[str]:
    """The members' names, or none if this is no sound archive. For recognising a format."""
    try:
        with open_zip(path, "") as archive:
            return archive.namelist()
    except InputError:
        return []


def member_chunks(archive: zipfile.ZipFile, member: str, name: str) -> Iterator[bytes]:
    """A member's bytes, never more than the archive declared. Zstandard members work too."""
    try:
        info = archive.getinfo(member)
        stream, left, checksum = _open_member(archive, info), info.file_size, 0
        while left and (chunk := stream.read(min(left, MIB))):
            left -= len(chunk)
            checksum = zlib.crc32(chunk, checksum)
            yield chunk
    except KeyError:
        raise InputError(name, f"the archive has no {member}") from None
    except (*DECOMPRESSION_ERRORS, RuntimeError, OSError, ValueError, struct.error) as error:
        raise InputError(name, f"cannot unpack {member} ({error})") from None
    if left or checksum != info.CRC:
        raise InputError(name, f"{member} is damaged or cut short")


def read_member(archive: zipfile.ZipFile, member: str, name: str) -> bytes:
    """A whole member. `name` is the archive's, for messages."""
    if member in archive.NameToInfo:
        require_document_size(archive.getinfo(member).file_size, f"{name}/{member}")
    return b"".join(member_chunks(archive, member, name))


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type != ZIP_ZSTANDARD:
        return archive.open(info)
    # `zipfile` learns Zstandard only in Python 3.14, so take the member's bytes as stored.
    stored = zipfile.ZipInfo(info.orig_filename)
    stored.header_offset, stored.flag_bits = info.header_offset, info.flag_bits
    stored.compress_size = stored.file_size = info.compress_size
    reader = zstandard.ZstdDecompressor().stream_reader(
        archive.open(stored), read_across_frames=True
    )
    return cast("IO[bytes]", reader)
