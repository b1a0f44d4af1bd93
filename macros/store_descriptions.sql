{# Puts the public tables' descriptions in the database, where any DuckDB client shows them.
   One batch at the end costs far less than dbt's `persist_docs`. #}
{% macro store_descriptions() -%}
    {%- if execute and target.type == 'duckdb' -%}
        {%- set undescribed = run_query(
            "select table_name from duckdb_tables() where schema_name = 'main' and comment is null"
        ).columns[0].values() -%}
        begin;
        {%- for node in graph.nodes.values()
            if node.resource_type == 'model' and node.name in undescribed %}
            comment on table main.{{ node.name }} is {{ sql_text(node.description.strip()) }};
            {%- for column in node.columns.values() %}
                comment on column main.{{ node.name }}."{{ column.name.strip('"') }}"
                is {{ sql_text(column.description.strip()) }};
            {%- endfor -%}
        {%- endfor %}
        commit;
    {%- endif -%}
{%- endmacro %}
