# Lets a bare `dbt build` work in a checkout. The `inferdex` command uses profiles/profiles.yml.
inferdex:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('INFERDEX_WORKSPACE', '.') }}/inferdex.duckdb"
      threads: 2
      plugins:
        - module: inferdex.dbt_plugin
      config_options:
        autoinstall_known_extensions: false
