"""What the user says about the files of one import."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Literal

from inferdex.kinds import Kind
from inferdex.readers.protocol import ReadOptions

Scope = Literal["own", "public"]


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """Each value fills in only what a file leaves blank, but for `source` and `scope`."""

    kind: Kind | None = None
    format: str | None = None
    date: datetime | None = None  # UTC unless it has a time zone.
    workload: str | None = None
    provider: str | None = None
    model: str | None = None
    label: str | None = None
    dataset: str | None = None
    source: str | None = None
    scope: Scope | None = None
    url: str | None = None  # Where the files were downloaded from.
    decimal_comma: bool | None = None
    day_first: bool | None = None

    @property
    def utc_date(self) -> datetime | None:
        if self.date is None or self.date.tzinfo is None:
            return self.date
        return self.date.astimezone(UTC).replace(tzinfo=None)

    def for_readers(self) -> ReadOptions:
        return ReadOptions(self.kind, self.utc_date, self.decimal_comma, self.day_first)

    def as_text(self) -> dict[str, str]:
        """Those that were given, as the manifest records them."""
        given = asdict(self) | {"date": self.utc_date and self.utc_date.isoformat()}
        return {name: str(value) for name, value in given.items() if value is not None}

    def defaults(self, kind: Kind) -> dict[str, object]:
        """Values for the blank cells of a kind's columns."""
        by_kind: dict[Kind, dict[str, object]] = {
            "prices": {"provider": self.provider, "source_url": self.url},
            "scores": {},
            "battles": {},
            "runs": {"dataset": self.dataset},
            "requests": {
                "timestamp": self.utc_date,
                "workload": self.workload,
                "provider": self.provider,
                "model": self.model,
                "label": self.label,
            },
        }
        defaults = by_kind[kind] | {"captured_at": self.utc_date}
        return {column: value for column, value in defaults.items() if value is not None}

    def overrides(self, kind: Kind) -> dict[str, str]:
        """Values that replace whatever the reader gave."""
        overrides = {"source": self.source} if self.source else {}
        if self.scope and kind in ("prices", "scores"):
            is_market = kind == "prices" and self.scope == "public"
            overrides["scope"] = "market" if is_market else self.scope
        return overrides
