models:
  - name: bill_changes
    description: >
      One row per pair of UTC months and factor, adding up to the later bill less the earlier. Pairs
      are months with spend that are at most a year apart, or that have none between them.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [from_month, to_month, factor]}
    columns:
      - {name: from_month, data_type: date, description: The first day of the earlier month.}
      - {name: to_month, data_type: date, description: The first day of the later month.}
      - name: factor
        data_type: varchar
        description: >
          `volume` (calls), `model_mix`, `tokens_per_call`, `cache_use`, `prices`, or `unsplit` for
          the cost per call of requests that have only a bill.
      - {name: usd, data_type: double, description: The factor's Shapley value. Positive if it raised the bill.}
      - {name: from_bill_usd, data_type: "decimal(24, 12)", description: "The earlier month's cost: billed where known, else at the list prices of the time."}
      - {name: to_bill_usd, data_type: "decimal(24, 12)", description: The later month's.}
      - {name: unpriced_requests, data_type: bigint, description: "Requests of the two months that have no cost, and are left out."}
