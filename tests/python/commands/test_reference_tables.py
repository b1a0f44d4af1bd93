from datetime import date

import pytest

from inferdex.errors import InputError
from inferdex.storage.reference_tables import read_reference_tables
from inferdex.workspace import Workspace


def read(folder, text):
    (folder / "nominal_spending.csv").write_bytes(text.encode())
    return [row for _, rows in read_reference_tables(Workspace(folder)) for row in rows.to_dicts()]


@pytest.mark.parametrize(
    "text",
    [
        "series,month,usd\nours,2025-06-01,1250.5\n",
        "series,month,usd\nours,2025-06,1250.5\n",
        "\ufeffSeries;Month;USD\r\n\r\nours;1 June 2025;1.250,5\r\n",
        'Our spending,,\nseries,month,usd\nours,2025/06/01,"$1,250.50"\n,,\n',
    ],
)
def test_a_table_as_people_save_it(tmp_path, text):
    assert read(tmp_path, text) == [{"series": "ours", "month": date(2025, 6, 1), "usd": 1250.5}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("series,month,usd\nours,2025-06-01,lots\n", "line 2: usd 'lots' is not a number"),
        ("series,month,dollars\nours,2025-06-01,1\n", "no column 'dollars'"),
    ],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)
