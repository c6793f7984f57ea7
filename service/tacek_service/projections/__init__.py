"""Read models, one a module, each with the queries that read it."""
