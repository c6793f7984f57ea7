"""Metrics, for the operator alone."""

from typing import ClassVar

from litestar.response.base import ASGIResponse

from tacek_service.api import metrics
from tacek_service.api.access import Role
from tacek_service.api.call import Call
from tacek_service.api.operations import Routes

routes = Routes("metrics", "For the operator's monitoring.")


class Exposition(ASGIResponse):
    MEDIA_TYPES: ClassVar = ("text/plain",)


@routes("GET", "/metrics", Role.ADMIN)
async def get_metrics(call: Call) -> Exposition:
    """Read the metrics in Prometheus's text format."""
    text = await metrics.exposition(call.store.database)
    return Exposition(body=text, media_type="text/plain; version=0.0.4")
