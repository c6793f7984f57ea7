"""The games that the service knows."""

from typing import TYPE_CHECKING

from msgspec import Struct

from tacek_domain.games import GAMES, one_of, variant
from tacek_service.api.call import Call
from tacek_service.api.operations import Routes
from tacek_service.api.paging import Page, Paging

routes = Routes("games", "The games, with their presets and house rules.")


class DescriptionView(Struct, frozen=True, tag_field="game"):
    """A game, the seats it takes, and its presets by name; the first is the default."""

    min_seats: int
    max_seats: int


_VIEWS = {
    name: variant(DescriptionView, game, ("presets", dict[str, game.rules_type]))  # type: ignore[name-defined]
    for name, game in GAMES.items()
}

if TYPE_CHECKING:
    AnyDescription = DescriptionView
else:
    AnyDescription = one_of(_VIEWS.values())


@routes("GET", "/v1/games", None, problems=(400,))
async def list_games(call: Call, query: Paging) -> Page[AnyDescription]:
    """List the games with their presets and rules."""
    games, following = query.slice(list(enumerate(GAMES.values(), 1)), lambda row: row[0])
    items = [
        _VIEWS[game.name](game.seat_counts[0], game.seat_counts[-1], presets=game.presets)  # type: ignore[call-arg]
        for _, game in games
    ]
    return Page(items, following)
