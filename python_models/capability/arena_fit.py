from typing import Any

from inferdex.estimators.capability.bradley_terry import rate_boards
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    battles = dbt.ref("stg_battles")
    return pack_tables(rate_boards(battles.pl()))
