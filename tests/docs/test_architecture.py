"""`architecture.md` is true of the source: its folders, and one meaning for each word."""

import ast
import re
import tomllib
from collections import defaultdict

import pytest

from tests.docs.manual import read
from tests.support.server import ROOT

GAMES = {"core/feeling", "core/ratatat"}


def layers_of(package):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    [contract] = [each for each in settings["contracts"] if each.get("containers") == [package]]
    return [set(layer.split(" | ")) - {"__main__"} for layer in contract["layers"]]


@pytest.mark.parametrize("package", ["core", "dashboard"])
def test_the_folders_are_listed_as_the_import_contract_has_them(package):
    table = re.search(rf"\| in `{package}/` .*\n.*\n((?:\|.*\n)+)", read("architecture.md"))[1]
    listed = [set(re.findall(r"`(\w+)", row.split(" | ")[0])) for row in table.splitlines()]
    assert listed == layers_of(package)


@pytest.mark.parametrize("package", ["core", "dashboard"])
def test_the_tests_mirror_the_source(package):
    folders = {
        path.parent.relative_to(ROOT / "tests")
        for path in (ROOT / "tests" / package).rglob("test_*.py")
    }
    assert [each for each in folders if not (ROOT / each / "__init__.py").exists()] == []


def types_in(path):
    """Its public classes and type aliases."""
    for node in ast.parse(path.read_text("utf-8")).body:
        match node:
            case ast.Assign(value=ast.Call(func=ast.Name("TypeVar"))):
                pass
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) if re.match("[A-Z][a-z]", name):
                yield name


def test_no_two_types_share_a_name_unless_each_game_has_one():
    homes = defaultdict(list)
    for path in [*ROOT.glob("core/**/*.py"), *ROOT.glob("dashboard/**/*.py")]:
        for name in types_in(path):
            homes[name].append(path.parent.relative_to(ROOT).as_posix())
    shared = {name: each for name, each in homes.items() if len(each) > 1}
    assert "View" in shared
    assert {name: each for name, each in shared.items() if sorted(each) != sorted(GAMES)} == {}
