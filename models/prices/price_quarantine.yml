models:
  - name: price_quarantine
    description: >
      One row per listed price that is held out of the panel and of request costs, with the
      evidence. No price is ever rescaled. `quarantine_rulings.csv` overrides the rules.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [listing_id]}
    columns:
      - name: listing_id
        data_type: bigint
        description: Numbers the listings within one build.
      - name: scope
        data_type: varchar
        description: >
          `market`, `own` or `example`.
      - name: source
        data_type: varchar
        description: The catalogue, or the format of the user's file.
      - name: provider
        data_type: varchar
        description: The seller, by its id in the providers seed, or else as the source spells it.
      - name: name
        data_type: varchar
        description: The model as the source spells it.
      - name: service_tier
        data_type: varchar
        description: The tier that the price is for, such as `standard` or `batch`.
      - name: min_prompt_tokens
        data_type: bigint
        description: The price applies from this prompt size up.
      - name: listed_at
        data_type: timestamp
        description: When the price was captured, or when a dated price took effect (UTC).
      - name: input_usd_per_mtok
        data_type: double
        description: List price of a million input tokens, in US dollars.
      - name: output_usd_per_mtok
        data_type: double
        description: List price of a million output tokens, in US dollars.
      - name: reason
        data_type: varchar
        description: >
          `unit slip`, `false jump` or `ruled wrong`.
      - name: evidence
        data_type: varchar
        description: The prices that the rule compared, or the ruling's note.
      - name: origin
        data_type: varchar
        description: >
          The source and its version, the file, the entry in it, the capture date and the start of
          the file's hash.
