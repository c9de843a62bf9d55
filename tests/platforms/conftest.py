import pytest

from tests.support.fixtures.browser import *  # noqa: F403
from tests.support.server import ROOT


@pytest.fixture(scope="session")
def screenshots():
    folder = ROOT / "build" / "platforms"
    folder.mkdir(parents=True, exist_ok=True)
    return folder
