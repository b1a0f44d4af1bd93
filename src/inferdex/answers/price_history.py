"""A model's listed prices over time, with where each came from."""

import re
from datetime import date, datetime, time
from typing import Any

import duckdb

from inferdex.answers.names import no_such
from inferdex.database import bound
from inferdex.errors import InferdexError
from inferdex.output import OutputFormat, print_rows, printable, tell

SPELLS = """
    with named as (
        select distinct model_key from work.dated_names
        where
            lower($name) in (lower(name), model_key)
            and ($moment::timestamp is null or (valid_from <= $moment and valid_to > $moment))
    )
    select
        if(spells.scope = 'own', 'your own', spells.source) as source,
        coalesce(spells.provider_id, spells.provider) as provider,
        spells.name,
        greatest(spells.valid_from, names.valid_from)::date as valid_from,
        nullif(least(spells.valid_to, spells.delisted_at, names.valid_to), $end_of_time)::date
            as valid_to,
        spells.service_tier,
        spells.min_prompt_tokens,
        spells.input_usd_per_mtok,
        spells.output_usd_per_mtok,
        spells.cache_read_usd_per_mtok,
        spells.cache_write_usd_per_mtok,
        nullif(concat_ws(
            '; ',
            'not used: ' || spells.quarantine_reason,
            if(spells.first_seen_at > spells.valid_from,
                'first seen ' || spells.first_seen_at::date, null),
            if(spells.delisted_at is not null, 'then delisted', null),
            printf('%02d:%02d to %02d:%02d %s', window_start_minute // 60, window_start_minute % 60,
                window_end_minute // 60, window_end_minute % 60, window_timezone),
            'weekdays ' || spells.window_weekdays
        ), '') as note,
        spells.origin,
        lower(spells.name) = lower($name)
            or not (names.is_regional or names.is_fine_tune)
            as is_main_listing
    from price_spells as spells
    inner join work.dated_names as names
        on spells.source = names.source
        and spells.provider is not distinct from names.provider
        and spells.name = names.name
        and spells.valid_from < names.valid_to
        and coalesce(spells.valid_to > names.valid_from, true)
    where
        (names.model_key in (from named) or lower(spells.name) = lower($name))
        and spells.scope != 'example'
        and ($provider::varchar is null
            or lower($provider) in (lower(spells.provider), spells.provider_id))
        and ($moment::timestamp is null or (
            greatest(spells.valid_from, names.valid_from) <= $moment
            and least(spells.valid_to, spells.delisted_at, names.valid_to) > $moment
        ))
    order by
        spells.scope != 'own', spells.provider_id is distinct from names.maker_provider_id,
        2, 1, 3, spells.service_tier != 'standard', 6, 7, 4
"""


def print_price_history(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    *,
    on: date | None,
    provider: str | None,
    every_listing: bool,
    output_format: OutputFormat,
) -> None:
    [(end_of_time,)] = connection.execute("select max(valid_to) from work.dated_names").fetchall()
    question = {"name": name, "provider": provider, "end_of_time": end_of_time}
    moment = datetime.combine(on, time.max) if on else None
    rows = connection.execute(bound(SPELLS, question | {"moment": moment})).fetchall()
    columns = [column[0] for column in connection.description][:-1]
    if not rows:
        anywhere = question | {"moment": None, "provider": None}
        raise _miss(connection, name, connection.execute(bound(SPELLS, anywhere)).fetchall())
    shown = [row for row in rows if every_listing or row[-1]] or rows
    if output_format is OutputFormat.TABLE:
        _print_briefly([dict(zip(columns, row, strict=False)) for row in shown])
    else:
        print_rows(columns, (row[:-1] for row in shown), output_format)
    if hidden := len(rows) - len(shown):
        tell(f"\n{hidden} regional or fine-tuned listing(s) are hidden. --all shows them.")


def _print_briefly(spells: list[dict[str, Any]]) -> None:
    """Short headings, and each source file once below the table, to fit a terminal."""
    files = list(dict.fromkeys(_file_of(spell) for spell in spells))
    classes = ["input", "output", "cache_read", "cache_write"]
    rows = (
        [
            *(spell[column] for column in ("provider", "name", "valid_from", "valid_to")),
            spell["service_tier"] + (f" {size:,}+" if (size := spell["min_prompt_tokens"]) else ""),
            *(spell[f"{name}_usd_per_mtok"] for name in classes),
            f"[{files.index(_file_of(spell)) + 1}] {spell['note'] or ''}",
        ]
        for spell in spells
    )
    headings = ["provider", "name", "from", "until", "tier", *classes, "origin"]
    print_rows(headings, rows, OutputFormat.TABLE)
    notes = (f"[{number}] {origin}" for number, origin in enumerate(files, 1))
    print(printable("\n".join(["", "US dollars per million tokens.", *notes])))


def _file_of(spell: dict[str, Any]) -> str:
    return re.sub(r", entry \d+", "", spell["origin"])


def _miss(
    connection: duckdb.DuckDBPyConnection, name: str, history: list[tuple[object, ...]]
) -> InferdexError:
    if history:
        first = min(str(row[3]) for row in history)
        return InferdexError(
            f"{name!r} has no price there or on that day. `inferdex price` with the name alone "
            f"shows its {len(history)} listing(s), the first from {first}."
        )
    listed = connection.execute("select distinct name from price_spells where scope != 'example'")
    return no_such("price for", name, (each for (each,) in listed.fetchall()))
