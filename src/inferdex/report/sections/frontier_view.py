"""A frontier's name, units and rows, which all of its charts need."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.report.blocks import Row
from inferdex.report.charts.axes import Axis, linear_axis
from inferdex.report.wording import SCORES_CREDIT, UNITS, signed, source_name

# Keeps the logit of a fitted accuracy finite.
NEARLY_ZERO = 1e-9


@dataclass(frozen=True)
class Frontier:
    dataset: str
    benchmark: str
    unit: str
    title: str
    last_date: date
    # None if the runs disagree on it.
    guess_floor: float | None

    @classmethod
    def of(cls, row: Row) -> "Frontier":
        title = "Theta" if row["benchmark"] == "theta" else row["title"]
        return cls(
            row["dataset"],
            row["benchmark"],
            row["unit"],
            title,
            row["last_date"],
            row["guess_floor"],
        )

    def rows(self, db: DuckDBPyConnection, table: str, rest: str) -> list[Row]:
        """This frontier's rows of a table. `rest` is the SQL that follows its conditions."""
        return records(
            db,
            f"from {table} where (dataset, benchmark, unit) = ($dataset, $benchmark, $unit) {rest}",
            vars(self),
        )

    @property
    def is_theta(self) -> bool:
        return self.benchmark == "theta" and self.unit == "token"

    @property
    def name(self) -> str:
        return f"{self.title} ({source_name(self.dataset)})"

    @property
    def label(self) -> str:
        return f"{self.name}, per {self.unit}"

    @property
    def source(self) -> str:
        if self.unit == "token":
            return f"list prices ({source_name(self.dataset)}) and {SCORES_CREDIT}"
        return source_name(self.dataset)

    @property
    def cost_title(self) -> str:
        return f"Dollars {UNITS[self.unit]}"

    @property
    def level_title(self) -> str:
        if self.is_theta:
            return "Capability (theta)"
        return "Accuracy above guessing" if self.guess_floor is None else "Score"

    @property
    def level_format(self) -> str:
        return ".1f" if self.is_theta else ".0%"

    def level(self, accuracy: float) -> float:
        """The score as people quote it. The tables hold accuracy above guessing, or a logistic."""
        if not self.is_theta:
            return accuracy + (self.guess_floor or 0) * (1 - accuracy)
        return math.log(max(accuracy, NEARLY_ZERO) / max(1 - accuracy, NEARLY_ZERO))

    def level_axis(self, levels: Iterable[float]) -> Axis:
        return linear_axis(levels, self.level_title, self.level_format)

    def show(self, level: float) -> str:
        return "theta " * self.is_theta + signed(level, self.level_format)

    def goal(self, level: float) -> str:
        if self.is_theta:
            return self.show(level)
        return f"{self.show(level)}{' above guessing' * (self.guess_floor is None)} on {self.title}"
