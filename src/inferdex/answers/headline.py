"""The `headline` table in plain words."""

import duckdb

from inferdex.database import records


def describe_change(yearly_change: float) -> str:
    percent = abs(100 * yearly_change)
    return (
        f"{'fell' if yearly_change < 0 else 'rose'} {percent:.{0 if percent >= 1 else 1}f}% a year"
    )


def describe_headline(connection: duckdb.DuckDBPyConnection) -> list[str]:
    rows = records(connection, "from headline")
    start = rows[0]
    lines = ["The price of AI, in log points a year (negative is cheaper):"]
    if start["first_month"]:
        period = f"from {start['first_month']:%B %Y} to {start['last_month']:%B %Y}"
        lines = [f"The price of AI {period} (rates are log points a year):"]
    for row in rows:
        label = f"{row['step']}. " if row["step"] else ""
        label += row["measure"] + (f", per {row['unit']}" if ":" in row["measure"] else "")
        if row["rate"] is None:
            if row["step"]:
                lines.append(f"  {label:<34} ({row['reason']})")
            continue
        is_wedge = row["measure"] == "wedge"
        finding = "what step 1 misses" if is_wedge else describe_change(row["yearly_change"])
        spread = "" if row["low"] is None else f" ({row['low']:+.2f} to {row['high']:+.2f})"
        months = row["first_month"], row["last_month"]
        same_period = months == (start["first_month"], start["last_month"])
        when = "" if same_period else f", {months[0]:%Y-%m} to {months[1]:%Y-%m}"
        lines.append(f"  {label:<34} {finding:<20} {row['rate']:+.2f}{spread}{when}")
    if any(row["low"] is not None for row in rows):
        lines.append(
            "Ranges are 95% intervals; from step 4 and for frontiers, the effect of one model."
        )
    return lines
