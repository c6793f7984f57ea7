# openapi-python-client knows no NDJSON, and would leave the club's export without its answer.
content_type_overrides:
  application/x-ndjson: application/octet-stream
