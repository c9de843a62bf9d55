from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import find_chromium, launch
from tests.support.host import PATIENCE_MS, HostScreen

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def playwright():
    if find_chromium() is None:
        pytest.skip("no Chromium on PATH, so the browser tests were not run")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own. Any request to another host fails the test."""
    contexts, requested = [], []

    def open_page(width=1280, height=720, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: requested.append(request.url))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    hosts = {urlsplit(url).hostname for url in requested if url.startswith(("http", "ws"))}
    assert hosts <= {"127.0.0.1", "localhost"}


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def host(page):
    return HostScreen(page)
