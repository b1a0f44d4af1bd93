select * from {{ source('stored', 'battles') }}
