"""The service: storage, projections, the REST API and the command line."""
