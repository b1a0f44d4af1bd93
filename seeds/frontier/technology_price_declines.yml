seeds:
  - name: technology_price_declines
    description: One row per technology, as quoted in Epoch AI's report on cost frontiers.
    config:
      column_types: {technology: varchar, first_year: integer, last_year: integer, yearly_factor: double}
    columns:
      - {name: technology, description: What was priced.}
      - {name: first_year, description: The first year of its price series.}
      - {name: last_year, description: The last year.}
      - {name: yearly_factor, description: "How many times cheaper it became each year, compounded."}
