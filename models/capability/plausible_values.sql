-- One row per fit, public model and draw from its posterior.
{{ unpack(ref('theta_fit'), 'plausible_values') }}
