"""The committed OpenAPI document."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATH = ROOT / "openapi" / "openapi.json"
DOCUMENT = json.loads(PATH.read_text())
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: operation | {"path": path, "method": method.upper()}
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}


def resolved(node):
    if "$ref" not in node:
        return node
    kind, name = node["$ref"].split("/")[-2:]
    return DOCUMENT["components"][kind][name]


def nodes(tree):
    """Every object in a JSON tree."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from nodes(branch)
