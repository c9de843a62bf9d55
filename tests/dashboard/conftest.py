from tests.support.fixtures.browser import browser, host, new_page, page, playwright
from tests.support.fixtures.room import classroom
from tests.support.fixtures.screens import hub, stage, visit

__all__ = [
    "browser",
    "classroom",
    "host",
    "hub",
    "new_page",
    "page",
    "playwright",
    "stage",
    "visit",
]
