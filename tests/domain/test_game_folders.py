"""Nothing outside a game's folder names it, but for its line in games.py."""

import ast
import re
from pathlib import Path

from tacek_domain.games import GAMES
from tacek_service.api.web_app import FOLDER

ROOT = Path(__file__).parents[2]
# By the name of each game that has a folder.
PACKAGES = {
    name: package
    for name, game in GAMES.items()
    if (package := type(game).__module__.rpartition(".")[0]) != "tacek_domain"
}
# These keep released names where they were.
RELEASED = {
    ("tacek_domain.price_list", "tacek_domain.formuska.price_list.ListedTally"),
    ("tacek_domain.price_list", "tacek_domain.marias.price_list.ListedContract"),
    ("tacek_service.commands.demo.marias_bot", "tacek_domain.marias.bot.liking"),
}


def of_a_game(name):
    return any(f"{name}.".startswith(f"{package}.") for package in PACKAGES.values())


def mentions(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from filter(of_a_game, (prefix + one.name for one in node.names))
        elif isinstance(node, ast.Constant) and node.value in PACKAGES:
            yield node.value


def test_only_the_registry_imports_or_names_a_game():
    found = set()
    for top in (ROOT / "domain", ROOT / "service"):
        for path in top.rglob("*.py"):
            module = ".".join(path.relative_to(top).with_suffix("").parts)
            if module != "tacek_domain.games" and not of_a_game(module):
                found |= {(module, name) for name in mentions(path.read_text())}
    assert found == RELEASED


def test_each_way_of_naming_a_game_is_seen():
    source = "import tacek_domain.marias.game\nfrom tacek_domain import formuska, hand\n'marias'"
    assert [*mentions(source)] == ["tacek_domain.marias.game", "tacek_domain.formuska", "marias"]


def test_outside_its_games_the_app_knows_only_the_actions_that_games_share():
    own = {
        action.__struct_config__.tag
        for game in GAMES.values()
        for action in game.action_types
        if of_a_game(action.__module__)
    }
    knowing = {
        path.relative_to(FOLDER).parts[0]
        for path in FOLDER.rglob("*.js")
        if own.intersection(re.findall(r'\btype(?::| [!=]==) "(\w+)"', path.read_text()))
    }
    assert knowing == {"games"}
