from inferdex.estimators.capability.bradley_terry import rate_boards
from inferdex.estimators.tables import pack_tables


def model(dbt, session):
    battles = dbt.ref("stg_battles")
    return pack_tables(rate_boards(battles.pl()))
