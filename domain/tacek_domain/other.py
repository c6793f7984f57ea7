"""Any other game: Tácek knows no rules for it and keeps only the money."""

from collections.abc import Sequence
from typing import Never

from msgspec import Struct

from tacek_domain.game import MAX_SEATS, Action, Event, Game, Table
from tacek_domain.words import GameWords, Topic, Words


class OtherRules(Struct, frozen=True, forbid_unknown_fields=True):
    """Another game has no rules here."""


class OtherState(Struct, frozen=True):
    """Another game has no state here: its only action is `amounts`."""


class Other(Game[OtherRules, OtherState]):
    name = "other"
    words = GameWords(
        Topic(
            Words("Another game", "Jiná hra"),
            Words(
                "Any game, named by the sitting's title. Only the money is kept.",
                "Libovolná hra, pojmenovaná názvem sezení. Zapisují se jen peníze.",
            ),
        ),
        {"standard": Topic(Words("Standard", "Běžná"), Words("No rules.", "Bez pravidel."))},
        {},
    )
    seat_counts = range(2, MAX_SEATS + 1)
    presets = {"standard": OtherRules()}  # noqa: RUF012
    rules_type = overrides_type = OtherRules
    view_type = OtherState
    action_types = ()
    event_types = ()
    line_types = ()

    def check_rules(self, rules: OtherRules, seats: int) -> None:
        pass

    def start(self, table: Table[OtherRules]) -> OtherState:
        return OtherState()

    def decide(self, state: OtherState, action: Never) -> Sequence[Event]:
        return ()

    def evolve(self, state: OtherState, event: Never) -> OtherState:
        return state

    def payout(self, state: OtherState) -> None:
        return None

    def turn(self, state: OtherState) -> None:
        return None

    def legal(self, state: OtherState) -> Sequence[Action]:
        return ()

    def view(self, state: OtherState, *, secrets: bool) -> OtherState:
        return state


OTHER = Other()
