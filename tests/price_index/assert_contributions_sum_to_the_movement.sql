select
    windows.month,
    windows.movement,
    coalesce(sum(parts.contribution), 0) as sum_of_parts
from {{ ref('index_windows') }} as windows
left join {{ ref('index_contributions') }} as parts on windows.month = parts.month
inner join
    {{ ref('index_specs') }} as specs
    on windows.spec = specs.spec and windows.unit = specs.unit
-- The split is of a plain regression: it is approximate with fixed effects or plausible values.
where
    windows.spec = 'headline' and windows.unit = 'token'
    and not specs.provider_effects and specs.correction != 'plausible_values'
group by windows.month, windows.movement
having abs(windows.movement - sum_of_parts) > 1e-8
