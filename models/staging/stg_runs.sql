with runs as (
    select * replace (coalesce(dataset, 'imported') as dataset)
    from {{ known_rows('runs') }}
)

-- Equal results are one run, whichever files hold them. The fullest copy stands for it.
select *
from runs
qualify
    row_number() over (
        partition by dataset, benchmark, model, effort, budget_tokens, accuracy, cost_usd
        order by
            excluded_reason is null,
            release_date is null,
            is_embedded asc,
            imported_at desc,
            file_name asc,
            file_line asc
    ) = 1
