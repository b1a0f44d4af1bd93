select
    pairs.workload,
    pairs.model_a as cheaper_listed,
    pairs.model_b as dearer_listed,
    pairs.listed_usd_per_mtok_a / pairs.listed_usd_per_mtok_b as listed_ratio,
    a.listed_input_usd_per_mtok <= b.listed_input_usd_per_mtok
    and a.listed_output_usd_per_mtok <= b.listed_output_usd_per_mtok as cheap_on_both_prices,
    pairs.shared_tasks,
    pairs.dropped_tasks_a + pairs.dropped_tasks_b as dropped_tasks,
    pairs.cost_ratio,
    pairs.cost_ratio_low,
    pairs.cost_ratio_high,
    pairs.cost_usd_a > pairs.cost_usd_b as reversed,
    pairs.p_a_dearer as p_reversed,
    pairs.reason
from {{ ref('comparisons') }} as pairs
inner join {{ ref('configurations') }} as a
    on pairs.workload = a.workload and pairs.model_a = a.configuration
inner join {{ ref('configurations') }} as b
    on pairs.workload = b.workload and pairs.model_b = b.configuration
-- With equal listed prices there is no order to reverse.
where pairs.shared_tasks > 0 and pairs.listed_usd_per_mtok_a < pairs.listed_usd_per_mtok_b
