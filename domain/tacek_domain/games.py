"""The registry of games, and the types that are unions over all of them."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import UNSET, Struct, defstruct, structs

from tacek_domain.actions import Amounts
from tacek_domain.formuska import FORMUSKA
from tacek_domain.game import Action, Game, Line
from tacek_domain.marias import MARIAS, MARIAS_AUCTION
from tacek_domain.other import OTHER
from tacek_domain.refusal import Refusal

AnyGame = Game[Any, Any]
StructT = TypeVar("StructT", bound=Struct)

_REGISTERED: tuple[AnyGame, ...] = (MARIAS, MARIAS_AUCTION, FORMUSKA, OTHER)
GAMES = {game.name: game for game in _REGISTERED}


class AgreedLine(Line, frozen=True, tag="amounts"):
    """The table named the amounts itself, in place of any price."""


class Setup(Struct, frozen=True, tag_field="game"):
    """A game with its resolved house rules, which never change."""

    GAME: ClassVar[AnyGame]

    preset: str
    rules: Any

    def check_seats(self, count: int) -> None:
        counts = self.GAME.seat_counts
        if count not in counts:
            raise Refusal(
                "wrong_seat_count",
                f"This game seats {counts[0]} to {counts[-1]} players, not {count}",
                f"Tato hra je pro {counts[0]} až {counts[-1]} hráčů, ne pro {count}",
            )
        self.GAME.check_rules(self.rules, count)


def one_of(types: Iterable[Any]) -> Any:
    """The union of the types, for annotations that msgspec reads."""
    return reduce(operator.or_, dict.fromkeys(types))


def variant(base: type[StructT], game: AnyGame, *fields: Any) -> type[StructT]:
    """`base` for one game: tagged with the game's name, and with fields of the game's types."""
    return defstruct(
        game.name.title().replace("_", "") + base.__name__.removesuffix("View"),
        fields,
        bases=(base,),
        tag=game.name,
        kw_only=True,
        module=base.__module__,
        namespace={"GAME": game, "__doc__": base.__doc__},
    )  # type: ignore[return-value]


SETUPS = {name: variant(Setup, game, ("rules", game.rules_type)) for name, game in GAMES.items()}

_ACTIONS = [Amounts, *(kind for game in _REGISTERED for kind in game.action_types)]
_TWINS = {
    kind.__struct_config__.tag: kind for game in _REGISTERED for kind in game.concealed_action_types
}

if TYPE_CHECKING:
    AnyAction = Action
    ShownAction = Action
    AnyLine = Line
    AnySetup = Setup
else:
    AnyAction = one_of(_ACTIONS)
    ShownAction = one_of(_TWINS.get(kind.__struct_config__.tag, kind) for kind in _ACTIONS)
    AnyLine = one_of([AgreedLine, *(kind for game in _REGISTERED for kind in game.line_types)])
    AnySetup = one_of(SETUPS.values())


def set_up(game: AnyGame, preset: str | None = None, overrides: Struct | None = None) -> Setup:
    """Resolve a preset (by default the game's first) and the house's overrides of it."""
    name = next(iter(game.presets)) if preset is None else preset
    rules = game.presets[name]
    return SETUPS[game.name](
        preset=name, rules=rules if overrides is None else _override(rules, overrides)
    )


def _override(rules: StructT, overrides: Struct) -> StructT:
    return structs.replace(
        rules,
        **{
            name: _override(getattr(rules, name), value) if isinstance(value, Struct) else value
            for name, value in structs.asdict(overrides).items()
            if value is not UNSET
        },
    )
