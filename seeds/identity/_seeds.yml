seeds:
  - name: aliases
    description: >
      One row per name and span in which it means another model. A later row replaces an earlier
      one. A blank `model` refuses every match. A name with dated rows matches nothing outside them.
      The rows here are model-labelled from the makers' release dates.
    config:
      meta: {extensible: true}
      column_types:
        alias: varchar
        model: varchar
        provider: varchar
        valid_from: timestamp
        valid_to: timestamp
  - name: providers
    description: >
      One row per provider channel, with a pattern for its spellings in lower case with underscores.
      A side channel prices requests but stays out of the panel. Any other spelling is its own provider.
    config:
      column_types: {provider_id: varchar, pattern: varchar, is_side_channel: boolean}
  - name: makers
    description: One row per maker, with a pattern for its models' keys and the provider that is its own API.
    config:
      column_types: {maker: varchar, provider_id: varchar, key_pattern: varchar}
