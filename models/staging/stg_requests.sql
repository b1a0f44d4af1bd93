select * from {{ source('stored', 'requests') }}
