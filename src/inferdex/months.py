"""Calendar months, each as its first day."""

from collections.abc import Iterator
from datetime import date, timedelta


def next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=32)).replace(day=1)


def finished_months(first: date, today: date) -> Iterator[date]:
    month = first.replace(day=1)
    while next_month(month) <= today:
        yield month
        month = next_month(month)
