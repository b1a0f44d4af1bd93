models:
  - name: price_sample
    description: >
      One row per panel row drawn for checking against its source. The draw is seeded, and takes
      `price_sample_share` of each source and month, rounded up.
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
      - name: endpoint
        data_type: varchar
        description: >
          One model at one provider, as `provider/model_key`, however the source spells it.
      - name: name
        data_type: varchar
        description: The model as the source spells it.
      - name: input_usd_per_mtok
        data_type: double
        description: List price of a million input tokens, in US dollars.
      - name: output_usd_per_mtok
        data_type: double
        description: List price of a million output tokens, in US dollars.
      - name: origin
        data_type: varchar
        description: >
          The source and its version, the file, the entry in it, the capture date and the start of
          the file's hash.
      - name: source_url
        data_type: varchar
        description: The page that the source cites for the price. Null if it cites none.
