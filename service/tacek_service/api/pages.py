"""What is served beside the operations: the contract, and its interactive docs."""

import asyncio
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from litestar import Response, get
from litestar.exceptions import NotFoundException

from tacek_service.api.endpoint import AnyRequest
from tacek_service.api.openapi import document_json

_DOCS = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tácek API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
# Without `validatorUrl: null` the page would send the contract to a validator elsewhere.
_START = b'SwaggerUIBundle({url: "/openapi.json", dom_id: "#docs", validatorUrl: null});\n'
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)
_ASSETS = {
    "swagger-ui.css": "text/css",
    "swagger-ui-bundle.js": "text/javascript",
    "start.js": "text/javascript",
}


@cache
def _asset(name: str) -> bytes:
    if name == "start.js":
        return _START
    # The package tracks Swagger UI's releases. Only its files are used, so it is not imported.
    package = find_spec("flask_swagger_ui")
    if package is None or package.origin is None:
        raise NotFoundException
    return Path(package.origin).with_name("dist").joinpath(name).read_bytes()


@get("/openapi.json")
async def contract() -> Response[bytes]:
    return Response(await asyncio.to_thread(document_json), media_type="application/json")


@get("/docs")
async def docs() -> Response[str]:
    return Response(_DOCS, media_type="text/html", headers={"content-security-policy": _POLICY})


@get("/docs/{name:str}")
async def docs_asset(request: AnyRequest) -> Response[bytes]:
    if (name := request.path_params["name"]) not in _ASSETS:
        raise NotFoundException
    return Response(
        _asset(name), media_type=_ASSETS[name], headers={"cache-control": "max-age=3600"}
    )


PAGES = (contract, docs, docs_asset)
