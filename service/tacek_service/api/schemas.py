"""JSON Schemas of the API's types, in the form that generators of clients understand best."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tacek_domain.games import AnyAction, AnyLine, AnySetup, ShownAction
from tacek_service.api.event_view import AnyEvent
from tacek_service.api.hand_view import AnyHand
from tacek_service.api.routes.games import AnyDescription
from tacek_service.api.routes.sittings import AnyNewSitting, AnySitting

Json = dict[str, Any]

REF = "#/components/schemas/{name}"

_UNIONS: dict[str, tuple[Any, str]] = {
    "Action": (AnyAction, "What somebody does at the table."),
    "ShownAction": (ShownAction, "An action as it is read back; hidden cards may be null."),
    "Event": (AnyEvent, "An event of a club's log."),
    "Line": (AnyLine, "One item of a price."),
    "Hand": (AnyHand, "A hand, with the state of its game."),
    "Sitting": (AnySitting, "A sitting, with the rules of its game."),
    "NewSitting": (AnyNewSitting, "A sitting to open."),
    "GameDescription": (AnyDescription, "A game with its presets and rules."),
    "Setup": (AnySetup, "A game with its resolved house rules."),
}
_JSON_TYPES = {str: "string", int: "integer"}
_INT32 = 2**31


class Schemas:
    """`of` gives the schema of one of the types, and `components` are what it may refer to."""

    def __init__(self, types: Sequence[Any]) -> None:
        types = [*(kind for kind, _ in _UNIONS.values()), *types]
        made, components = msgspec.json.schema_components(types, ref_template=REF)
        if clashes := _UNIONS.keys() & components.keys():
            raise TypeError(f"A class has the name of a union: {clashes}")
        self._made = list(zip(types, made, strict=True))
        unions = dict(zip(_UNIONS, made, strict=False))
        self._names = {_members(union): name for name, union in unions.items()}
        polished = {name: self.polish(schema) for name, schema in components.items()}
        for name, union in unions.items():
            polished[name] = {"description": _UNIONS[name][1]} | _exclusive(union)
        # msgspec's name for a page would list a union's members, with their modules.
        self._pages: dict[str, Json] = {}
        for name in [name for name in polished if name.startswith("Page_")]:
            schema = polished.pop(name)
            item = schema["properties"]["items"]["items"]["$ref"].rpartition("/")[2]
            title = f"PageOf{item}"
            polished[title] = schema | {"title": title}
            self._pages[REF.format(name=name)] = {"$ref": REF.format(name=title)}
        self.components = dict(sorted(polished.items()))

    def of(self, kind: Any) -> Json:
        made = next(schema for known, schema in self._made if known == kind)
        return self._pages.get(made.get("$ref", "")) or self.polish(made)

    def polish(self, schema: Json) -> Json:
        """Name the unions, type the enums, and mark the integers that may pass 32 bits."""
        if "discriminator" in schema:
            name = self._names.get(_members(schema))
            return {"$ref": REF.format(name=name)} if name else _exclusive(schema)
        schema = dict(schema)
        if "properties" in schema:
            fields = schema["properties"].items()
            schema["properties"] = {name: self.polish(field) for name, field in fields}
        for key in ("items", "additionalProperties"):
            if isinstance(schema.get(key), dict):
                schema[key] = self.polish(schema[key])
        for key in schema.keys() & {"anyOf", "allOf", "prefixItems"}:
            schema[key] = [self.polish(member) for member in schema[key]]
        if len(kinds := set(map(type, schema.get("enum", ())))) == 1:
            schema["type"] = _JSON_TYPES[kinds.pop()]
        elif schema.get("type") == "integer" and _may_be_large(schema):
            schema["format"] = "int64"
        return schema


def _members(union: Json) -> frozenset[str]:
    return frozenset(member["$ref"] for member in union["anyOf"])


def _exclusive(union: Json) -> Json:
    """Most generators honour a discriminator only beside `oneOf`."""
    return {"oneOf" if key == "anyOf" else key: value for key, value in union.items()}


def _may_be_large(integer: Json) -> bool:
    return all(integer.get(bound, _INT32) >= _INT32 for bound in ("maximum", "exclusiveMaximum"))
