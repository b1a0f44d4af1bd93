"""Turn the paths that a user typed into files to read, and unpack those that are compressed."""

import bz2
import glob
import gzip
import lzma
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

import zstandard

from inferdex import limits
from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile
from inferdex.workspace import Workspace

DECOMPRESSORS: dict[re.Pattern[bytes], Callable[[BinaryIO], Any]] = {
    re.compile(rb"\x1f\x8b"): gzip.open,
    re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"): bz2.open,
    re.compile(rb"\xfd7zXZ\x00"): lzma.open,
    re.compile(rb"\x28\xb5\x2f\xfd"): lambda packed: zstandard.open(packed),
}


@dataclass(frozen=True)
class Found:
    path: Path
    name: str
    is_named: bool  # Asked for by name, so that it is an error if no format fits.


def find_files(paths: Iterable[str | os.PathLike[str]], workspace: Workspace) -> list[Found]:
    own = {
        path.resolve()
        for path in (workspace.imports, workspace.releases, workspace.scratch, workspace.database)
    }
    found: dict[Path, Found] = {}
    for given in paths:
        path = Path(given).expanduser()
        pattern = str(path)
        matches = [pattern] if path.exists() else glob.glob(pattern, recursive=True)  # noqa: PTH207
        if not matches:
            raise InputError(_as_text(given), "there is no such file or folder")
        for match in map(Path, sorted(matches)):
            for file in _walk(match, own) if match.is_dir() else [match]:
                found.setdefault(file, Found(file, _as_text(file), is_named=file == path))
    return list(found.values())


def _walk(folder: Path, left_out: set[Path]) -> Iterator[Path]:
    """The files below a folder, but for hidden ones. Links to folders are not followed."""
    real_folder = folder.resolve()
    for path in sorted(folder.iterdir()):
        if _is_clutter(path.name) or real_folder / path.name in left_out:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(path, left_out)


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))


def _as_text(path: str | os.PathLike[str]) -> str:
    return os.fsencode(path).decode(errors="replace")


def as_plain_file(found: Found, scratch: Path) -> InputFile:
    """The file itself, or a copy in `scratch` if it is a pipe or compressed."""
    file = InputFile(found.path, found.name)
    if not found.path.is_fifo() and not found.path.is_file():
        raise InputError(found.name, "it is not a file")
    if found.path.is_fifo():
        with found.path.open("rb") as stream:
            file = InputFile(_write(scratch / "piped", _chunks(stream)), found.name)
    for magic, decompress in DECOMPRESSORS.items():
        if magic.match(file.head):
            chunks = _decompressed(file, decompress)
            return InputFile(_write(scratch / "plain" / found.path.stem, chunks), found.name)
    return file


def _decompressed(file: InputFile, decompress: Callable[[BinaryIO], Any]) -> Iterator[bytes]:
    size = 0
    try:
        with file.path.open("rb") as packed, decompress(packed) as stream:
            for chunk in _chunks(stream):
                # Judged on what has been read so far, so that a refusal comes early.
                if (size := size + len(chunk)) > limits.expansion_allowance(packed.tell()):
                    raise limits.too_expansive(file.name)
                yield chunk
    except (*limits.DECOMPRESSION_ERRORS, OSError) as error:
        raise InputError(file.name, f"it is damaged or cut short ({error})") from None


def unpack_zip(file: InputFile, scratch: Path) -> list[Found]:
    """Lay an archive out as the folder that it was, since some formats span several files."""
    found = []
    with limits.open_zip(file.path, file.name) as archive:
        for member in sorted(set(archive.namelist())):
            # Dots are clutter too, so no member can land outside `scratch`.
            steps = [s for s in PurePosixPath(re.sub(r"[\\:]", "/", member)).parts if s.strip("/")]
            if steps and not member.endswith("/") and not any(map(_is_clutter, steps)):
                chunks = limits.member_chunks(archive, member, file.name)
                path = _write(scratch.joinpath(*steps), chunks)
                found.append(Found(path, f"{file.name}/{member}", is_named=False))
    return found


def _chunks(stream: Any) -> Iterator[bytes]:
    return iter(lambda: stream.read(limits.MIB), b"")


def _write(path: Path, chunks: Iterable[bytes]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        stream.writelines(chunks)
    return path
