seeds:
  - name: composite_weights
    description: >
      One row per composite, version and component. The workspace's composite_weights.csv adds
      composites, or replaces a version whole. In Artificial Analysis v4.1 the combined Omniscience
      index stands in for its two parts, which the embedded scores lack.
    config:
      meta: {extensible: true}
      column_types:
        composite: varchar
        version: varchar
        source: varchar
        benchmark: varchar
        weight: double
        zero_at: double
        full_at: double
    columns:
      - name: composite
        description: The composite's name.
      - name: version
        description: Its version. With a `source`, only scores of this version count.
      - name: source
        description: Whose scores count. Blank for Epoch's and the user's own.
      - name: benchmark
        description: >
          The component. Blank for the mean of the source's category means, in each of its versions.
      - name: weight
        description: The component's weight, in any unit. Blank is 1.
      - name: zero_at
        description: The score that counts as 0. Blank is 0.
      - name: full_at
        description: The score that counts as 100. Blank is 1.
