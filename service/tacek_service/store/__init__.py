"""PostgreSQL: connections, the event log, receipts and the ordinary tables beside them."""
