{{ fitted_table(ref('frontier_fit'), ref('frontiers'), 'parameters') }}
