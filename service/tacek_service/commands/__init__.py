"""Load, decide, append: what the API and the command line both call."""
