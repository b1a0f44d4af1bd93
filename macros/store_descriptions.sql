{# Puts the public tables' descriptions in the database, where any DuckDB client shows them, and
   notes which tables hold usage. One batch at the end costs far less than dbt's `persist_docs`. #}
{% macro store_descriptions() -%}
    {%- if execute and target.type == 'duckdb' -%}
        {%- set built = run_query("select table_name from duckdb_tables() where schema_name = 'main'")
            .columns[0].values() -%}
        begin;
        create or replace table build.public_tables (name varchar, is_market boolean);
        {%- for node in graph.nodes.values()
            if node.resource_type == 'model' and node.schema == 'main' and node.name in built %}
            insert into build.public_tables
            values ('{{ node.name }}', {{ 'market' in node.tags and 'usage' not in node.tags }});
            comment on table main.{{ node.name }} is {{ sql_text(node.description.strip()) }};
            {%- for column in node.columns.values() %}
                comment on column main.{{ node.name }}."{{ column.name.strip('"') }}"
                is {{ sql_text(column.description.strip()) }};
            {%- endfor -%}
        {%- endfor %}
        commit;
    {%- endif -%}
{%- endmacro %}
