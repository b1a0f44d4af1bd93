"""The page's and the images' templates. Everything that they are given is escaped."""

from pathlib import Path

import jinja2

ASSETS = Path(__file__).parent / "assets"

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
