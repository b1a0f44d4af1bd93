models:
  - name: crosswalk
    description: >
      One row per name in the prices, runs, requests, battles and other scores, and per scored
      variant that it denotes. A name that denotes none has one row with a null `model_id`.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - name: source
        data_type: varchar
        description: Where the name was seen.
        constraints: [{type: not_null}]
      - name: provider
        data_type: varchar
        description: The provider as the source spells it. Null if it names none.
      - name: name
        data_type: varchar
        description: The name as the source spells it.
        constraints: [{type: not_null}]
      - name: model_id
        data_type: varchar
        description: The scored variant, by its name in the public scores. Null if there is none.
      - name: tier
        data_type: varchar
        description: >
          How the match was made: `exact` (the same key), `rule` (snapshot, preview or effort),
          `similar` (descriptive words left out) or `alias` (a seed row). Null with no match.
        constraints: [{type: check, expression: "tier in ('exact', 'rule', 'similar', 'alias')"}]
      - name: maker
        data_type: varchar
        description: Who made the model. Null if unknown.
      - name: family
        data_type: varchar
        description: The model's key without its snapshot.
        constraints: [{type: not_null}]
      - name: snapshot
        data_type: varchar
        description: The date or version that pins the model. Null if the name has none.
      - name: effort
        data_type: varchar
        description: The reasoning effort or budget in the name. Null means every effort.
      - name: release_date
        data_type: date
        description: When the scored variant was released. Null if unknown.
