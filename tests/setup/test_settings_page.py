"""The operator's page lists every setting, and no other."""

import re
from pathlib import Path

from tacek_service.settings import Settings

PAGE = Path(__file__).parents[2] / "docs" / "operating.md"


def test_every_setting_has_a_row():
    rows = set(re.findall(r"^\| `(TACEK_\w+)` \|", PAGE.read_text(), re.MULTILINE))
    fields = {f"TACEK_{name.upper()}" for name in Settings.__struct_fields__}
    # That one is read before there are any settings, by whatever looks for PostgreSQL.
    assert rows == fields | {"TACEK_POSTGRES_BIN"}
