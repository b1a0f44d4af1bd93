select * from {{ source('stored', 'prices') }}
