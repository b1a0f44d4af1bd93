"""What holds for any calls, in every format."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.logs import DIALECTS, SECRET, Call

counts = st.integers(0, 3) | st.integers(0, 2_000_000)
some_calls = st.lists(
    st.builds(Call, st.just(0), counts.map(lambda n: n + 1), counts, counts, counts, counts),
    min_size=2,
    max_size=6,
)


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=12)
@given(calls=some_calls)
def test_calls_come_back_once_each_with_stable_ids_and_no_text(read_records, dialect, calls):
    format_name, write = DIALECTS[dialect]
    calls = [replace(call, number=number) for number, call in enumerate(calls)]
    if dialect.startswith("gemini"):
        calls = [replace(call, write=0) for call in calls]
    log = read_records(write(calls))
    assert log.format == format_name
    assert log.tokens == [call.tokens for call in calls]
    assert log["calls"] == [1] * len(calls)
    assert SECRET not in log.rows.write_csv()
    if not dialect.startswith("bedrock"):
        assert len(set(log["request_id"]) - {None}) == len(calls)
        assert read_records(write(calls[:-1]))["request_id"] == log["request_id"][:-1]
