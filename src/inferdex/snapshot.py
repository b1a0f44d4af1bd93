"""Remake `data/` from the source files: `python -m inferdex.snapshot SOURCE_DIR [PART...]`."""

import argparse
import gzip
import hashlib
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import polars as pl

from inferdex.kinds import Kind, conform
from inferdex.readers.protocol import InputFile, ReadOptions, Rows
from inferdex.readers.registry import formats
from inferdex.workspace import EMBEDDED_DIR

# Each folder of data/, with the source files that it is made from and their formats.
PARTS: dict[str, dict[str, str]] = {
    "litellm": {"prices/litellm/*.gz": "litellm_prices", "prices/tokencost/*.gz": "litellm_prices"},
    "openrouter": {"prices/openrouter/history.json.gz": "openrouter_history"},
    "epoch_scores": {"scores/benchmark_scores.parquet": "benchprobe_scores"},
    "artificial_analysis": {"scores/artificial_analysis_*.csv": "artificial_analysis_scores"},
    "arena_boards": {"scores/arena_boards_*.json": "arena_boards"},
    "arena_votes": {"battles/chatbotarena_*.json": "arena_pair_counts"},
    "aider": {"runs/aider_runs.csv": "aider_runs"},
    "argrouter": {"requests/argrouter_*.csv": "argrouter"},
    "paretobandit": {"requests/paretobandit_*.csv": "paretobandit"},
}


def read_part(part: str, source_dir: Path) -> dict[Kind, pl.DataFrame]:
    """The stored rows of one folder of `data/`."""
    versions = dict(pl.read_csv(source_dir / "MANIFEST.csv").select("file", "version").iter_rows())
    batches: dict[Kind, list[pl.DataFrame]] = defaultdict(list)
    for pattern, format_name in PARTS[part].items():
        for path in sorted(source_dir.glob(pattern)):
            name = path.relative_to(source_dir).as_posix()
            origin = {
                "source": format_name,
                "source_version": versions[name],
                "import_id": part,
                "file_name": name,
                "file_sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            }
            for rows in _read_file(path, name, format_name):
                filled = conform(rows.kind, rows.frame).with_columns(
                    pl.col(column).fill_null(pl.lit(value)) for column, value in origin.items()
                )
                batches[rows.kind].append(filled)
    return {kind: pl.concat(frames) for kind, frames in batches.items()}


def _read_file(path: Path, name: str, format_name: str) -> list[Rows]:
    with tempfile.TemporaryDirectory() as scratch:
        if path.suffix == ".gz":
            plain = Path(scratch) / path.stem
            plain.write_bytes(gzip.decompress(path.read_bytes()))
            path = plain
        reading = formats()[format_name].read(InputFile(path, name), ReadOptions())
        return [item for item in reading if isinstance(item, Rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source_dir", type=Path)
    parser.add_argument("parts", nargs="*", help=f"Default: all of {', '.join(PARTS)}")
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        tables = read_part(part, arguments.source_dir)
        folder = EMBEDDED_DIR / part
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for kind, rows in tables.items():
            rows.write_parquet(folder / f"{kind}.parquet", compression_level=19)
            print(f"{part}: {rows.height:,} {kind}")


if __name__ == "__main__":
    main()
