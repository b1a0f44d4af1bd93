models:
  - name: price_events
    description: >
      One row per source, endpoint and month in which the endpoint went on sale or off it.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [source, endpoint, month]}
    columns:
      - name: source
        data_type: varchar
        description: >
          The catalogue, such as `litellm` or `openrouter`. `own` is the user's prices, where a
          setting lets them in.
      - name: month
        data_type: date
        description: First day of the month.
      - name: provider
        data_type: varchar
        description: The seller, by its id in the providers seed, or else as the source spells it.
      - name: endpoint
        data_type: varchar
        description: >
          One model at one provider, as `provider/model_key`, however the source spells it.
      - name: event
        data_type: varchar
        description: >
          `entry` (its first price), `exit` (its first month retired) or `return`.
      - name: is_bulk
        data_type: boolean
        description: >
          Whether so many endpoints came or went that month (`bulk_change_share` of those on sale)
          that the date may be the catalogue's and not the market's.
