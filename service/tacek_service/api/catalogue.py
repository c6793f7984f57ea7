"""All operations, in the order that the contract lists them."""

from tacek_service.api.routes import (
    clubs,
    events,
    games,
    hands,
    health,
    ledgers,
    players,
    sittings,
    tokens,
)

ROUTES = tuple(
    module.routes
    for module in (clubs, tokens, players, sittings, hands, ledgers, events, games, health)
)
OPERATIONS = tuple(operation for routes in ROUTES for operation in routes.operations)
