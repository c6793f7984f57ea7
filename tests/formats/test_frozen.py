"""What a release stored must mean the same for ever. Add to the files here; never change a line."""

import hashlib
import json
from importlib.resources import files
from pathlib import Path

import pytest

from tacek_domain.events import EVENT_TYPES, decode_event, encode_event
from tacek_domain.games import GAMES, AgreedLine

HERE = Path(__file__).parent
SAMPLES = [line.split(" ", 2) for line in (HERE / "events.txt").read_text().splitlines()]


@pytest.mark.parametrize(("kind", "schema", "data"), SAMPLES, ids=[one[0] for one in SAMPLES])
def test_a_stored_event_reads_and_is_written_the_same_unless_its_schema_rose(kind, schema, data):
    event = decode_event(kind, int(schema), data)
    assert int(schema) < event.SCHEMA or encode_event(event) == data


def test_every_event_line_and_setup_has_a_sample():
    assert {(kind, int(schema)) for kind, schema, _ in SAMPLES} >= {
        (kind.TYPE, kind.SCHEMA) for kind in EVENT_TYPES.values()
    }
    stored = [json.loads(data) for *_, data in SAMPLES]
    assert {one["setup"]["game"] for one in stored if "setup" in one} == set(GAMES)
    lines = {AgreedLine, *(kind for game in GAMES.values() for kind in game.line_types)}
    assert {line["type"] for one in stored for line in one.get("lines", ())} == {
        kind.__struct_config__.tag for kind in lines
    }


def test_no_migration_has_changed():
    listed = "".join(
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n"
        for path in sorted(files("tacek_migrations").iterdir())
        if path.name.endswith(".sql")
    )
    assert listed == (HERE / "migrations.sha256").read_text()
