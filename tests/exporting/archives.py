"""Exports and restores within the test's process, and files made up from their lines."""

import hashlib
import io
import json
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from uuid import UUID

from tacek_service.commands.archive.export import Export
from tacek_service.commands.archive.reader import Reader
from tacek_service.commands.archive.restore import restore
from tests.upkeep.running import with_store

KEPT = Path(__file__).parents[1] / "formats" / "format1.ndjson"


def exported(url, club, meanwhile=lambda: None):
    """`meanwhile` is called after each piece."""

    async def job(store):
        pieces = []
        async for piece in (await Export.begin(store, UUID(club))).chunks():
            pieces.append(piece)
            meanwhile()
        return b"".join(pieces)

    return with_store(url, job)


def restored(url, content):
    """The new owner's token."""
    reader = Reader(io.BytesIO(content))
    return with_store(url, lambda store: restore(store, reader, lambda *_: nullcontext(id)))


def parsed(content):
    return [json.loads(line) for line in content.splitlines()]


def sealed(lines):
    """A file of these lines, all but the last, with a closing line that fits them."""
    body = "".join(f"{json.dumps(line)}\n" for line in lines[:-1]).encode()
    found = Counter(line["kind"] for line in lines)
    counts = {kind: found[kind] for kind in lines[-1]["counts"]}
    end = {"kind": "end", "counts": counts, "sha256": hashlib.sha256(body).hexdigest()}
    return body + f"{json.dumps(end)}\n".encode()
