models:
  - name: repeated_requests
    description: >
      The records that count among those whose hash repeats: the fullest of each id, and each
      occurrence of an id-less row once.
  - name: request_routes
    description: One row per logged name, provider and span over which the name meant one model.
  - name: request_price_candidates
    description: >
      One row per route and price spell of the same model. The lowest `seller_rank` wins: the user's
      prices, then the provider's, then the maker's. It is null for another host, never used.
  - name: request_periods
    description: >
      One row per route, tier and period within which no candidate price changes (basis
      `own_time`), or per route, tier and workload (basis `price_date`).
  - name: request_rates
    description: >
      One row per period and prompt size, with the prices that apply or the reason why none does.
      Each request matches exactly one row of each basis.
  - name: repriced_requests
    description: One row per request, at the list prices of its workload's price date.
  - name: spend_by_quarter_hour
    description: The columns of `daily_spend` by quarter hour, for days in other time zones.
