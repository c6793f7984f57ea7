"""A whole club as NDJSON: the format, writing it, and loading it into another installation."""
