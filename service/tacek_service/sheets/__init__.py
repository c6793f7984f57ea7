"""Reading a score sheet: bytes, then cells, then a table of hands. It needs no database."""
