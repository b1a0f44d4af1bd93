-- One row per spelling of a benchmark, with what the seed and the workspace say about it.
with listed as (
    select
        *,
        {{ benchmark_key('benchmark') }} as listed_key
    from ({{ seed_with_workspace_rows('benchmarks') }})
    where benchmark is not null
),

-- A workspace may name a seeded benchmark by its title.
keyed as (
    select
        listed.*,
        coalesce(seeded.listed_key, listed.listed_key) as own_key
    from listed
    left join listed as seeded
        on
            not seeded.is_from_workspace
            and listed.listed_key = {{ benchmark_key('seeded.title') }}
),

merged as (
    select
        arg_min(benchmark, (is_from_workspace, benchmark)) as benchmark,
        {% for column in ['title', 'guess_floor', 'ceiling', 'in_eci', 'succeeded_by'] %}
            arg_max({{ column }}, (is_from_workspace, {{ column }})) as {{ column }},
        {% endfor %}
        list_sort(list_distinct(flatten(list(string_split(domain, '|'))))) as domains,
        flatten(list([benchmark, title] || coalesce(string_split(spellings, '|'), []))) as names,
        flatten(list(string_split(run_spellings, '|'))) as run_names
    from keyed
    group by own_key
),

spelled as (
    select
        *,
        unnest(names || run_names) as spelling
    from merged
)

select
    {{ benchmark_key('spelling') }} as benchmark_key,
    not list_contains(names, spelling) as is_for_runs_only,
    benchmark,
    coalesce(title, benchmark) as title,
    guess_floor,
    ceiling,
    domains,
    coalesce(in_eci, false) as in_eci,
    succeeded_by
from spelled
where spelling is not null
qualify
    row_number() over (
        partition by benchmark_key order by spelling != benchmark, is_for_runs_only, benchmark
    ) = 1
