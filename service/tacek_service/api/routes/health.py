"""Whether the service is up."""

from typing import Literal

from msgspec import Struct

from tacek_service.api.call import Call
from tacek_service.api.operations import Routes
from tacek_service.api.problems import unavailable

routes = Routes("health", "For load balancers and process managers.")


class Health(Struct, frozen=True):
    """All is well."""

    status: Literal["ok"]


@routes("GET", "/health/live", None)
async def check_live(call: Call) -> Health:
    """See whether the process answers."""
    return Health("ok")


@routes("GET", "/health/ready", None, problems=(503,))
async def check_ready(call: Call) -> Health:
    """See whether the database is there and takes writes."""
    if not await call.store.database.can_write():
        raise unavailable()
    return Health("ok")
