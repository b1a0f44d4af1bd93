models:
  - name: index_prices
    description: >
      One row per panel price behind the headline's sample: the maker's, or else every host's.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [month, endpoint, provider, name]}
    columns:
      - name: month
        data_type: date
        description: The month.
      - name: endpoint
        data_type: varchar
        description: The model's key, as in `index_sample` and `index_contributions`.
      - name: provider
        data_type: varchar
        description: Who listed the price.
      - name: name
        data_type: varchar
        description: The name as the source spells it.
      - name: input_usd_per_mtok
        data_type: double
        description: US dollars per million input tokens.
        constraints: [{type: not_null}]
      - name: output_usd_per_mtok
        data_type: double
        description: US dollars per million output tokens.
        constraints: [{type: not_null}]
      - name: is_makers_price
        data_type: boolean
        description: False for the rows of which a median is taken.
        constraints: [{type: not_null}]
      - name: origin
        data_type: varchar
        description: The source, version, file, entry, capture date and file hash.
        constraints: [{type: not_null}]
