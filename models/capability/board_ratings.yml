models:
  - name: board_ratings
    description: >
      One row per board and model: Bradley-Terry ratings fitted to votes, and ratings as published.
      Ratings compare within a board only.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [board, name]}
    columns:
      - name: board
        data_type: varchar
        description: >
          The board. `_style_controlled` marks a fit that holds style equal; a published rating's
          version is part of its name.
      - name: name
        data_type: varchar
        description: The model, as the board spells it.
      - name: model_id
        data_type: varchar
        description: The model in `crosswalk`. Null if the name matches none.
      - name: origin
        data_type: varchar
        description: >
          `votes` (fitted here, with mean 1000) or `published`.
        constraints: [{type: not_null}]
      - name: rating
        data_type: double
        description: >
          Higher is better; 400 points are odds of 10 to 1 on an Elo scale. Null if the votes cannot
          support one.
        constraints: [{type: check, expression: isfinite(rating)}]
      - name: se
        data_type: double
        description: Its sandwich standard error. Null for a published rating.
      - name: low
        data_type: double
        description: The lower end of its 95% interval. Null if there is none.
      - name: high
        data_type: double
        description: The upper end of its 95% interval. Null if there is none.
      - name: rank
        data_type: bigint
        description: Its place on the board; 1 is best. Null with no rating.
      - name: best_rank
        data_type: bigint
        description: >
          One more than the number of models whose intervals lie wholly above its own. Null with no
          interval.
      - name: worst_rank
        data_type: bigint
        description: >
          The number of models whose intervals do not lie wholly below its own. Null with no
          interval.
      - name: votes
        data_type: bigint
        description: Votes in which it took part. Null if not published.
      - name: vote_group
        data_type: bigint
        description: Models that votes connect share this number. Null for a published rating.
      - name: reason
        data_type: varchar
        description: Why there is no rating. Null if there is one.
        constraints: [{type: check, expression: "(rating is null) = (reason is not null)"}]
      - name: is_own
        data_type: boolean
        description: Imported as the user's own scores.
        constraints: [{type: not_null}]
