models:
  - name: price_spells
    description: >
      One row per endpoint, tier, prompt size, time of day and unbroken run of the same prices.
      Prices are per million tokens; a null price is not listed.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - name: spell_id
        data_type: bigint
        description: The spell's number in this build.
        constraints: [{type: primary_key}]
      - {name: endpoint_id, data_type: bigint, description: "Shared by the spells of one source, provider and name in this build."}
      - {name: scope, data_type: varchar, description: "`market` (a catalogue), `own` (the user's) or `example`."}
      - {name: source, data_type: varchar, description: The catalogue or file format.}
      - {name: provider, data_type: varchar, description: The seller as listed. Null for any provider.}
      - {name: provider_id, data_type: varchar, description: The seller under its usual name.}
      - {name: name, data_type: varchar, description: The model as listed.}
      - {name: service_tier, data_type: varchar, description: "The tier, such as `standard` or `batch`."}
      - {name: min_prompt_tokens, data_type: bigint, description: "The prices apply from this prompt size up, inclusive."}
      - {name: window_timezone, data_type: varchar, description: The time zone of a time-of-day rate. Null for the all-day rate.}
      - {name: window_weekdays, data_type: varchar, description: Its ISO weekdays. Null for every day.}
      - {name: window_start_minute, data_type: integer, description: Its start in minutes after local midnight.}
      - {name: window_end_minute, data_type: integer, description: Its end (exclusive).}
      - name: valid_from
        data_type: timestamp
        description: >
          The spell's start (inclusive). For a model's first capture it is the catalogue's previous
          capture, and so earlier than `first_seen_at`.
        constraints: [{type: not_null}]
      - {name: valid_to, data_type: timestamp, description: The spell's end (exclusive). Null for the last known price.}
      - {name: first_seen_at, data_type: timestamp, description: "The first capture with these prices, or their stated start."}
      - {name: last_seen_at, data_type: timestamp, description: The last capture with these prices.}
      - {name: delisted_at, data_type: timestamp, description: The catalogue's first capture without the endpoint. Null if it stayed listed.}
      - {name: input_usd_per_mtok, data_type: double, description: Price of fresh input.}
      - {name: output_usd_per_mtok, data_type: double, description: Price of output.}
      - {name: cache_read_usd_per_mtok, data_type: double, description: Price of cache reads.}
      - {name: cache_write_usd_per_mtok, data_type: double, description: Price of cache writes of the default lifetime.}
      - {name: cache_write_1h_usd_per_mtok, data_type: double, description: Price of one-hour cache writes.}
      - {name: reasoning_usd_per_mtok, data_type: double, description: "Price of reasoning, where listed apart from output."}
      - {name: currency, data_type: varchar, description: "The currency quoted. Any but USD is quarantined, never converted."}
      - {name: quarantine_reason, data_type: varchar, description: Why the prices are not used. Null if they are sound.}
      - {name: origin, data_type: varchar, description: "The source, version and file of the spell's first listing."}
    constraints:
      - {type: check, expression: valid_to > valid_from}
