models:
  - name: price_cross_check
    description: >
      One row per LiteLLM endpoint and month whose model OpenRouter also prices that month, widest
      gap first. The divergences are the rows whose verdict is not `agrees`.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [endpoint, month]}
    columns:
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
      - name: litellm_input_usd_per_mtok
        data_type: double
        description: LiteLLM's price of a million input tokens, in US dollars.
      - name: litellm_output_usd_per_mtok
        data_type: double
        description: LiteLLM's price of a million output tokens, in US dollars.
      - name: openrouter_input_usd_per_mtok
        data_type: double
        description: OpenRouter's price of a million input tokens, in US dollars.
      - name: openrouter_output_usd_per_mtok
        data_type: double
        description: OpenRouter's price of a million output tokens, in US dollars.
      - name: times_apart
        data_type: double
        description: The higher price over the lower, for input or output, whichever is wider apart.
      - name: rule
        data_type: varchar
        description: >
          The first that fits of `agrees`, `third-party host`, `capture timing`, `stale listing`,
          `channel difference` and `unexplained`.
      - name: verdict
        data_type: varchar
        description: The ruling in `divergence_rulings.csv` if there is one, or else the rule.
      - name: note
        data_type: varchar
        description: The ruling's note. Null if there is none.
      - name: litellm_origin
        data_type: varchar
        description: Where LiteLLM's price was read.
      - name: openrouter_origin
        data_type: varchar
        description: Where OpenRouter's price was read.
