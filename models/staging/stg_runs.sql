select * from {{ source('stored', 'runs') }}
