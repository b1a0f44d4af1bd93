"""Benchmark scores and ratings."""

import re
from dataclasses import replace

from inferdex.fetching.fetcher import Fetcher, expected_format

LIVEBENCH_FOLDER = "repos/LiveBench/livebench.github.io/contents/public"
ARENA_DATASET = "datasets/lmarena-ai/leaderboard-dataset"


def fetch_epoch(fetcher: Fetcher) -> None:
    url = f"{fetcher.settings.epoch_url}/data/benchmark_data.zip"
    fetcher.store(fetcher.download(url, "benchmark_data.zip"), format_name=None)


def fetch_livebench(fetcher: Fetcher) -> None:
    """The site has no index of its releases, so its repository's file list stands in."""
    url = f"{fetcher.settings.github_api_url}/{LIVEBENCH_FOLDER}"
    files, _ = fetcher.get_json(url)
    with expected_format(url):
        tables = (re.fullmatch(r"table_(\d{4}_\d\d_\d\d)\.csv", file["name"]) for file in files)
        release = max(table[1] for table in tables if table)
    _, table = (
        fetcher.download(f"{fetcher.settings.livebench_url}/{name}", f"livebench/{name}")
        for name in (f"categories_{release}.json", f"table_{release}.csv")
    )
    fetcher.store(replace(table, path=table.path.parent), "livebench")


def fetch_arena(fetcher: Fetcher) -> None:
    dataset = f"{fetcher.settings.hugging_face_url}/{ARENA_DATASET}/resolve/main"
    for board in fetcher.settings.arena_boards:
        url = f"{dataset}/{board}/latest-00000-of-00001.parquet"
        # Arena's site shows the style-controlled boards under the plain names.
        name = f"arena_{board.removesuffix('_style_control')}.parquet"
        fetcher.store(fetcher.download(url, name), "arena_boards")
