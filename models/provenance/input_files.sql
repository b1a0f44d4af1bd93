{% for kind in ['prices', 'scores', 'battles', 'runs', 'requests'] %}
    select
        '{{ kind }}' as kind,
        source,
        file_name,
        file_sha256,
        import_id,
        is_embedded,
        max(source_version) as source_version,
        max(captured_at) as captured_at,
        max(imported_at) as imported_at,
        {{ 'count(score) > 0' if kind == 'requests' else 'false' }} as is_graded,
        count(*) as row_count
    from {{ known_rows(kind) }}
    group by source, file_name, file_sha256, import_id, is_embedded
    {{ 'union all' if not loop.last }}
{% endfor %}
