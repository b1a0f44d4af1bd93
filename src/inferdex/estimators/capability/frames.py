"""Small steps between arrays and the frames that the fits return."""

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.latent_trait import Mask


def where_known(values: Floats, known: Mask) -> pl.Series:
    return pl.Series(np.where(known, values, np.nan), nan_to_null=True)


def reason_unless(known: Mask, reason: str) -> pl.Series:
    return pl.select(pl.when(~pl.lit(pl.Series(known))).then(pl.lit(reason))).to_series()


def stack_rows(schema: pl.Schema, tables: list[pl.DataFrame]) -> pl.DataFrame:
    """The tables' rows under `schema`, with null for NaN and for the columns that they lack."""
    stacked = pl.concat([schema.to_frame(), *tables], how="diagonal_relaxed")
    return stacked.cast(schema).fill_nan(None)


def unpack_tables(packed: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The inverse of `pack_tables`, for a fit that builds on another."""
    return {column.name: column[0].struct.unnest() for column in packed}
