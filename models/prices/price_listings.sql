-- One row per listed price of a text model. `quarantine_reason` is null if the price is sound.
{% set rates_beside_base = ['cache_read', 'cache_write', 'cache_write_1h', 'reasoning'] %}

with suspects as (
    select * from {{ ref('unit_slips') }}
    union all
    select * from {{ ref('false_jumps') }}
),

rulings as ({{ seed_with_workspace_rows('quarantine_rulings') }}
),

judged as (
    select
        listings.*,
        case
            when rulings.is_sound then null
            when
                not rulings.is_sound
                then { 'reason': 'ruled wrong', 'evidence': coalesce(rulings.note, '') }
            when suspects.reason is not null
                then { 'reason': suspects.reason, 'evidence': suspects.evidence }
        end as finding
    from {{ ref('text_listings') }} as listings
    left join suspects on listings.listing_id = suspects.listing_id
    left join rulings
        on
            listings.source = rulings.source
            and listings.model = rulings.name
            and cast(listings.listed_at as date) >= coalesce(rulings.first_day, date '0001-01-01')
            and cast(listings.listed_at as date) <= coalesce(rulings.last_day, date '9999-12-31')
    qualify row_number() over (
        partition by listings.listing_id
        order by rulings.is_from_workspace desc, rulings.is_sound asc, rulings.note asc
    ) = 1
),

-- A listing's other tiers fall with its base rate.
spread as (
    select
        * replace (
            coalesce(
                finding,
                max(finding) filter (where is_base_rate)
                    over (partition by scope, source, provider, model, listed_at)
            ) as finding
        )
    from judged
)

select
    * exclude (fault, finding) replace (
        -- A side rate that cannot be right is unknown. It does not spoil the base rates.
        {% for rate in rates_beside_base %}
            case
                when
                    {{ rate }}_usd_per_mtok between 0 and {{ var('unit_slip_ratio') }}
                    * greatest(input_usd_per_mtok, output_usd_per_mtok)
                    then {{ rate }}_usd_per_mtok
            end as {{ rate }}_usd_per_mtok{% if not loop.last %},{% endif %}
        {% endfor %}
    ),
    coalesce(fault, finding['reason']) as quarantine_reason,
    case when fault is null then finding['evidence'] end as quarantine_evidence
from spread
