models:
  - name: buyer_index
    description: >
      One row per month of the user's priced requests, with the Törnqvist index of what they buy
      beside the market's.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [month]}
    columns:
      - name: month
        data_type: date
        description: The month, in UTC.
      - name: list_cost_usd
        data_type: double
        description: The month's priced spend at list prices.
        constraints: [{type: not_null}]
      - name: movement
        data_type: double
        description: The log change since the previous month with usage, over items bought in both.
      - name: matched_share
        data_type: double
        description: The share of the month's spend on those items.
      - name: level
        data_type: double
        description: The buyer's index, at 100 in the first month. Null with a reason.
      - name: market_matched_level
        data_type: double
        description: >
          The headline's matched-model index on the same base. Null where either month has none.
      - name: market_adjusted_level
        data_type: double
        description: The headline's quality-adjusted index on the same base.
      - name: reason
        data_type: varchar
        description: Why there is no level.
