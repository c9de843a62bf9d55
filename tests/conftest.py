import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from core.store.store import Store
from tests.support.server import Server

# A slow machine must not fail a test, and a run must be repeatable.
settings.register_profile(
    "steady", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")

# Tests start the product a hundred times, and it need not be compiled afresh for each.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_modifyitems(items):
    """Begin with the slowest files, so that all workers finish together."""
    items.sort(key=lambda item: not item.path.stem.endswith("_in_browser"))


def pytest_collection_finish():
    """Spare the garbage collector its many rounds through every library's objects."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _away_from_real_data_and_networks(tmp_path, monkeypatch):
    monkeypatch.setenv("CATCH_MY_FEELING_DATA_DIR", str(tmp_path / "default-data"))
    # The room then listens on loopback, and only shows this address.
    monkeypatch.setenv("CATCH_MY_FEELING_PRETEND_NETWORKS", "Wi-Fi=192.0.2.10")


@pytest.fixture(scope="session")
def _new_folder(tmp_path_factory):
    """Migrating takes ten times as long as copying."""
    folder = tmp_path_factory.mktemp("new") / "data"
    Store(folder).close()
    return folder


@pytest.fixture
def store(tmp_path, _new_folder):
    opened = Store(shutil.copytree(_new_folder, tmp_path / "data", dirs_exist_ok=True))
    yield opened
    opened.close()


@pytest.fixture
def server(tmp_path):
    """The real server on the folder of the `store` fixture. Fill the store, then `start()`."""
    with Server(tmp_path / "data") as unstarted:
        yield unstarted
    assert "Traceback" not in unstarted.output


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure under CI: {report.longrepr}"
    return report
