from typing import Any

from inferdex.estimators.capability.item_response import fit_item_responses
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    responses = dbt.ref("item_responses")
    variants = dbt.ref("theta_variants")
    thetas = variants.pl().filter(variant="published").select("model_id", "theta")
    return pack_tables(fit_item_responses(responses.pl().join(thetas, "model_id", "left")))
