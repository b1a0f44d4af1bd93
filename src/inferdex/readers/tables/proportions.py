"""Scores written as proportions or as percentages."""

import polars as pl

from inferdex.readers.tables.cells import column_key
from inferdex.readers.tables.values import CellReader

# Scores that never pass this could be marks out of five or ten.
LEAST_TOP_PERCENTAGE = 10
GRADES = {"true": "1", "false": "0", "True": "1", "False": "0", "TRUE": "1", "FALSE": "0"}
ADVICE = "Write scores from 0 to 1, or write percentages with a % sign."


def read_proportions(
    reader: CellReader, cells: pl.Series, *, groups: pl.Series | None, is_rating: pl.Series | bool
) -> pl.Series:
    """Values in [0, 1], but for ratings, which stay as they are. `groups` are benchmarks."""
    is_text = cells.dtype == pl.String
    numbers = reader.number(cells.replace(GRADES) if is_text else cells)
    is_proportion = ~(pl.repeat(False, len(cells), eager=True) | is_rating)
    is_percent = is_proportion & (cells.str.contains("%").fill_null(False) if is_text else False)
    bare = numbers.set(~is_proportion | is_percent, None)

    if cells.name not in reader.in_percent and (bare > 0).any():
        is_declared = column_key(cells.name).endswith(("pct", "percent"))
        reader.in_percent[cells.name] = is_declared or _look_like_percentages(bare)
        if reader.in_percent[cells.name] and not is_declared:
            reader.notices.append(f"{cells.name} was read as percentages")
        if reader.in_percent[cells.name] and (groups is not None or is_declared):
            _refuse_mixed_scales(reader, cells, bare, None if is_declared else groups)
    if reader.in_percent.get(cells.name):
        is_percent = is_proportion
    values = (numbers / 100).zip_with(is_percent, numbers)
    reader.refuse(cells, is_proportion & ~values.is_between(0, 1), f"is out of range. {ADVICE}")
    return values


def _look_like_percentages(numbers: pl.Series) -> bool:
    return (numbers > LEAST_TOP_PERCENTAGE).any() and (numbers > 1).sum() * 2 > (numbers > 0).sum()


def _refuse_mixed_scales(
    reader: CellReader, cells: pl.Series, bare: pl.Series, groups: pl.Series | None
) -> None:
    """Among percentages, a benchmark whose scores never pass 1 may be in proportions."""
    scores = pl.DataFrame({"score": bare}).with_columns(group=pl.lit(groups))
    top = scores.select(pl.col("score").max().over("group")).to_series()
    reader.refuse(
        cells, (top <= 1) & (bare > 0), f"could be a proportion or a percentage. {ADVICE}"
    )
