models:
  - name: price_panel
    description: >
      One row per source, endpoint and month with a sound, paid list price. It is the month's last
      price on the provider's channel, which is the standard tier outside any one region, all day
      and for short prompts. Nothing is interpolated; the other months are in `price_gaps`.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [source, endpoint, month]}
      - type: check
        expression: input_usd_per_mtok > 0 and output_usd_per_mtok > 0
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
      - name: name
        data_type: varchar
        description: The model as the source spells it.
      - name: listed_provider
        data_type: varchar
        description: >
          The provider as the source spells it, which names the channel. Joins `crosswalk`, with
          source and name.
      - name: model_key
        data_type: varchar
        description: The model, the same across spellings, hosts and sources.
      - name: maker
        data_type: varchar
        description: Who made the model. Null if unknown.
      - name: is_makers_price
        data_type: boolean
        description: Whether the provider is the maker's own API.
      - name: listed_at
        data_type: timestamp
        description: When the price was captured, or when a dated price took effect (UTC).
      - name: listing_id
        data_type: bigint
        description: The row of `work.price_listings` behind this price. It differs between builds.
      - name: source_url
        data_type: varchar
        description: The page that the source cites for the price. Null if it cites none.
      - name: is_prologue
        data_type: boolean
        description: >
          Whether the month comes before the source's first with `panel_start_providers` providers.
