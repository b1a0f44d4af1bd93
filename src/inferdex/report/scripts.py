"""The JavaScript libraries that the page carries, compressed."""

import base64
import gzip
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import distribution, version
from pathlib import Path
from uuid import uuid4

import altair as alt
import vl_convert

# vl-convert names Vega-Lite's versions by their first two numbers.
VEGA_LITE = ".".join(alt.SCHEMA_VERSION.lstrip("v").split(".")[:2])


def packed(content: bytes) -> str:
    """Text that is safe anywhere in HTML, and that `unpack` in page.js reverses."""
    return base64.b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()


def vega_script(cache: Path) -> str:
    return _cached(
        cache / f"vega-{version('vl-convert-python')}-{VEGA_LITE}.txt",
        lambda: vl_convert.javascript_bundle(vl_version=VEGA_LITE).encode(),  # type: ignore[call-arg]
    )


def plotly_script(cache: Path) -> str:
    plotly = distribution("plotly")
    script = Path(str(plotly.locate_file("plotly/package_data/plotly.min.js")))
    return _cached(cache / f"plotly-{plotly.version}.txt", script.read_bytes)


def _cached(path: Path, make: Callable[[], bytes]) -> str:
    """Bundling takes seconds. A workspace that cannot be written to just goes without the cache."""
    with suppress(OSError):
        return path.read_text(encoding="ascii")
    script = packed(make())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{uuid4().hex}")
        draft.write_text(script, encoding="ascii")
        draft.replace(path)
    return script
