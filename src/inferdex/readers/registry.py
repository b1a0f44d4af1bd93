"""Every format that a module under `inferdex.readers` defines."""

import importlib
import pkgutil
from functools import cache

from inferdex import readers
from inferdex.readers.protocol import Format, InputFile


@cache
def formats() -> dict[str, Format]:
    """The formats by name, in the order in which they are asked to recognise a file."""
    modules = (
        importlib.import_module(module.name)
        for module in pkgutil.walk_packages(readers.__path__, f"{readers.__name__}.")
    )
    found: list[Format] = [module.FORMAT for module in modules if hasattr(module, "FORMAT")]
    return {each.name: each for each in sorted(found, key=lambda each: (each.rank, each.name))}


def recognise(file: InputFile) -> Format | None:
    return next((each for each in formats().values() if each.recognises(file)), None)
