import pytest

from tests.browser.conftest import browser, new_page  # noqa: F401
from tests.support.server import ROOT


@pytest.fixture(scope="session")
def screenshots():
    folder = ROOT / "build" / "platforms"
    folder.mkdir(parents=True, exist_ok=True)
    return folder
