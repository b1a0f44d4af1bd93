"""From named cells to the solver's layout, and which of them hang together."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.latent_trait import Layout, Mask

MIN_LINKS = 3  # Two models fit a slope and a difficulty exactly; the third is the first check.
UNLINKED_MODEL = "no benchmark links it to the scale"
UNLINKED_BENCHMARK = f"fewer than {MIN_LINKS} of its models are on the scale"
UNBOUNDED_MODEL = "its scores are all at the floor or all at the ceiling"
NOT_CONVERGED = "the fit did not converge"


class UnsupportedError(Exception):
    """The data have no estimate; the message says why."""


@dataclass(frozen=True)
class Grid:
    """One row per pair of model and item, in a fixed order, with the names behind the codes."""

    cells: pl.DataFrame
    models: pl.Series
    items: pl.Series
    layout: Layout

    @classmethod
    def of(cls, cells: pl.DataFrame, model: str, item: str) -> "Grid":
        cells = cells.sort(model, item)
        models, items = cells[model].unique(maintain_order=True), cells[item].unique().sort()
        model_codes = cells[model].rle_id().to_numpy().astype(np.intp)
        item_codes = items.search_sorted(cells[item]).to_numpy().astype(np.intp)
        return cls(cells, models, items, Layout(model_codes, item_codes, len(models), len(items)))

    def column(self, name: str) -> Floats:
        return self.cells[name].to_numpy().astype(np.float64)

    def is_item(self, *names: str) -> Mask:
        return self.items.is_in(names).to_numpy()


def linked(layout: Layout, items: Mask) -> tuple[Mask, Mask]:
    """The models and items that can be placed on the scale of `items`.

    A model needs one placed item; an item needs MIN_LINKS placed models.
    """
    while True:
        models = layout.by_model(items[layout.item].astype(np.float64)) > 0
        reached = items | (layout.by_item(models[layout.model].astype(np.float64)) >= MIN_LINKS)
        if np.array_equal(reached, items):
            return models, items
        items = reached
