"""The REST API: routes, request and answer types, problems and access."""
