selectors:
  - name: usage
    description: Everything that ungraded requests can change.
    definition:
      union:
        - union:
            - {method: source, value: stored.requests, children: true}
            - exclude: [{method: tag, value: market}]
        - {method: tag, value: usage, children: true}

  - name: before_spark
    description: The rates that Spark joins to the requests.
    definition: {method: fqn, value: request_rates, parents: true, indirect_selection: empty}

  - name: after_spark
    description: Every test, and every model that neither the first step nor Spark has built.
    definition:
      union:
        - {method: fqn, value: "*"}
        - exclude:
            - {method: selector, value: before_spark}
            - intersection:
                - {method: tag, value: portable, indirect_selection: empty}
                - {method: config.materialized, value: table, indirect_selection: empty}
