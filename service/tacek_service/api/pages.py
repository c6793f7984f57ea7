"""What is served beside the operations."""

from litestar import Response, get

from tacek_service.api.openapi import document_json


@get("/openapi.json")
async def contract() -> Response[bytes]:
    return Response(document_json(), media_type="application/json")


PAGES = (contract,)
