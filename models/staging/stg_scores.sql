select * from {{ source('stored', 'scores') }}
