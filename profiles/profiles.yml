# The profile of the `inferdex` command, which sets these variables for each build.
inferdex:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('INFERDEX_DATABASE') }}"
      threads: 2
      plugins:
        - module: inferdex.dbt_plugin
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('INFERDEX_MEMORY_LIMIT') }}"
        # Hand freed memory back, since the Python models share this process.
        allocator_background_threads: true
        # The file is a private copy, so it needs few checkpoints.
        checkpoint_threshold: 64MB
    # dbt joins the Spark session that the command has started, whatever its master.
    spark:
      type: spark
      method: session
      host: unused
      schema: main
      threads: 1
