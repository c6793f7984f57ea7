"""asyncpg 0.32 writes past the end of a row that has no columns, so no statement may give one.

Python's own allocator leaves spare bytes there. With another, the worker crashes now and then.
"""

import ast
import re
from pathlib import Path

import tacek_service

# An outermost SELECT of nothing. Within EXISTS or FROM it is harmless.
NO_COLUMNS = re.compile(r"^\s*SELECT\s+(FROM|WHERE)\b|\bSELECT$")


def test_no_statement_gives_rows_without_columns():
    found = [
        f"{path.name}:{node.lineno}"
        for path in Path(tacek_service.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and NO_COLUMNS.search(str(node.value))
    ]
    assert found == []
