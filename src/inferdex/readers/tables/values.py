"""Turn a table's cells into typed values, refusing any that could be read in two ways."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.tables.json_rows import NESTED

BLANKS = ["na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "\\n"]
TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
MAX_COUNT = 10**15
ADORNMENTS = r"(?i)^(us)?\$\s*|\s*(usd|\$|%)$"
# With a decimal point; swapping the two marks gives the form with a decimal comma.
NUMBER = r"^[+-]?([1-9]\d{0,2}([{group} '’\x{a0}\x{202f}]\d{3})+|\d*)([{mark}]\d*)?([eE][+-]?\d+)?$"
POINT_NUMBER = NUMBER.replace("{group}", ",").replace("{mark}", ".")
COMMA_NUMBER = NUMBER.replace("{group}", ".").replace("{mark}", ",")


@dataclass
class CellReader:
    """Reads one table's batches, and remembers how that table writes numbers and dates."""

    file_name: str
    may_be_european: bool = False
    decimal_comma: bool | None = None
    day_first: bool | None = None
    lines: pl.Series = field(default_factory=pl.Series)  # Of the batch in hand.
    in_percent: dict[str, bool] = field(default_factory=dict)  # By column.
    notices: list[str] = field(default_factory=list)

    def refuse(self, cells: pl.Series, at_fault: pl.Series, cause: str) -> None:
        """Stop at the first cell at fault, if there is one."""
        if at_fault.any():
            row = at_fault.arg_true()[0]
            value = cells.slice(row, 1).cast(pl.String).item()
            shown = f" {value[:60]!r}" if value else ""
            raise InputError(self.file_name, f"{cells.name}{shown} {cause}", line=self.lines[row])

    def text(self, cells: pl.Series) -> pl.Series:
        """Trimmed, in composed Unicode, and null where empty."""
        if cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Duration):
            raise InputError(self.file_name, f"{cells.name} holds {cells.dtype}, not plain values")
        text = cells.cast(pl.String).str.strip_chars()
        if text.str.contains_any(["\0", "\xa0"]).any():  # Padding, and spaces that do not break.
            text = text.str.replace_many({"\0": "", "\xa0": " "}).str.strip_chars()
        self.refuse(text, text == NESTED, "is not a plain value")
        if text.str.len_bytes().sum() != text.str.len_chars().sum():
            text = text.str.normalize("NFC")
        return _without(text, text == "")

    def stated(self, cells: pl.Series) -> pl.Series:
        """Text, null also where it is one of the ways to write that a value is missing."""
        text = self.text(cells)
        return _without(text, text.str.to_lowercase().is_in(BLANKS))

    def learn_decimal_mark(self, columns: Iterable[pl.Series]) -> None:
        """Settle the mark by any number that can be read in only one way, such as 0,5."""
        for cells in columns:
            if self.decimal_comma is None and cells.dtype == pl.String:
                marked = cells.filter(cells.str.contains_any([".", ","]))
                text = marked.str.strip_chars().str.replace_all(ADORNMENTS, "")
                with_comma = text.str.contains(COMMA_NUMBER)
                telling = with_comma.filter(with_comma != text.str.contains(POINT_NUMBER))
                self.decimal_comma = telling[0] if len(telling) else None

    def number(self, cells: pl.Series, *, is_whole: bool = False) -> pl.Series:
        if cells.dtype.is_numeric() or cells.dtype in (pl.Boolean, pl.Null):
            numbers = cells.cast(pl.Float64).fill_nan(None)
        else:
            numbers = self._parse_number(cells, is_whole=is_whole)
        self.refuse(cells, numbers.abs() > MAX_COUNT, "is too large")
        return numbers

    def count(self, cells: pl.Series) -> pl.Series:
        counts = cells.cast(pl.Int64, strict=False) if cells.dtype == pl.String else cells
        if not counts.dtype.is_integer() or counts.null_count() > cells.null_count():
            counts = self.number(cells, is_whole=True)
            self.refuse(cells, counts != counts.floor(), "is not a whole number")
        self.refuse(cells, counts < 0, "is negative")
        self.refuse(cells, counts.cast(pl.Float64) > MAX_COUNT, "is too large")
        return counts.cast(pl.Int64)

    def truth(self, cells: pl.Series) -> pl.Series:
        text = self.stated(cells).str.to_lowercase()
        self.refuse(cells, ~text.is_in(list(TRUTHS)), "is neither true nor false")
        return text.replace_strict(TRUTHS, default=None, return_dtype=pl.Boolean)

    def _parse_number(self, cells: pl.Series, *, is_whole: bool) -> pl.Series:
        if cells.dtype == pl.String and self.decimal_comma is False:
            numbers = cells.cast(pl.Float64, strict=False)
            if numbers.null_count() == cells.null_count() + (cells == "").sum():
                return numbers.fill_nan(None)
        text = self.stated(cells).str.replace_all(ADORNMENTS, "").str.replace("−", "-")
        if self.decimal_comma is None:
            # Only a count with a comma, or a price with a point, is plain in a non-European file.
            marks = "[.,]" if self.may_be_european else "[.]" if is_whole else ","
            self.refuse(
                cells,
                text.str.contains(rf"^-?[1-9]\d{{0,2}}{marks}\d{{3}}$"),
                "could have a decimal mark or a thousands mark. "
                "Say which with --decimal-point or --decimal-comma.",
            )
        pattern, mark = (COMMA_NUMBER, ",") if self.decimal_comma else (POINT_NUMBER, ".")
        digits = text.str.replace_all(rf"[^0-9eE+\-{re.escape(mark)}]", "").str.replace(",", ".")
        numbers = digits.cast(pl.Float64, strict=False)
        style = " with a decimal comma, as the others are" if self.decimal_comma else ""
        is_number = text.str.contains(pattern) & numbers.is_not_null()
        is_number &= ~text.str.contains(r"[\d&&[^0-9]]")
        self.refuse(cells, text.is_not_null() & ~is_number, f"is not a number{style}")
        return numbers


def _without(cells: pl.Series, is_blank: pl.Series) -> pl.Series:
    return cells.set(is_blank.fill_null(False), None) if is_blank.any() else cells
