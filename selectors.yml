selectors:
  - name: usage
    description: Everything that ungraded requests can change.
    definition:
      union:
        - union:
            - {method: source, value: stored.requests, children: true}
            - exclude: [{method: tag, value: market}]
        - {method: tag, value: usage, children: true}
