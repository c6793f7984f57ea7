import json
import re
import subprocess
from pathlib import Path

from tests.service import environment

README = Path(__file__).parents[2] / "README.md"


def test_the_curl_lines_record_a_hand_and_show_the_balances(service):
    script = re.search(r"<!-- example -->\n```sh\n(.*?)```", README.read_text(), re.DOTALL)[1]
    printed = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=environment(URL=service.url, ADMIN=service.admin_token),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    balances = json.loads(printed.splitlines()[-1])["items"]
    assert {row["name"]: row["balance"] for row in balances} == {
        "Anna": -1000,
        "Boris": 2000,
        "Cyril": -1000,
    }
