"""What an import read, what it skipped and why."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from inferdex.storage.imports import SourceFile
from inferdex.wording import counted

NAMES_SHOWN = 3


@dataclass
class ImportReport:
    import_id: str | None = None  # None if there was nothing new to store.
    files: list[SourceFile] = field(default_factory=list)
    already_stored: int = 0  # Files.
    skipped_files: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    skipped_records: Counter[str] = field(default_factory=Counter)
    notices: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def rows(self) -> Counter[str]:
        """Rows stored, by kind."""
        return sum((Counter(file.rows) for file in self.files), Counter())

    def lines(self) -> list[str]:
        by_format: dict[tuple[str, str], list[SourceFile]] = defaultdict(list)
        for file in self.files:
            for kind in file.rows:
                by_format[kind, file.format].append(file)
        lines = [
            f"Read {counted(sum(file.rows[kind] for file in files), kind[:-1])} "
            f"from {name_some([file.name for file in files])} (format: {format_name})."
            for (kind, format_name), files in by_format.items()
        ]
        lines += [
            f"Skipped {counted(count, 'record')}: {reason}"
            for reason, count in self.skipped_records.items()
        ]
        lines += [f"Skipped {name_some(names)}: {why}" for why, names in self.skipped_files.items()]
        lines += [f"Note on {name_some(names)}: {text}" for text, names in self.notices.items()]
        return lines


def name_some(names: list[str]) -> str:
    if len(names) <= NAMES_SHOWN:
        return ", ".join(names)
    return f"{names[0]} and {len(names) - 1:,} other files"
